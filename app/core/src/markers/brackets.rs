//! The markers that end where their opening bracket is balanced.

use super::{Extent, opening_at};

pub(super) const CHART: &str = "[chart:";
pub(super) const SPEECH: &str = "[tts:";

/// Speech that has not closed by then no longer holds back the rest of a reply.
const SPEECH_BYTES: usize = 8192;

/// One pass over the bytes. A marker that has lost its end stops where prose or another marker begins.
pub(super) fn chart_extent(marker: &str, streaming: bool) -> Extent {
    let (mut brackets, mut braces) = (0_usize, 0_usize);
    let (mut in_string, mut escaped) = (false, false);
    // The end of the last byte that is not a space, and the line breaks since.
    let (mut end, mut breaks) = (0, 0);
    let mut object_closed = false;
    for (at, byte) in marker.bytes().enumerate() {
        if in_string {
            if byte == b'\n' {
                return Extent::Unclosed(at);
            }
            in_string = escaped || byte != b'"';
            escaped = !escaped && byte == b'\\';
        } else if byte.is_ascii_whitespace() {
            breaks += usize::from(byte == b'\n');
            continue;
        } else {
            let is_prose = breaks > 1 && !matches!(byte, b'"' | b'{' | b'}' | b'[' | b']');
            match byte {
                b']' if brackets == 1 => return Extent::Whole(at + 1),
                b'}' => braces = braces.saturating_sub(1),
                _ if object_closed && byte != b',' => return Extent::Whole(end),
                _ if is_prose => return Extent::Unclosed(end),
                b'[' if at > 0 && opening_at(marker, at).is_some() => return Extent::Unclosed(end),
                b'[' => brackets += 1,
                b']' => brackets = brackets.saturating_sub(1),
                b'{' => braces += 1,
                b'"' => in_string = true,
                _ => {}
            }
            object_closed = byte == b'}' && braces == 0;
        }
        (end, breaks) = (at + 1, 0);
    }
    match (streaming, object_closed) {
        (true, _) => Extent::Arriving,
        (false, true) => Extent::Whole(end),
        (false, false) => Extent::Unclosed(end),
    }
}

pub(super) fn speech_extent(marker: &str, streaming: bool) -> Extent {
    let bytes = || marker.bytes().take(SPEECH_BYTES);
    let mut depth = 0_isize;
    let balanced = bytes().position(|byte| {
        depth += isize::from(byte == b'[') - isize::from(byte == b']');
        depth == 0
    });
    if balanced.is_none() && streaming && marker.len() < SPEECH_BYTES {
        return Extent::Arriving;
    }
    let on_its_line = || bytes().take_while(|byte| *byte != b'\n').position(|byte| byte == b']');
    balanced.or_else(on_its_line).map_or_else(|| Extent::unclosed_line(marker), |at| Extent::Whole(at + 1))
}
