//! Which way a block reads.

use std::rc::Rc;

use super::{Block, Inline};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Ltr,
    Rtl,
}

impl Block {
    /// The direction of the first letter outside code. Direction marks, digits and signs have no say.
    pub fn direction(&self) -> Direction {
        of_block(self).unwrap_or(Direction::Ltr)
    }
}

fn of_block(block: &Block) -> Option<Direction> {
    match block {
        Block::Paragraph(content) | Block::Heading { content, .. } => of_inlines(content),
        Block::Quote(blocks) => of_blocks(blocks),
        Block::List(list) => list.items.iter().find_map(|item| of_blocks(&item.blocks)),
        Block::Table(table) => {
            let body = table.rows.iter().flat_map(|row| &row.cells);
            table.head.cells.iter().chain(body).find_map(|cell| of_inlines(cell))
        }
        Block::Code(_) | Block::RawHtml(_) | Block::Rule => None,
    }
}

fn of_blocks(blocks: &[Rc<Block>]) -> Option<Direction> {
    blocks.iter().find_map(|block| of_block(block))
}

fn of_inlines(inlines: &[Inline]) -> Option<Direction> {
    inlines.iter().find_map(|inline| match inline {
        Inline::Text(text) | Inline::Image { alt: text, .. } => text.chars().find(|c| c.is_alphabetic()).map(of_letter),
        Inline::Emphasis(content) | Inline::Strong(content) | Inline::Strike(content) => of_inlines(content),
        Inline::Link { content, .. } => of_inlines(content),
        Inline::Code(_) | Inline::Math(_) | Inline::SoftBreak | Inline::HardBreak => None,
    })
}

/// These are the ranges that Unicode reserves for right-to-left scripts.
fn of_letter(letter: char) -> Direction {
    match u32::from(letter) {
        0x0590..=0x08FF | 0xFB1D..=0xFDFF | 0xFE70..=0xFEFF | 0x10800..=0x10FFF | 0x1E800..=0x1EFFF => Direction::Rtl,
        _ => Direction::Ltr,
    }
}
