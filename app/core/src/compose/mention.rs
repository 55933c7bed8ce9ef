//! Finds `@path`, `@path:10-20` and `@"a path"` in a draft. One inside code, or inside a word, is text.

use std::ops::{Range, RangeInclusive};

/// What may stand before a mention, besides a space. Chinese and Japanese use no spaces, so their signs count.
const OPENERS: &str = "([{（「，。：、";
const ENDS: &str = "`\"<>|，。：；！？、（）「」";
/// These belong to the sentence when they come last.
const TRAILING: [char; 9] = ['.', ',', ';', ':', '!', '?', ')', ']', '\''];
const LONGEST_PATH: usize = 1024;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    /// Where it is in the draft, in bytes.
    pub span: Range<usize>,
    pub path: String,
    /// Counted from 1.
    pub lines: Option<RangeInclusive<usize>>,
}

impl Mention {
    /// `@alice` is no mistake if there is no such file, while `@src/main.rs` likely is.
    pub fn looks_like_a_path(&self) -> bool {
        self.path.contains(['/', '.'])
    }
}

/// A bare `@` is a mention with an empty path, which is where completion starts.
pub fn mentions(draft: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut fence: Option<&str> = None;
    let mut start = 0;
    for line in draft.split_inclusive('\n') {
        let mark = fence_mark(line);
        match (fence, mark) {
            (None, None) => scan(line, start, &mut found),
            (None, Some(_)) => fence = mark,
            (Some(open), Some(mark)) if mark.starts_with(open) && line.trim() == mark => fence = None,
            (Some(_), _) => {}
        }
        start += line.len();
    }
    found
}

/// How a path is written so that it is read back whole.
pub fn written(path: &str) -> String {
    let plain = format!("@{path}");
    if mentions(&plain).first().is_some_and(|read| read.path == path) { plain } else { format!("@\"{path}\"") }
}

fn fence_mark(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let sign = line.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let (mark, rest) = line.split_at_checked(line.len() - line.trim_start_matches(sign).len())?;
    (mark.len() >= 3 && !rest.contains('`')).then_some(mark)
}

fn scan(line: &str, offset: usize, found: &mut Vec<Mention>) {
    let last_tick = line.rfind('`');
    let (mut in_code, mut before, mut resume) = (false, ' ', 0);
    for (at, character) in line.char_indices() {
        let opens =
            character == '@' && !in_code && (before.is_whitespace() || OPENERS.contains(before) || is_han(before));
        if at >= resume && character == '`' && before != '`' {
            in_code = !in_code && Some(at) != last_tick;
        } else if at >= resume
            && opens
            && let Some(Mention { span, path, lines }) = line.get(at + 1..).and_then(read)
        {
            resume = at + 1 + span.end;
            found.push(Mention { span: offset + at..offset + resume, path, lines });
        }
        before = character;
    }
}

fn is_han(character: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&character)
}

/// Reads what follows the `@`.
fn read(text: &str) -> Option<Mention> {
    let word_of = |text: &'_ str| {
        let within =
            text.char_indices().take(LONGEST_PATH).take_while(|(_, c)| !c.is_whitespace() && !ENDS.contains(*c));
        within.last().map_or(0, |(at, last)| at + last.len_utf8())
    };
    let (path, lines, length) = match text.strip_prefix('"') {
        Some(quoted) => {
            let (path, after) = quoted.split_once('"').filter(|(path, _)| path.len() <= LONGEST_PATH)?;
            let tail = after.get(..word_of(after))?.trim_end_matches(TRAILING);
            let lines = tail.strip_prefix(':').and_then(line_range);
            let length = path.len() + 2 + if lines.is_some() { tail.len() } else { 0 };
            (path, lines, length)
        }
        None => {
            let word = text.get(..word_of(text))?.trim_end_matches(TRAILING);
            let ranged = word.rsplit_once(':').and_then(|(path, lines)| Some((path, Some(line_range(lines)?))));
            let (path, lines) = ranged.unwrap_or((word, None));
            (path, lines, word.len())
        }
    };
    let path = path.strip_prefix("./").unwrap_or(path);
    (!text.starts_with('@')).then(|| Mention { span: 0..length, path: path.into(), lines })
}

fn line_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
    Some(first.min(last).max(1)..=first.max(last).max(1))
}
