//! Older entries, compressed, in documents that do not change while a head names them.

use super::{
    DOCUMENT_BYTES,
    entry::Line,
    squeeze::{expand, squeeze},
};
use crate::digest;
use serde::{Deserialize, Serialize};

/// A chunk holds no more text than this, unless a single entry does.
const TEXT_BYTES: usize = 4 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub entries: u32,
    pub bytes: usize,
    /// It has no room for more, and is not merged again.
    pub full: bool,
    digest: String,
    /// The documents that hold it, in order.
    pub slots: Vec<u32>,
}

impl Chunk {
    /// Each chunk with its content, and as yet no slots. A chunk fills one document, or more for a single entry.
    pub fn pack(mut lines: &[Line]) -> Vec<(Self, String)> {
        let mut packed = Vec::new();
        let mut budget = TEXT_BYTES;
        while !lines.is_empty() {
            let mut sum = 0;
            let within = |line: &&Line| {
                sum += line.bytes();
                sum <= budget
            };
            let (taken, rest) = lines.split_at(lines.iter().take_while(within).count().max(1));
            let (text, content) = (taken.iter().map(Line::bytes).sum::<usize>(), squeeze(taken));
            // How much text like this would just fit.
            let fitting = text as u64 * (DOCUMENT_BYTES as u64 * 99 / 100) / content.len() as u64;
            let fitting = fitting.min(TEXT_BYTES as u64) as usize;
            if content.len() > DOCUMENT_BYTES && taken.len() > 1 {
                budget = fitting;
                continue;
            }
            let (entries, bytes, digest) = (taken.len() as u32, content.len(), digest::short(&[content.as_bytes()]));
            let full = !rest.is_empty() || bytes > DOCUMENT_BYTES * 9 / 10;
            packed.push((Self { entries, bytes, full, digest, slots: vec![] }, content));
            (lines, budget) = (rest, (fitting + fitting / 4).min(TEXT_BYTES));
        }
        packed
    }

    pub fn unpack(&self, content: &str) -> Option<Vec<Line>> {
        (digest::short(&[content.as_bytes()]) == self.digest).then_some(())?;
        expand(content).filter(|lines| lines.len() == self.entries as usize)
    }
}
