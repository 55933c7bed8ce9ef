//! The tokens that stand for one sign. Each table is pairs of a command's name and its sign.

use super::{
    Node,
    alphabets::Alphabet,
    parser::{Atom, Parser, Role},
};

const LETTERS: &str = "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι \
    kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ \
    upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω ell ℓ hbar ℏ imath ı jmath ȷ partial ∂";

const UPRIGHT: &str = "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω infty ∞ \
    nabla ∇ emptyset ∅ varnothing ∅ aleph ℵ beth ℶ wp ℘ Re ℜ Im ℑ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ top ⊤ \
    bot ⊥ intercal ⊺ angle ∠ measuredangle ∡ triangle △ square □ Box □ blacksquare ■ Diamond ◊ checkmark ✓ prime ′ \
    degree ° dagger † ddagger ‡ complement ∁ ldots … dots … dotsc … cdots ⋯ dotsb ⋯ vdots ⋮ ddots ⋱ clubsuit ♣ \
    diamondsuit ♢ heartsuit ♡ spadesuit ♠ flat ♭ natural ♮ sharp ♯ pounds £ euro € S § AA Å R ℝ N ℕ Z ℤ Q ℚ C ℂ \
    % % $ $ # # & & _ _";

const OPERATORS: &str = "pm ± mp ∓ times × div ÷ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ diamond ⋄ oplus ⊕ ominus ⊖ \
    otimes ⊗ oslash ⊘ odot ⊙ cap ∩ cup ∪ sqcap ⊓ sqcup ⊔ uplus ⊎ setminus ∖ wedge ∧ land ∧ vee ∨ lor ∨ veebar ⊻ \
    ltimes ⋉ rtimes ⋊ bowtie ⋈ wr ≀ le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ lt < gt > ne ≠ neq ≠ nleq ≰ ngeq ≱ \
    ll ≪ gg ≫ lesssim ≲ gtrsim ≳ approx ≈ sim ∼ nsim ≁ simeq ≃ cong ≅ ncong ≇ equiv ≡ asymp ≍ doteq ≐ triangleq ≜ \
    coloneqq ≔ propto ∝ prec ≺ succ ≻ preceq ⪯ succeq ⪰ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ \
    subsetneq ⊊ supsetneq ⊋ nsubseteq ⊈ sqsubseteq ⊑ sqsupseteq ⊒ triangleleft ◃ triangleright ▹ trianglelefteq ⊴ \
    mid ∣ nmid ∤ parallel ∥ nparallel ∦ perp ⟂ vdash ⊢ dashv ⊣ models ⊨ vDash ⊨ therefore ∴ because ∵ colon : \
    to → rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ \
    longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸ Longleftrightarrow ⟺ \
    implies ⟹ impliedby ⟸ iff ⟺ mapsto ↦ longmapsto ⟼ hookrightarrow ↪ hookleftarrow ↩ twoheadrightarrow ↠ \
    rightsquigarrow ⇝ leadsto ⇝ nrightarrow ↛ nRightarrow ⇏ uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑ \
    Downarrow ⇓ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ rightleftharpoons ⇌ rightleftarrows ⇄";

const SUMS: &str = "sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigsqcup ⨆ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂ \
    bigodot ⨀ biguplus ⨄";
const INTEGRALS: &str = "int ∫ iint ∬ iiint ∭ oint ∮ oiint ∯";
const OPENINGS: &str = "{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ llbracket ⟦ lvert | lVert ‖";
const CLOSINGS: &str = "} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rrbracket ⟧ rvert | rVert ‖ vert | Vert ‖ | ‖ \
    backslash \\";
const SPACES: &str = ", 0.17em : 0.22em > 0.22em ; 0.28em ! 0 thinspace 0.17em enspace 0.5em quad 1em qquad 2em";

const FUNCTIONS: &str =
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp arg deg dim hom ker";
const FUNCTIONS_WITH_LIMITS: &str = "lim liminf limsup max min sup inf det gcd Pr argmax argmin";

pub(super) fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    let mut words = table.split(' ');
    std::iter::from_fn(|| words.next().zip(words.next())).find(|(known, _)| *known == name).map(|(_, sign)| sign)
}

/// `None` for a command that is more than a sign, or unknown.
pub(super) fn find(token: &str, parser: &Parser) -> Option<Atom> {
    let Some(name) = token.strip_prefix('\\') else { return Some(character(token, parser.alphabet)) };
    let sign = |table| look_up(table, name);
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let large = |sign, limits| Atom { node: Node::leaf("mo", sign), role: Role::Operator, limits };
    let function = |limits| Atom { node: Node::leaf("mi", name), role: Role::Function, limits };
    (sign(LETTERS).map(|sign| letter(sign, parser.alphabet)))
        .or_else(|| sign(UPRIGHT).map(|sign| upright(Alphabet::spell(parser.alphabet, sign))))
        .or_else(|| sign(OPERATORS).map(|sign| rigid(sign).acting(Role::Operator)))
        .or_else(|| sign(SUMS).map(|sign| large(sign, parser.display)))
        .or_else(|| sign(INTEGRALS).map(|sign| large(sign, false)))
        .or_else(|| sign(OPENINGS).map(|sign| tight(sign).acting(Role::Opening)))
        .or_else(|| sign(CLOSINGS).map(|sign| tight(sign).acting(Role::Operand)))
        .or_else(|| sign(SPACES).or(name.trim().is_empty().then_some("0.33em")).map(space))
        .or_else(|| is_among(FUNCTIONS).then(|| function(false)))
        .or_else(|| is_among(FUNCTIONS_WITH_LIMITS).then(|| function(parser.display)))
}

fn character(token: &str, alphabet: Option<Alphabet>) -> Atom {
    match token {
        "-" => rigid("−").acting(Role::Operator),
        "*" => rigid("∗").acting(Role::Operator),
        "~" => space("0.33em"),
        "(" | "[" => tight(token).acting(Role::Opening),
        ")" | "]" | "|" | "/" | "!" | "." | "%" | "?" | "°" => tight(token).acting(Role::Operand),
        _ if token.chars().all(char::is_alphanumeric) => letter(token, alphabet),
        _ => rigid(token).acting(Role::Operator),
    }
}

fn letter(sign: &str, alphabet: Option<Alphabet>) -> Atom {
    match alphabet {
        Some(Alphabet::Upright) => upright(sign.into()),
        _ => Node::leaf("mi", Alphabet::spell(alphabet, sign)).acting(Role::Operand),
    }
}

fn upright(sign: String) -> Atom {
    Node::leaf("mi", sign).with("mathvariant", "normal").acting(Role::Operand)
}

fn space(width: &'static str) -> Atom {
    Node::space(width).acting(Role::Operand)
}

/// In TeX, a sign grows only when told to.
fn rigid(sign: &str) -> Node {
    Node::leaf("mo", sign).with("stretchy", "false")
}

fn tight(sign: &str) -> Node {
    rigid(sign).with("lspace", "0").with("rspace", "0")
}
