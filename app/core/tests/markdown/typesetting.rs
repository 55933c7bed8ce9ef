//! From TeX to MathML.

use ganglion_core::math::{MOST_BYTES, Node, typeset};

/// Elements that hold others are `name(...)`, and the rest are their text.
fn outline(node: &Node) -> String {
    let children: Vec<_> = node.children.iter().map(outline).filter(|child| !child.is_empty()).collect();
    match node.name {
        "math" | "mrow" | "mtd" => children.join(" "),
        "mi" | "mn" | "mo" | "mtext" | "mspace" => node.text.clone(),
        name => format!("{name}({})", children.join(", ")),
    }
}

fn nodes(node: &Node) -> Vec<&Node> {
    [node].into_iter().chain(node.children.iter().flat_map(nodes)).collect()
}

#[test]
fn formulas_get_the_structure_that_tex_gives_them() {
    for (source, expected) in [
        (r"x_i^2 - 10.5 + 1,000", "msubsup(x, i, 2) − 10.5 + 1,000"),
        (r"x^12 \frac12 {a \over b}", "msup(x, 1) 2 mfrac(1, 2) mfrac(a, b)"),
        (r"\sqrt[3]{x+1}\sqrt y", "mroot(x + 1, 3) msqrt(y)"),
        (r"f''(x) {}^{14}C", "f ′′ ( x ) msup(14) C"),
        (r"\sum_{i=1}^n \int_0^1 \lim_{x\to 0}", "munderover(∑, i = 1, n) msubsup(∫, 0, 1) munder(lim, x → 0)"),
        (r"\left\{ a \middle| b \right. \binom nk", "{ a | b ( mfrac(n, k) )"),
        (r"\mathbb{R}\mathbb E \mathbf{x1\Sigma} \mathcal{L} {\bf a} b \boldsymbol\theta", "ℝ 𝔼 𝐱 𝟏 𝚺 ℒ 𝐚 b 𝜽"),
        (r"\text{5\% of $x$} \not= \hat y", "5%\u{a0}of\u{a0} x ≠ mover(y, ˆ)"),
        (r"\begin{pmatrix} a & b \\[2pt] c & d \\ \end{pmatrix}", "( mtable(mtr(a, b), mtr(c, d)) )"),
        (r"\begin{cases} 1 & x<0 \\ [a] \end{cases}", "{ mtable(mtr(1, x < 0), mtr([ a ]))"),
        (r"a &= b \\ &= \color{red} c", "mtable(mtr(a, = b), mtr(= c))"),
        (r"\underbrace{a}_{b} \xrightarrow{c}", "munder(munder(a, ⏟), b) munderover(→, c)"),
    ] {
        assert_eq!(outline(&typeset(source, true).unwrap()), expected);
    }
    assert_eq!(outline(&typeset(r"\sum_i \sum\limits_j", false).unwrap()), "msub(∑, i) munder(∑, j)");
}

#[test]
fn a_minus_is_a_sign_only_where_nothing_stands_before_it() {
    let math = typeset("-a - b = -(-c) - d", false).unwrap();
    let minuses = nodes(&math).into_iter().filter(|node| node.text == "−");
    let signs: Vec<_> = minuses.map(|node| node.attributes.contains(&("form", "prefix"))).collect();
    assert_eq!(signs, [true, false, true, true, false]);
}

#[test]
fn an_unknown_command_spoils_only_itself_and_no_macro_is_expanded() {
    assert_eq!(outline(&typeset(r"\def\a{\a\a}\a + \href{u}1", false).unwrap()), r"\def \a \a \a \a + \href u 1");
}

#[test]
fn a_broken_formula_gives_its_reason() {
    for (source, reason) in [
        (r"\frac{a}{b", "“}” is missing"),
        ("a}", "“}” is out of place"),
        ("a^", "no argument"),
        ("a^b^c", "“^” is out of place"),
        (r"\left( a", r"“\right” is missing"),
        (r"\begin{matrix} a \end{cases}", r"“\end{matrix}” is missing"),
        (&"x".repeat(MOST_BYTES + 1), "10000 bytes"),
    ] {
        assert!(typeset(source, true).is_err_and(|found| found.contains(reason)), "{source}");
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_runs_out() {
    let openings =
        ["{", "x^{", r"\sqrt", r"\sqrt[", r"\left(", r"a\over ", r"\text{$", r"\begin{matrix}", r"\displaystyle"];
    let work = move || {
        for opening in openings {
            let source = opening.repeat(MOST_BYTES / opening.len());
            assert!(typeset(&source, true).is_err_and(|reason| reason.contains("nested")), "{opening}");
        }
    };
    // The stack that WASM has. Unoptimised native frames are far larger than its.
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn any_text_gives_a_reason_or_a_sound_tree_of_its_own_size() {
    let bits = r"{ { } } {x} {y} [ ] ^ _ & \\ \ $ ' x 1 1.5 , - ( | . é 🦞 \🦞 \frac \sqrt \left( \right) \left \middle \over \text
        \text{ \begin{array}{c|r} \end{array} \begin{aligned} \end{aligned} \begin \hline \sum \limits \mathbb \bf \not \big
        \hat \color \tag \operatorname \xrightarrow \overset \underbrace \pmod \displaystyle \sin \quad \unknown";
    let bits: Vec<_> = bits.split_whitespace().chain([" ", "\n", "\0"]).collect();
    let mut sound = 0;
    for seed in 0..20_000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let source: String = (0..rng.usize(..12)).map(|_| *rng.choice(&bits).unwrap()).collect();
        let Ok(math) = typeset(&source, rng.bool()) else { continue };
        sound += 1;
        let nodes = nodes(&math);
        assert!(nodes.len() <= 6 * (source.len() + 1), "{source}");
        for node in nodes {
            let children = match node.name {
                "mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover" => 2,
                "msubsup" | "munderover" => 3,
                "mi" | "mn" | "mo" | "mtext" | "mspace" => 0,
                _ => continue,
            };
            assert_eq!(node.children.len(), children, "{source}");
        }
    }
    assert!(sound > 2000, "only {sound} were typeset");
}
