//! Older entries, compressed, in documents that do not change while a head names them.

use super::entry::Line;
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
    digest: String,
    /// The documents that hold it, in order.
    pub slots: Vec<u32>,
}

impl Chunk {
    /// Each chunk with its content, and as yet no slots.
    pub fn pack(lines: &[Line]) -> Vec<(Self, String)> {
        let mut bytes = 0;
        let same_chunk = |last: &Line, _: &Line| {
            bytes = if bytes < TEXT_BYTES { bytes + last.bytes() } else { last.bytes() };
            bytes < TEXT_BYTES
        };
        let pack = |lines: &[Line]| {
            let content = STANDARD.encode(compress_to_vec(Line::join(lines).as_bytes(), LEVEL));
            let digest = digest::short(&[content.as_bytes()]);
            (Self { entries: lines.len() as u32, bytes: content.len(), digest, slots: vec![] }, content)
        };
        lines.chunk_by(same_chunk).map(pack).collect()
    }

    pub fn unpack(&self, content: &str) -> Option<Vec<Line>> {
        (digest::short(&[content.as_bytes()]) == self.digest).then_some(())?;
        let text = decompress_to_vec_with_limit(&STANDARD.decode(content).ok()?, MOST_TEXT_BYTES).ok()?;
        let lines: Vec<Line> = Line::split(str::from_utf8(&text).ok()?).collect();
        (lines.len() == self.entries as usize).then_some(lines)
    }
}
