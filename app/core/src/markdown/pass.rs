//! One run of the parser over a part of a document.

use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag};

use super::Block;
use super::blocks::Reader;
use super::references::{Definitions, Destination, Label, Mention};
use super::restart::Outline;
use super::source::Source;

pub(super) const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_TASKLISTS).union(Options::ENABLE_STRIKETHROUGH);

pub(super) struct Pass {
    pub blocks: Vec<Rc<Block>>,
    pub outline: Outline,
    pub mentions: Vec<Mention>,
}

impl Pass {
    /// Reads links with the `definitions` known so far, and adds those that `source` has.
    pub fn run(source: &Source, definitions: &mut Definitions) -> Self {
        let origin = |offset| source.origin(source.line_at(offset));
        let mut mentions = Vec::new();
        let defined_elsewhere = |link: BrokenLink| {
            let label = Label::new(&link.reference);
            let defined = definitions.get(&label).is_some();
            mentions.push(Mention { label, at: origin(link.span.start) });
            defined.then_some((CowStr::Borrowed(""), CowStr::Borrowed("")))
        };
        let parser = Parser::new_with_broken_link_callback(&source.text, OPTIONS, Some(defined_elsewhere));
        let mut found: Vec<(Range<usize>, Label, Destination)> = Vec::new();
        for (label, definition) in parser.reference_definitions().iter() {
            let destination = Destination::new(&definition.dest, definition.title.as_deref().unwrap_or_default());
            found.push((definition.span.clone(), Label::new(label), destination));
        }
        let events: Vec<_> = parser.into_offset_iter().collect();

        found.sort_unstable_by_key(|(span, ..)| span.start);
        let outline = Outline::new(source, &events, found.iter().map(|(span, ..)| span));
        for (span, label, destination) in found {
            definitions.define(label, origin(span.start), destination);
        }
        for (event, span) in &events {
            if let Event::Start(Tag::Link { link_type, id, .. } | Tag::Image { link_type, id, .. }) = event
                && matches!(link_type, LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut)
            {
                mentions.push(Mention { label: Label::new(id), at: origin(span.start) });
            }
        }
        Self { blocks: Reader::new(&source.text, &events, definitions).blocks(0).blocks, outline, mentions }
    }
}
