//! A text and its blocks, kept in step at a cost that follows the end of the text.

use std::rc::Rc;

use super::Block;
use super::pass::Pass;
use super::references::{Definitions, Destinations, Mention};
use super::resume::Resume;
use super::share::share;
use super::source::Source;

/// Two documents are equal when their blocks are.
#[derive(Debug, Clone, Default)]
pub struct Document {
    text: String,
    blocks: Vec<Rc<Block>>,
    /// The last section is open. The others change only when a link definition does.
    sections: Vec<Section>,
    /// A place in the first block of the open section.
    resume: Option<Resume>,
    definitions: Definitions,
    bytes_parsed: usize,
}

/// A stretch of text, most often one block, that parses the same alone as in its document.
#[derive(Debug, Clone, Default)]
struct Section {
    start: usize,
    first_block: usize,
    mentions: Vec<Mention>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl Eq for Document {}

impl Document {
    pub fn parse(text: &str) -> Self {
        let mut document = Self::default();
        document.set_text(text);
        document
    }

    /// An extension of the previous text parses only the tail; anything else is a replacement. Blocks, items and rows
    /// that did not change keep their `Rc`, also across a replacement.
    pub fn set_text(&mut self, text: &str) {
        match text.strip_prefix(self.text.as_str()) {
            Some("") => return,
            Some(added) => self.text.push_str(added),
            None => {
                let blocks = std::mem::take(&mut self.blocks);
                *self = Self { text: text.to_owned(), blocks, bytes_parsed: self.bytes_parsed, ..Self::default() };
            }
        }
        let open = self.sections.pop().unwrap_or_default();
        let from = self.resume.map_or(open.start, |resume| resume.at);
        let retracted = self.definitions.retract(from);
        self.parse_tail(open, from);
        if from > 0 {
            self.relink(from, &self.definitions.changes(from, retracted));
        }
    }

    pub fn blocks(&self) -> &[Rc<Block>] {
        &self.blocks
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// How much text has been made into blocks over this document's life: the cost of streaming, without a clock.
    pub fn bytes_parsed(&self) -> usize {
        self.bytes_parsed
    }

    fn parse_tail(&mut self, mut open: Section, from: usize) {
        let resumed = self.resume.take();
        let rest = |start| self.text.get(start..).unwrap_or_default();
        let source = Source::new(resumed.map_or("", |resume| resume.prelude(rest(open.start))), rest(from), from);
        let Pass { mut blocks, outline, mentions } = self.run(&source);

        let earlier = resumed.filter(|_| outline.restarts.is_empty());
        self.resume = (outline.open.zip(blocks.last()))
            .and_then(|(shape, block)| Resume::find(&source, &shape, block, earlier.unwrap_or_default()))
            .or(earlier);

        let first_block = open.first_block;
        let old = self.blocks.split_off(first_block.min(self.blocks.len()));
        if let (Some(resume), Some(old), Some(rest)) = (resumed, old.first(), blocks.first_mut()) {
            resume.join(old, Rc::make_mut(rest));
        }
        share(&mut blocks, &old);
        self.blocks.append(&mut blocks);

        open.mentions.retain(|mention| mention.at < from);
        self.sections.push(open);
        self.sections.extend(outline.restarts.iter().map(|restart| Section {
            start: source.origin(restart.line),
            first_block: first_block + restart.blocks_before,
            mentions: Vec::new(),
        }));
        for mention in mentions {
            let index = self.sections.partition_point(|section| section.start <= mention.at).saturating_sub(1);
            if let Some(section) = self.sections.get_mut(index) {
                section.mentions.push(mention);
            }
        }
    }

    /// Parses again the sections that mention a changed label before `end`. Links never change the number of blocks.
    fn relink(&mut self, end: usize, changed: &Destinations) {
        if changed.is_empty() {
            return;
        }
        let is_stale = |mention: &Mention| mention.at < end && changed.contains_key(&mention.label);
        let mut sections = std::mem::take(&mut self.sections);
        let mut section_end = self.text.len();
        for section in sections.iter_mut().rev() {
            if section.mentions.iter().any(is_stale) {
                let text = self.text.get(section.start..section_end).unwrap_or_default();
                let Pass { mut blocks, mentions, .. } = self.run(&Source::new("", text, section.start));
                if let Some(old) = self.blocks.get_mut(section.first_block..section.first_block + blocks.len()) {
                    share(&mut blocks, old);
                    old.swap_with_slice(&mut blocks);
                }
                section.mentions = mentions;
            }
            section_end = section.start;
        }
        self.sections = sections;
    }

    fn run(&mut self, source: &Source) -> Pass {
        self.bytes_parsed = self.bytes_parsed.saturating_add(source.text.len());
        Pass::run(source, &mut self.definitions)
    }
}
