//! Older entries, compressed, in documents that do not change while a head names them.

use super::{DOCUMENT_BYTES, entry::Line};
use crate::digest;
use base64::{Engine, engine::general_purpose::STANDARD};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

const LEVEL: u8 = 6;
/// A chunk holds no more text than this, unless a single entry does.
const TEXT_BYTES: usize = 4 << 20;
/// Beyond this a chunk is taken to be damaged.
const MOST_TEXT_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub entries: u32,
    pub bytes: usize,
    /// It has no room for more, and is not merged again.
    #[serde(default)]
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
            let text = Line::join(taken);
            let content = STANDARD.encode(compress_to_vec(text.as_bytes(), LEVEL));
            // How much text like this would just fit.
            let fitting = text.len() as u64 * (DOCUMENT_BYTES as u64 * 99 / 100) / content.len() as u64;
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
        let text = decompress_to_vec_with_limit(&STANDARD.decode(content).ok()?, MOST_TEXT_BYTES).ok()?;
        let lines: Vec<Line> = Line::split(str::from_utf8(&text).ok()?).collect();
        (lines.len() == self.entries as usize).then_some(lines)
    }
}
