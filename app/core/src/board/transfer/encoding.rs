//! From a file's bytes to its text.

use super::{Reading, Topic};
use crate::text::Text;

const LEGACY: [(&str, Text); 8] = [
    ("windows-1252", Text::EncodingWestern),
    ("macintosh", Text::EncodingMac),
    ("windows-1250", Text::EncodingCentral),
    ("windows-1251", Text::EncodingCyrillic),
    ("gbk", Text::EncodingSimplified),
    ("big5", Text::EncodingTraditional),
    ("shift_jis", Text::EncodingJapanese),
    ("euc-kr", Text::EncodingKorean),
];

pub(super) fn decode(reading: &mut Reading, bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(Text::ImportWorkbook.get().into()),
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(fault) if bytes.starts_with("\u{FEFF}".as_bytes()) => {
                let line = bytes.iter().take(fault.valid_up_to()).filter(|byte| **byte == b'\n').count() + 1;
                return Err(Text::ImportDamagedText.with(&[("line", &line.to_string())]));
            }
            // The bytes cannot tell one legacy encoding from another, but the user can, from the sample.
            Err(_) => {
                let choices = LEGACY.iter().map(|(label, name)| (*label, name.get().into())).collect();
                let label = reading.ask(Topic::Encoding, Text::AskEncoding.get().into(), choices, "windows-1252");
                (reading.locale.decode)(label, bytes).ok_or(Text::ImportNotText.get())?
            }
        },
    };
    // Old DOS programs end a file with Ctrl-Z.
    match text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\u{1A}']) {
        text if text.trim().is_empty() => Err(Text::ImportEmpty.get().into()),
        text if text.contains('\0') => Err(Text::ImportNotText.get().into()),
        text => Ok(unfenced(text)),
    }
}

/// What is copied from an agent's reply may come in a code fence. Its first line stays, empty, to keep the numbering.
fn unfenced(text: &str) -> String {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```")?.split_once('\n'));
    inside.map_or_else(|| text.into(), |(_, inside)| ["\n", inside].concat())
}

/// Digits and punctuation as they are typed on an East Asian keyboard, in their ASCII forms and in lower case.
pub(super) fn narrow(text: &str) -> String {
    let narrow = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
    text.trim().chars().map(narrow).collect::<String>().to_lowercase()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
