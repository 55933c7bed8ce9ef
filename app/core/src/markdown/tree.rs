//! What a document is made of. Parts that a view may skip when unchanged are behind an `Rc`.

use std::rc::Rc;

use super::Target;

/// How deep quotes and lists nest, and how deep emphasis does. Deeper levels give their content to the last one kept,
/// so code that walks the tree may recurse.
pub const MAX_DEPTH: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    Heading {
        /// From 1 to 6.
        level: u8,
        content: Vec<Inline>,
    },
    Code(CodeBlock),
    Quote(Vec<Rc<Block>>),
    List(List),
    Table(Table),
    Rule,
    /// To be shown as text.
    RawHtml(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct List {
    /// The first number of an ordered list.
    pub start: Option<u64>,
    /// The items' paragraphs have no space between them.
    pub tight: bool,
    pub items: Vec<Rc<Item>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// The state of a task's checkbox.
    pub checked: Option<bool>,
    pub blocks: Vec<Rc<Block>>,
}

/// Every row has one cell for each entry of `align`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    pub align: Vec<Align>,
    pub head: Row,
    pub rows: Vec<Rc<Row>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub cells: Vec<Vec<Inline>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    None,
    Left,
    Center,
    Right,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CodeBlock {
    /// The first word after the fence, or empty.
    pub language: String,
    /// With the line break that ends its last line.
    pub text: String,
    /// False while its closing fence has not arrived.
    pub closed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Formula {
    /// TeX, without the delimiters.
    pub source: Rc<str>,
    /// It stands on a line of its own.
    pub display: bool,
}

/// A `Text` is never empty or next to another, and a `Link` never holds another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Inline {
    Text(String),
    Code(String),
    Math(Formula),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    Strike(Vec<Inline>),
    Link { target: Target, title: String, content: Vec<Inline> },
    Image { source: Target, title: String, alt: String },
    SoftBreak,
    HardBreak,
}
