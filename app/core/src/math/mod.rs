//! TeX formulas as a tree of MathML elements.
//!
//! It reads the part of LaTeX that is met in chats, in one pass and with no macros, so the work and the tree both grow
//! with the text and no faster. Names of elements and attributes never come from the text.

mod alphabets;
mod commands;
mod parser;
mod symbols;
mod tables;
mod words;

use crate::text::Text;

pub const MOST_BYTES: usize = 10_000;
pub const MAX_DEPTH: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, &'static str)>,
    pub text: String,
    pub children: Vec<Node>,
}

/// The `math` element for a formula, or why there can be none. An unknown command spoils only itself.
pub fn typeset(source: &str, display: bool) -> Result<Node, String> {
    if source.len() > MOST_BYTES {
        return Err(Text::MathTooLong.with(&[("limit", &MOST_BYTES.to_string())]));
    }
    let math = Node::parent("math", vec![parser::Parser::new(source, display).formula()?]);
    Ok(if display { math.with("display", "block") } else { math })
}

impl Node {
    fn leaf(name: &'static str, text: impl Into<String>) -> Self {
        Self { name, attributes: Vec::new(), text: text.into(), children: Vec::new() }
    }

    fn parent(name: &'static str, children: Vec<Self>) -> Self {
        Self { children, ..Self::leaf(name, "") }
    }

    /// One node needs no row around it.
    fn row(children: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(children).map_or_else(|children| Self::parent("mrow", children), |[only]| only)
    }

    fn space(width: &'static str) -> Self {
        Self::leaf("mspace", "").with("width", width)
    }

    fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.attributes.retain(|(other, _)| *other != name);
        self.attributes.push((name, value));
        self
    }

    /// For what MathML Core leaves to the style sheet.
    fn styled(self, class: &'static str) -> Self {
        Self::parent("mrow", vec![self]).with("class", class)
    }

    /// Between delimiters that grow with it.
    fn fenced(self, left: &str, right: &str) -> Self {
        let fence = |sign: &str, form| (!sign.is_empty()).then(|| Self::stretchy(sign).with("form", form));
        Self::parent(
            "mrow",
            [fence(left, "prefix"), Some(self), fence(right, "postfix")].into_iter().flatten().collect(),
        )
    }

    fn stretchy(sign: &str) -> Self {
        Self::leaf("mo", sign).with("stretchy", "true")
    }
}
