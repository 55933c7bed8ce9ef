//! Makes visible the characters that would hide or reorder a part of what is being approved.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Plain(&'a str),
    Hidden(char),
    /// An escape like `\u{202E}`. The gateway writes hidden characters so, but the text may as well spell one out.
    Escape(&'a str),
}

pub fn reveal(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut plain_from = 0;
    for (at, letter) in text.char_indices() {
        let (piece, length) = match text.get(at..).and_then(leading_escape) {
            Some(escape) => (Piece::Escape(escape), escape.len()),
            None if is_hidden(letter) => (Piece::Hidden(letter), letter.len_utf8()),
            None => continue,
        };
        pieces.extend([Piece::Plain(text.get(plain_from..at).unwrap_or_default()), piece]);
        plain_from = at + length;
    }
    pieces.push(Piece::Plain(text.get(plain_from..).unwrap_or_default()));
    pieces.retain(|piece| *piece != Piece::Plain(""));
    pieces
}

fn leading_escape(text: &str) -> Option<&str> {
    let digits = text.strip_prefix("\\u{")?.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
    text.get(..digits + "\\u{}".len()).filter(|escape| digits > 0 && escape.ends_with('}'))
}

/// Controls, spaces other than the plain one, and what Unicode calls default ignorable or a format character.
fn is_hidden(letter: char) -> bool {
    letter.is_control()
        || (letter.is_whitespace() && letter != ' ')
        || matches!(
            u32::from(letter),
            0xAD | 0x34F | 0x600..=0x605 | 0x61C | 0x6DD | 0x70F | 0x890 | 0x891 | 0x8E2 | 0x115F | 0x1160
                | 0x17B4 | 0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F
                | 0x2800 | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFC | 0x110BD | 0x110CD
                | 0x13430..=0x1343F | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
        )
}
