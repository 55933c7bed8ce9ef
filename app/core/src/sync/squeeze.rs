//! Entries as compact text, and back again byte for byte.

use super::entry::Line;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

const LEVEL: u8 = 7;
/// Beyond this a chunk is taken to be damaged.
const MOST_TEXT_BYTES: usize = 64 << 20;
/// Digits of base 85 run from here, and leave out the backslash, so that JSON escapes none.
const ZERO: u8 = b'#';

/// Ids are random and clocks mostly count up, and among the bodies both would cost more. So a first line holds each
/// entry's clock, left empty if it is the next, and its id. The bodies follow.
pub(super) fn squeeze(lines: &[Line]) -> String {
    let (mut names, mut bodies, mut next) = (String::new(), String::new(), String::new());
    for line in lines {
        let [clock, id, body] = line.parts();
        names.extend([if clock == next { "" } else { clock }, " ", id, " "]);
        bodies.extend(["\n", body]);
        next = line.clock.wrapping_add(1).to_string();
    }
    encode(&compress_to_vec((names + &bodies).as_bytes(), LEVEL))
}

pub(super) fn expand(content: &str) -> Option<Vec<Line>> {
    let text = decompress_to_vec_with_limit(&decode(content), MOST_TEXT_BYTES).ok()?;
    let mut bodies = str::from_utf8(&text).ok()?.split('\n');
    let mut names = bodies.next()?.split(' ');
    let mut next = String::new();
    let mut lines = Vec::new();
    for body in bodies {
        let (clock, id) = (names.next()?, names.next()?);
        let line = Line::split(&[if clock.is_empty() { &next } else { clock }, id, body].join(" ")).next()?;
        next = line.clock.wrapping_add(1).to_string();
        lines.push(line);
    }
    Some(lines)
}

/// Four bytes make five digits, the lowest first. Deflate knows its own end, so the last group is simply padded.
fn encode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() / 4 * 5 + 5);
    for group in bytes.chunks(4) {
        let mut number = group.iter().rfold(0, |number, byte| number << 8 | u32::from(*byte));
        for _ in 0..5 {
            let digit = ZERO + (number % 85) as u8;
            text.push((digit + u8::from(digit >= b'\\')).into());
            number /= 85;
        }
    }
    text
}

fn decode(text: &str) -> Vec<u8> {
    let add = |number: u32, digit: &u8| {
        number.wrapping_mul(85).wrapping_add(digit.wrapping_sub(ZERO + u8::from(*digit > b'\\')).into())
    };
    text.as_bytes().chunks(5).flat_map(|group| group.iter().rfold(0, add).to_le_bytes()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_entries_come_back_byte_for_byte() {
        let clocks = ["0", "1", "2", "3", "03", "+2", "18446744073709551615"];
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let line = |_| {
                let body: String =
                    (0..random.u8(..9)).map(|_| random.choice([' ', '"', '\r', '🦞', 'a']).unwrap()).collect();
                format!("{} {} {body}\n", random.choice(clocks).unwrap(), random.choice(["", "id"]).unwrap())
            };
            let lines: Vec<Line> = Line::split(&(0..20).map(line).collect::<String>()).collect();
            let content = squeeze(&lines);
            assert!(!content.contains(['"', '\\']));
            assert_eq!(expand(&content), Some(lines));
        }
    }
}
