//! From the parser's events to the inline content of a block.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::autolink::link_addresses;
use super::blocks::Reader;
use super::math;
use super::references::{Destination, Label};
use super::source::{is_line_break_tag, restore};
use super::{Formula, Inline, MAX_DEPTH, Target};

pub(super) fn is_inline(event: &Event) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(_) | Event::Rule => return false,
        _ => return true,
    };
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

impl Reader<'_> {
    /// Reads up to the next start or end of a block.
    pub fn inlines(&mut self) -> Vec<Inline> {
        self.nested(0, false)
    }

    /// Reads the rest of a paragraph, a heading or a cell.
    pub fn inlines_to_end(&mut self) -> Vec<Inline> {
        self.enclosed(0, false)
    }

    fn enclosed(&mut self, depth: usize, in_link: bool) -> Vec<Inline> {
        let content = self.nested(depth, in_link);
        self.take();
        content
    }

    fn nested(&mut self, depth: usize, in_link: bool) -> Vec<Inline> {
        let mut run = Run { inlines: Vec::new(), text: String::new(), in_link, in_math: false };
        let mut flattened = 0_usize;
        while let Some(event) = self.peek().filter(|event| flattened > 0 || is_inline(event)) {
            self.take();
            match event {
                Event::InlineHtml(html) if is_line_break_tag(html) => run.push(Inline::HardBreak),
                Event::Text(text) | Event::InlineHtml(text) => run.push_text(text),
                Event::TaskListMarker(checked) => run.text.push_str(if *checked { "[x] " } else { "[ ] " }),
                Event::Code(code) => run.push(Inline::Code(restore(code))),
                Event::SoftBreak | Event::HardBreak if run.in_math => run.text.push('\n'),
                // `<br>` at the end of a line is one break, not two.
                Event::SoftBreak if run.inlines.last() == Some(&Inline::HardBreak) && restore(&run.text).is_empty() => {
                }
                Event::SoftBreak => run.push(Inline::SoftBreak),
                Event::HardBreak => run.push(Inline::HardBreak),
                Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                    let Destination { address, title } = self.destination(*link_type, dest_url, title, id);
                    run.push(Inline::Image { source: Target::of_image(address), title, alt: self.plain_text() });
                }
                Event::Start(Tag::Link { link_type, dest_url, title, id }) if !in_link => {
                    let Destination { address, title } = self.destination(*link_type, dest_url, title, id);
                    let content = self.enclosed(depth, true);
                    run.push(Inline::Link { target: Target::of_link(address), title, content });
                }
                Event::Start(tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough)) if depth < MAX_DEPTH => {
                    let content = self.enclosed(depth + 1, in_link);
                    run.push(match tag {
                        Tag::Emphasis => Inline::Emphasis(content),
                        Tag::Strong => Inline::Strong(content),
                        _ => Inline::Strike(content),
                    });
                }
                Event::Start(_) => flattened += 1,
                Event::End(_) => flattened -= 1,
                _ => {}
            }
        }
        run.end_text();
        run.inlines
    }

    /// The parser saw only a part of the document, so it cannot know which definition of a label came first.
    fn destination(&self, kind: LinkType, address: &str, title: &str, label: &str) -> Destination {
        match kind {
            LinkType::Inline | LinkType::Autolink => Destination::new(address, title),
            LinkType::Email => Destination::new(&["mailto:", address].concat(), title),
            _ => self.definitions.get(&Label::new(label)).cloned().unwrap_or_default(),
        }
    }

    /// Reads the rest of an image's description, without its markup.
    fn plain_text(&mut self) -> String {
        let mut text = String::new();
        let mut open = 1_usize;
        while open > 0
            && let Some(event) = self.take()
        {
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) => open -= 1,
                Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) => text.push_str(part),
                _ => text.push(' '),
            }
        }
        restore(&text)
    }
}

/// Sibling inlines. Text is held back until it is whole, since the parser splits it, even inside an address.
struct Run {
    inlines: Vec<Inline>,
    text: String,
    in_link: bool,
    /// The text ends inside a formula, to which a line break belongs.
    in_math: bool,
}

impl Run {
    fn push_text(&mut self, text: &str) {
        self.in_math = math::is_open_after(text).unwrap_or(self.in_math);
        self.text.push_str(text);
    }

    fn push(&mut self, inline: Inline) {
        self.end_text();
        let needless = inline == Inline::SoftBreak && self.ends_in_display_math();
        self.inlines.extend((!needless).then_some(inline));
    }

    fn ends_in_display_math(&self) -> bool {
        matches!(self.inlines.last(), Some(Inline::Math(Formula { display: true, .. })))
    }

    fn end_text(&mut self) {
        let text = std::mem::take(&mut self.text);
        let mut rest = text.as_str();
        while let Some((before, formula, after)) = math::split(rest) {
            self.add_words(before);
            self.inlines.pop_if(|last| formula.display && *last == Inline::SoftBreak);
            self.inlines.push(Inline::Math(formula));
            rest = after;
        }
        self.add_words(rest);
        self.in_math = false;
    }

    /// Only a formula that was never closed has line breaks here.
    fn add_words(&mut self, masked: &str) {
        let words = restore(masked);
        let has_lines = math::is_open_after(masked).is_some();
        for (place, line) in words.split(|c| has_lines && c == '\n').enumerate() {
            self.inlines.extend((place > 0).then_some(Inline::SoftBreak));
            if !self.in_link {
                link_addresses(line, &mut self.inlines);
            } else if !line.is_empty() {
                self.inlines.push(Inline::Text(line.into()));
            }
        }
    }
}
