//! Carries on inside a long list, table or fenced code block, so that its beginning is not parsed again.

use std::rc::Rc;

use pulldown_cmark::{Event, Parser, Tag};

use super::pass::OPTIONS;
use super::restart::{Kind, Shape, depth_after};
use super::source::{Source, split_line};
use super::{Block, Item, List};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Resume {
    /// Where in the document the parser carries on.
    pub at: usize,
    /// How many of the block's first lines the parser must see again: a fence, or the head of a table.
    prelude_lines: usize,
    /// How much of the block comes before `at`: items, rows, or bytes of code.
    kept: usize,
    /// The list is loose, whatever follows.
    loose: bool,
}

impl Resume {
    /// The last place in `block` to carry on from. `block` was itself parsed from `earlier`, which may be the default.
    pub fn find(source: &Source, shape: &Shape, block: &Block, earlier: Self) -> Option<Self> {
        let finished_parts = shape.parts.partition_point(|line| *line < source.unfinished_line());
        let mut loose = earlier.loose;
        let (line, prelude_lines, kept) = match block {
            Block::Code(code) if shape.kind == Kind::Fence => {
                let (finished, _) = code.text.rsplit_once('\n')?;
                let kept = finished.rfind('\n')? + 1;
                (shape.line + 1 + finished.matches('\n').count(), 1, kept)
            }
            Block::Table(_) => {
                let kept = finished_parts.checked_sub(2)?;
                (*shape.parts.get(kept + 1)?, 2, kept)
            }
            Block::List(list) => {
                // Only a paragraph shows whether a list is loose, and only in a closed item does it stay a paragraph.
                let closed = list.items.get(..finished_parts.checked_sub(1)?)?;
                let kept = closed.iter().rposition(|item| has_paragraph(item)).filter(|kept| *kept > 0)?;
                loose = loose || (!list.tight && is_loose(source.between(shape.line, source.unfinished_line())));
                (*shape.parts.get(kept)?, 0, kept)
            }
            _ => return None,
        };
        let resume = Self { at: source.origin(line), prelude_lines, kept: earlier.kept + kept, loose };
        (!source.is_in_math(line)).then_some(resume)
    }

    /// The lines to put before the text at `self.at`, given the text from the start of the block.
    pub fn prelude<'a>(&self, block_text: &'a str) -> &'a str {
        let rest = (0..self.prelude_lines).fold(block_text, |rest, _| split_line(rest).1.unwrap_or_default());
        block_text.get(..block_text.len() - rest.len()).unwrap_or_default()
    }

    /// Puts the kept beginning of `old` in front of `rest`, which was parsed from here.
    pub fn join(&self, old: &Block, rest: &mut Block) {
        match (old, rest) {
            (Block::Code(old), Block::Code(rest)) => {
                rest.text.insert_str(0, old.text.get(..self.kept).unwrap_or_default());
            }
            (Block::Table(old), Block::Table(rest)) => self.prepend(&old.rows, &mut rest.rows),
            (Block::List(old), Block::List(List { start, tight, items })) => {
                *start = old.start;
                *tight &= !self.loose;
                self.prepend(&old.items, items);
            }
            _ => {}
        }
    }

    fn prepend<T>(&self, old: &[Rc<T>], rest: &mut Vec<Rc<T>>) {
        *rest = [old.get(..self.kept).unwrap_or_default(), rest].concat();
    }
}

fn has_paragraph(item: &Item) -> bool {
    item.blocks.iter().any(|block| matches!(**block, Block::Paragraph(_)))
}

/// Asked of finished lines alone: after a blank line, `-` makes a list loose only until it becomes `--`.
fn is_loose(list: &str) -> bool {
    let mut depth = 0;
    Parser::new_ext(list, OPTIONS).any(|event| {
        depth = depth_after(depth, &event);
        depth == 3 && matches!(event, Event::Start(Tag::Paragraph))
    })
}
