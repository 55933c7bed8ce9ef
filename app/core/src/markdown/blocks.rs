//! From the parser's events to blocks.

use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag};

use super::references::Definitions;
use super::source::restore;
use super::{Align, Block, CodeBlock, Item, List, MAX_DEPTH, Row, Table};

pub(super) type Events<'a> = [(Event<'a>, Range<usize>)];

pub(super) struct Reader<'a> {
    text: &'a str,
    events: &'a Events<'a>,
    pub definitions: &'a Definitions,
}

/// What a document, a quote or a list item holds.
#[derive(Default)]
pub(super) struct Content {
    pub blocks: Vec<Rc<Block>>,
    checked: Option<bool>,
    /// The parser marks paragraphs in an item only when its list is loose.
    loose: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, events: &'a Events<'a>, definitions: &'a Definitions) -> Self {
        Self { text, events, definitions }
    }

    pub fn peek(&self) -> Option<&'a Event<'a>> {
        self.events.first().map(|(event, _)| event)
    }

    pub fn take(&mut self) -> Option<&'a Event<'a>> {
        self.events.split_off_first().map(|(event, _)| event)
    }

    /// Reads to the end of the current container.
    pub fn blocks(&mut self, depth: usize) -> Content {
        let mut content = Content::default();
        let mut flattened = 0_usize;
        loop {
            let own = flattened == 0;
            self.checkbox(own, &mut content);
            if self.peek().is_some_and(super::inlines::is_inline) {
                content.blocks.push(Rc::new(Block::Paragraph(self.inlines())));
                continue;
            }
            let block = match self.take() {
                Some(Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item)) if depth == MAX_DEPTH => {
                    flattened += 1;
                    continue;
                }
                Some(Event::End(_)) if flattened > 0 => {
                    flattened -= 1;
                    continue;
                }
                Some(Event::Start(Tag::Paragraph)) => {
                    content.loose |= own;
                    self.checkbox(own, &mut content);
                    Block::Paragraph(self.inlines_to_end())
                }
                Some(Event::Start(Tag::Heading { level, .. })) => {
                    self.checkbox(own, &mut content);
                    Block::Heading { level: *level as u8, content: self.inlines_to_end() }
                }
                Some(Event::Start(Tag::BlockQuote(_))) => Block::Quote(self.blocks(depth + 1).blocks),
                Some(Event::Start(Tag::List(start))) => Block::List(self.list(*start, depth + 1)),
                Some(Event::Start(Tag::Table(columns))) => Block::Table(self.table(columns)),
                Some(Event::Start(Tag::CodeBlock(kind))) => Block::Code(self.code(kind)),
                Some(Event::Start(_)) => Block::RawHtml(self.literal()),
                Some(Event::Rule) => Block::Rule,
                _ => return content,
            };
            content.blocks.push(Rc::new(block));
        }
    }

    /// The box of a flattened item is not the container's `own`, and is left to become text.
    fn checkbox(&mut self, own: bool, content: &mut Content) {
        if own && let Some(Event::TaskListMarker(checked)) = self.peek() {
            content.checked = Some(*checked);
            self.take();
        }
    }

    fn list(&mut self, start: Option<u64>, depth: usize) -> List {
        let mut list = List { start, tight: true, items: Vec::new() };
        while let Some(Event::Start(_)) = self.take() {
            let Content { blocks, checked, loose } = self.blocks(depth);
            list.tight &= !loose;
            list.items.push(Rc::new(Item { checked, blocks }));
        }
        list
    }

    fn table(&mut self, columns: &[Alignment]) -> Table {
        let align = columns.iter().map(|column| match column {
            Alignment::None => Align::None,
            Alignment::Left => Align::Left,
            Alignment::Center => Align::Center,
            Alignment::Right => Align::Right,
        });
        let mut rows = std::iter::from_fn(|| self.row(columns.len()));
        let head = rows.next().unwrap_or(Row { cells: Vec::new() });
        Table { align: align.collect(), head, rows: rows.map(Rc::new).collect() }
    }

    fn row(&mut self, columns: usize) -> Option<Row> {
        let Event::Start(_) = self.take()? else { return None };
        let mut cells = Vec::with_capacity(columns);
        while let Some(Event::Start(_)) = self.take() {
            cells.push(self.inlines_to_end());
        }
        cells.resize_with(columns, Vec::new);
        Some(Row { cells })
    }

    fn code(&mut self, kind: &CodeBlockKind) -> CodeBlock {
        let language = match kind {
            CodeBlockKind::Fenced(info) => restore(info.split_ascii_whitespace().next().unwrap_or_default()),
            CodeBlockKind::Indented => String::new(),
        };
        let closed = *kind == CodeBlockKind::Indented || self.has_closing_fence();
        CodeBlock { language, text: self.literal(), closed }
    }

    /// The parser does not say, but the span of a block that has one goes on past the last line of code.
    fn has_closing_fence(&self) -> bool {
        let mut code_end = None;
        for (event, span) in self.events {
            if let Event::End(_) = event {
                let rest = self.text.get(code_end.unwrap_or(span.start)..span.end).unwrap_or_default();
                let rest = if code_end.is_some() { rest } else { rest.split_once('\n').unwrap_or_default().1 };
                return rest.contains(['`', '~']);
            }
            code_end = Some(span.end);
        }
        false
    }

    fn literal(&mut self) -> String {
        let mut text = String::new();
        while let Some(Event::Text(part) | Event::Html(part)) = self.take() {
            text.push_str(part);
        }
        restore(&text)
    }
}
