//! Estimates tokens without a vocabulary, which would weigh more than the whole app. Like the o200k tokenizer, it
//! cuts text where the kind of character changes. The weights are in hundredths of a token.

const TOKEN: u64 = 100;
/// Most words up to this length are one token.
const COMMON_WORD: u32 = 8;
/// The gateway scales a picture to this before the model sees it.
const PICTURE_SIDE: u64 = 1200;
const PIXELS_PER_TOKEN: u64 = 750;
/// The most of a text file that the gateway puts in the prompt.
const FILE_CHARS: usize = 60_000;
/// The lines that tell the model of a file.
const FILE_NOTE: u64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Small,
    Capital,
    Digit,
    Space,
    Break,
    Sign,
    Beyond,
}

fn kind_of(character: char) -> Kind {
    match character {
        'a'..='z' => Kind::Small,
        'A'..='Z' => Kind::Capital,
        '0'..='9' => Kind::Digit,
        ' ' | '\t' => Kind::Space,
        '\n' | '\r' => Kind::Break,
        _ if character.is_ascii() => Kind::Sign,
        _ => Kind::Beyond,
    }
}

pub fn of_text(text: &str) -> u64 {
    let (mut sum, mut last, mut last_run) = (0, Kind::Break, 0_u32);
    for character in text.chars() {
        let kind = kind_of(character);
        let goes_on = kind == last || (last, kind) == (Kind::Capital, Kind::Small);
        let run = if goes_on { last_run.wrapping_add(1) } else { 1 };
        let after_one = |kind| last == kind && last_run == 1;
        sum += match kind {
            // A lone sign often joins the word after it, as in `.map` or `_id`.
            Kind::Small | Kind::Capital if !goes_on && (after_one(Kind::Sign) || last == Kind::Beyond) => 45,
            Kind::Small | Kind::Capital if !goes_on => TOKEN,
            Kind::Capital => 25,
            Kind::Small if run > COMMON_WORD => 20,
            // A space joins a word or a sign, and never a number.
            Kind::Digit if after_one(Kind::Space) => 2 * TOKEN,
            Kind::Digit if run % 3 == 1 => TOKEN,
            Kind::Space if run == 2 || run % 64 == 0 => TOKEN,
            Kind::Break if (!goes_on && last != Kind::Sign) || run % 16 == 0 => TOKEN,
            Kind::Sign if !goes_on => TOKEN,
            Kind::Sign if run == 2 => 10,
            Kind::Sign => 25,
            Kind::Beyond => by_script(character),
            Kind::Small | Kind::Digit | Kind::Space | Kind::Break => 0,
        };
        (last, last_run) = (kind, run);
    }
    sum.div_ceil(TOKEN)
}

fn by_script(character: char) -> u64 {
    match character {
        '\u{370}'..='\u{3ff}' | '\u{530}'..='\u{6ff}' => 36, // Greek, Armenian, Hebrew, Arabic
        '\u{400}'..='\u{52f}' => 28,                         // Cyrillic
        '\u{700}'..='\u{fff}' => 40,                         // India and South-East Asia
        '\u{1e00}'..='\u{1eff}' => 20,                       // Vietnamese vowels
        '\0'..='\u{1fff}' => 70,
        '\u{3040}'..='\u{30ff}' => 65, // kana
        '\u{3100}'..='\u{d7af}' => 78, // Han and Hangul
        '\u{10000}'.. => 180,          // mostly emoji
        _ => 85,
    }
}

pub fn of_picture(width: u32, height: u32) -> u64 {
    let (long, short) = (u64::from(width.max(height)).max(1), u64::from(width.min(height)));
    let seen = long.min(PICTURE_SIDE);
    FILE_NOTE + seen * (short * seen / long) / PIXELS_PER_TOKEN
}

/// `start` is the file's first bytes. The model is only told where a file is, unless it is text.
pub fn of_file(start: &[u8]) -> u64 {
    let text: String = String::from_utf8_lossy(start).chars().take(FILE_CHARS).collect();
    let is_text = !text.contains('\0') && text.matches('\u{fffd}').count() <= text.len() / 20;
    FILE_NOTE + if is_text { of_text(&text) } else { 0 }
}
