//! Tells the formulas in a line from prices, shell variables and escaped brackets.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Delimiter {
    pub opening: &'static str,
    pub closing: &'static str,
    pub display: bool,
}

const DOLLARS: Delimiter = Delimiter { opening: "$$", closing: "$$", display: true };
const DOLLAR: Delimiter = Delimiter { opening: "$", closing: "$", display: false };
const BRACKETS: Delimiter = Delimiter { opening: "\\[", closing: "\\]", display: true };
const PARENTHESES: Delimiter = Delimiter { opening: "\\(", closing: "\\)", display: false };

const MATH_SIGNS: [char; 8] = ['\\', '^', '_', '=', '{', '+', '<', '>'];
const FUNCTIONS: [&str; 6] = ["log", "mod", "sin", "cos", "tan", "exp"];

pub(super) struct Found {
    /// With the delimiters.
    pub span: Range<usize>,
    /// The formula goes on in the next line.
    pub unclosed: Option<Delimiter>,
}

impl Delimiter {
    pub fn at(text: &str) -> Option<Self> {
        [DOLLARS, DOLLAR, BRACKETS, PARENTHESES].into_iter().find(|delimiter| text.starts_with(delimiter.opening))
    }

    /// The length up to and with the closing delimiter. Giving up at the next opening one keeps a line's cost linear.
    pub fn end_in(self, text: &str) -> Option<usize> {
        let mut rest = text.as_bytes();
        while !rest.starts_with(self.closing.as_bytes()) {
            rest = match rest {
                _ if rest.starts_with(self.opening.as_bytes()) => return None,
                [] | [b'`', ..] => return None,
                [b'\\', _, after @ ..] | [_, after @ ..] => after,
            };
        }
        Some(text.len() - rest.len() + self.closing.len())
    }
}

/// What may come before the content of a line in a quote or a list.
pub(super) fn is_margin(c: char) -> bool {
    matches!(c, ' ' | '\t' | '>' | '-' | '*' | '+' | '.' | ')' | '0'..='9')
}

/// The first formula that begins at or after `from`, outside code spans and addresses.
pub(super) fn find(line: &str, from: usize) -> Option<Found> {
    let (mut at, mut code, mut in_address) = (from, None, false);
    loop {
        let rest = line.as_bytes().get(at..)?;
        let run = |byte| rest.iter().take_while(|other| **other == byte).count();
        if matches!(rest.first()?, b'$' | b'\\')
            && code.is_none()
            && !in_address
            && let Some(found) = starting_at(line, at)
        {
            return Some(found);
        }
        at += match rest {
            [b'`', ..] => {
                let length = run(b'`');
                code = code.map_or(Some(length), |open| (open != length).then_some(open));
                length
            }
            [b'$', ..] => run(b'$'),
            [b'\\', _, ..] if code.is_none() => 2,
            _ => {
                let goes_on = in_address && rest.first().is_some_and(u8::is_ascii_graphic);
                in_address = goes_on || rest.starts_with(b"](") || rest.starts_with(b"://");
                1
            }
        };
    }
}

fn starting_at(line: &str, at: usize) -> Option<Found> {
    let (before, rest) = line.split_at_checked(at)?;
    let delimiter = Delimiter::at(rest)?;
    let rest = rest.strip_prefix(delimiter.opening).filter(|rest| !rest.starts_with('$'))?;
    let begins_line = || before.chars().rev().all(is_margin);
    let Some(length) = delimiter.end_in(rest) else {
        let opens = match delimiter {
            BRACKETS if rest.trim().is_empty() => true,
            BRACKETS | DOLLARS => begins_line() && (rest.trim().is_empty() || is_start_of_formula(rest)),
            _ => false,
        };
        return opens.then_some(Found { span: at..line.len(), unclosed: Some(delimiter) });
    };
    let (inside, after) = (rest.get(..length - delimiter.closing.len())?, rest.get(length..)?);
    let is_formula = match delimiter {
        DOLLAR => is_between_dollars(before, inside, after),
        DOLLARS => !after.starts_with('$') && !is_prose(inside),
        // `\[1\]` is how markdown writes brackets that are no link.
        BRACKETS => {
            let alone = begins_line() && after.trim().is_empty() && !is_prose(inside);
            inside.contains(char::is_alphanumeric) && (alone || inside.contains(MATH_SIGNS))
        }
        _ => !before.ends_with(|c: char| c.is_ascii_alphanumeric()) || inside.contains(MATH_SIGNS),
    };
    let spans_cells = line.trim_ascii_start().starts_with('|') && has_cell_border(inside);
    (is_formula && !inside.trim().is_empty() && !spans_cells)
        .then_some(Found { span: at..line.len() - after.len(), unclosed: None })
}

fn is_start_of_formula(rest: &str) -> bool {
    rest.contains(['\\', '^', '=']) && !rest.contains('`')
}

fn is_between_dollars(before: &str, inside: &str, after: &str) -> bool {
    let spaced = (inside.starts_with(char::is_whitespace), inside.ends_with(char::is_whitespace));
    let fits = spaced == (false, false) || (spaced == (true, true) && inside.contains(['\\', '^']));
    // `CO$_2$`, `5$\mu$m` and `$n$th` touch a word, and so do `US$5` and `$HOME/$USER`.
    let word_after = after.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let apart = !before.ends_with(|c: char| c.is_ascii_alphanumeric()) && matches!(word_after, "" | "th" | "s");
    let is_variable = after.starts_with(['{', '$']) || (after.starts_with('(') && inside.starts_with('('));
    let is_sign_alone = inside.starts_with([')', ']', ',', '/', '*']);
    fits && (apart || inside.starts_with(['\\', '_', '^']))
        && !(is_variable || is_sign_alone || inside.contains('"') || is_prose(inside))
}

fn is_prose(inside: &str) -> bool {
    let is_word =
        |word: &str| word.chars().count() > 2 && word.chars().all(char::is_lowercase) && !FUNCTIONS.contains(&word);
    !inside.contains(MATH_SIGNS) && inside.contains(' ') && inside.split(' ').any(is_word)
}

/// In a table, `$|x|$` and `$P(A | B)$` are formulas, and `$5 | 6$` is two cells.
fn has_cell_border(inside: &str) -> bool {
    let mut depth = 0_usize;
    inside.as_bytes().windows(3).any(|three| {
        match three {
            [b'(' | b'{' | b'[', ..] => depth += 1,
            [b')' | b'}' | b']', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && three == b" | "
    })
}
