//! The commands that take arguments.

use super::{
    Node,
    alphabets::Alphabet,
    parser::{Atom, Parsed, Parser, Role, unexpected},
    symbols,
    tables::Layout,
};
use crate::text::Text;

const ACCENTS: &str = "hat ˆ widehat \u{302} tilde ˜ widetilde \u{303} bar ¯ vec → dot ˙ ddot ¨ acute ´ grave ` \
    breve ˘ check ˇ mathring ˚ overrightarrow → overleftarrow ← overleftrightarrow ↔";
const LONG_ARROWS: &str = "xrightarrow → xleftarrow ← xleftrightarrow ↔ xRightarrow ⇒ xLeftarrow ⇐ xmapsto ↦ \
    xrightleftharpoons ⇌";
const SIZES: [(&str, &str); 4] = [("big", "1.2em"), ("Big", "1.8em"), ("bigg", "2.4em"), ("Bigg", "3em")];

impl Node {
    pub(super) fn fraction(above: Self, below: Self, binomial: bool) -> Self {
        let fraction = Self::parent("mfrac", vec![above, below]);
        if binomial { fraction.with("linethickness", "0").fenced("(", ")") } else { fraction }
    }

    fn in_style(self, display: bool) -> Self {
        Self::parent("mstyle", vec![self]).with("displaystyle", if display { "true" } else { "false" })
    }
}

impl Parser<'_> {
    pub fn command(&mut self, name: &str) -> Parsed<Atom> {
        match self.operator(name)? {
            Some(atom) => Ok(atom),
            None => Ok(self.operand(name)?.acting(Role::Operand)),
        }
    }

    fn operand(&mut self, name: &str) -> Parsed<Node> {
        Ok(match name {
            "frac" | "dfrac" | "cfrac" | "tfrac" | "binom" | "dbinom" | "tbinom" => {
                let fraction = Node::fraction(self.argument()?, self.argument()?, name.ends_with("binom"));
                if matches!(name, "frac" | "binom") { fraction } else { fraction.in_style(!name.starts_with('t')) }
            }
            "sqrt" => match (self.option()?, self.argument()?) {
                (Some(index), base) => Node::parent("mroot", vec![base, index]),
                (None, base) => Node::parent("msqrt", vec![base]),
            },
            "left" => {
                let (left, inside) = (self.delimiter()?, self.lines(Layout::Loose)?);
                self.require("\\right")?;
                inside.fenced(&left, &self.delimiter()?)
            }
            "begin" => self.environment()?,
            "displaystyle" | "textstyle" => {
                self.display = name == "displaystyle";
                Node::row(self.row("")?).in_style(self.display)
            }
            "text" | "textrm" | "textnormal" | "textup" | "textsf" | "mbox" | "hbox" => self.words()?,
            "textbf" => self.words()?.styled("bold"),
            "textit" | "emph" => self.words()?.styled("italic"),
            "texttt" => self.words()?.styled("mono"),
            "overline" => self.argument()?.styled("overlined"),
            "underline" => self.argument()?.styled("underlined"),
            "boxed" | "fbox" => self.argument()?.styled("boxed"),
            "cancel" | "bcancel" | "xcancel" => self.argument()?.styled("cancelled"),
            "phantom" | "hphantom" => Node::parent("mphantom", vec![self.argument()?]),
            "substack" | "mathord" | "mathbin" | "mathrel" | "smash" | "mathclap" => self.argument()?,
            "bra" => self.argument()?.fenced("⟨", "|"),
            "ket" => self.argument()?.fenced("|", "⟩"),
            "braket" => self.argument()?.fenced("⟨", "⟩"),
            "pmod" => Node::row(vec![
                Node::space("0.5em"),
                Node::leaf("mtext", "(mod\u{A0}"),
                self.argument()?,
                Node::leaf("mtext", ")"),
            ]),
            "tag" => {
                let bare = self.eat("*");
                let (left, right) = if bare { ("", "") } else { ("(", ")") };
                Node::row(vec![Node::space("2em"), self.words()?.fenced(left, right)])
            }
            "hspace" => self.verbatim().map(|_| Node::space("1em"))?,
            // A colour chosen for paper may not show on the theme's background.
            "textcolor" | "colorbox" => self.verbatim().and_then(|_| self.argument())?,
            "color" | "label" | "vphantom" | "vspace" => self.verbatim().map(|_| Node::row(Vec::new()))?,
            "nonumber" | "notag" | "scriptstyle" | "small" | "large" | "Large" | "strut" | "mathstrut" => {
                Node::row(Vec::new())
            }
            _ => self.decorated(name)?,
        })
    }

    fn decorated(&mut self, name: &str) -> Parsed<Node> {
        if let Some(alphabet) = Alphabet::named(name) {
            self.alphabet = Some(alphabet);
            return self.argument();
        }
        let Some(sign) = symbols::look_up(ACCENTS, name) else {
            return Ok(Node::leaf("mtext", ["\\", name].concat()).with("class", "unknown"));
        };
        let wide = name.starts_with("wide") || name.starts_with("over");
        let accent = Node::leaf("mo", sign).with("stretchy", if wide { "true" } else { "false" });
        let accent = if name == "vec" { accent.with("mathsize", "70%") } else { accent };
        Ok(Node::parent("mover", vec![self.argument()?, accent]).with("accent", "true"))
    }

    /// The commands that give something other than a plain operand.
    fn operator(&mut self, name: &str) -> Parsed<Option<Atom>> {
        let size = SIZES
            .iter()
            .find(|(size, _)| name.strip_prefix(size).is_some_and(|side| matches!(side, "" | "l" | "r" | "m")));
        if let Some((_, size)) = size {
            let sign = self.delimiter()?;
            let role =
                if name.ends_with('l') || matches!(&*sign, "(" | "[" | "{") { Role::Opening } else { Role::Operand };
            let sign = Node::stretchy(&sign).with("symmetric", "true").with("minsize", size).with("maxsize", size);
            return Ok(Some(sign.with("lspace", "0").with("rspace", "0").acting(role)));
        }
        if let Some(arrow) = symbols::look_up(LONG_ARROWS, name) {
            let (below, above) = (self.option()?, self.argument()?);
            let padded = |label| Node::row(vec![Node::space("0.4em"), label, Node::space("0.4em")]);
            let parts = vec![Node::stretchy(arrow), below.map_or(Node::row(Vec::new()), padded), padded(above)];
            return Ok(Some(Node::parent("munderover", parts).acting(Role::Operator)));
        }
        Ok(Some(match name {
            "middle" => Node::stretchy(&self.delimiter()?).with("symmetric", "true").acting(Role::Operator),
            "operatorname" | "mathop" => {
                let limits = (self.eat("*") || name == "mathop") && self.display;
                self.alphabet = Some(Alphabet::Upright);
                Atom { node: self.argument()?, role: Role::Function, limits }
            }
            "overbrace" | "underbrace" => {
                let (element, brace) = if name == "overbrace" { ("mover", "⏞") } else { ("munder", "⏟") };
                let node = Node::parent(element, vec![self.argument()?, Node::stretchy(brace)]);
                Atom { node, role: Role::Operand, limits: true }
            }
            "overset" | "stackrel" | "underset" => {
                let (script, base) = (self.argument()?, self.argument()?);
                let role = if base.name == "mo" { Role::Operator } else { Role::Operand };
                Node::parent(if name == "underset" { "munder" } else { "mover" }, vec![base, script]).acting(role)
            }
            "not" => match self.argument()? {
                sign if sign.text == "=" => Node::leaf("mo", "≠"),
                sign if sign.text.is_empty() => sign.styled("cancelled"),
                sign => Node { text: sign.text + "\u{338}", ..sign },
            }
            .acting(Role::Operator),
            "bmod" | "mod" => Node::leaf("mo", "mod").acting(Role::Operator),
            _ => return Ok(None),
        }))
    }

    /// The sign after `\left` and its like, which is empty for `.`.
    fn delimiter(&mut self) -> Parsed<String> {
        Ok(match self.take() {
            "" => return Err(Text::MathIncomplete.get().into()),
            "." => String::new(),
            "<" => "⟨".into(),
            ">" => "⟩".into(),
            token => {
                let sign =
                    symbols::find(token, self).filter(|atom| atom.node.name == "mo" && token != "{" && token != "}");
                sign.ok_or_else(|| unexpected(token))?.node.text
            }
        })
    }
}
