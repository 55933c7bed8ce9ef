//! Finds secrets in text, by the name before them or by their shape.

use std::ops::Range;

/// How the name of a secret ends, without case and separators.
const NAMES: [&str; 16] = [
    "accesskey",
    "apikey",
    "authorization",
    "cookie",
    "credential",
    "credentials",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "secret",
    "secretkey",
    "secrets",
    "setupcode",
    "signature",
    "token",
];
/// Endings that mean a secret only in the name of a variable: `sessionKey` is none.
const VARIABLES: [&str; 4] = ["_AUTH", "_KEY", "_PASS", "_PWD"];
/// How the keys of well-known services start.
const PREFIXES: [&str; 20] = [
    "AIza",
    "AKIA",
    "ASIA",
    "gho_",
    "ghp_",
    "ghs_",
    "ghu_",
    "github_pat_",
    "glpat-",
    "gsk_",
    "hf_",
    "npm_",
    "pplx-",
    "rk_live_",
    "sk-",
    "sk_",
    "whsec_",
    "xai-",
    "xapp-",
    "xox",
];
const SHORTEST_PREFIXED: usize = 16;
/// From this length, a mix of letters and digits is taken for a key. OpenClaw's own tokens have 48.
const SHORTEST_RANDOM: usize = 32;
const SHORTEST_LABELLED: usize = 12;
const QUOTES: [&str; 5] = ["\\\"", "\"", "'", "`", "“"];

pub(super) fn is_secret_name(name: &str) -> bool {
    let letters = || name.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
    NAMES.iter().any(|ending| letters().take(ending.len()).eq(ending.bytes().rev()))
        || VARIABLES.iter().any(|ending| name.ends_with(ending))
}

/// As in `--token`, which a secret follows.
pub(super) fn is_secret_option(word: &str) -> bool {
    word.starts_with('-') && word.chars().all(is_in_word) && is_secret_name(word)
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// Where the first secret is.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    let mut rest = text;
    loop {
        let (word, after) = split(rest.trim_start_matches(|letter| !is_in_word(letter)), |letter| !is_in_word(letter));
        if word.is_empty() {
            return None;
        }
        let end = text.len() - after.len();
        if let Some(more) = shaped(word, after) {
            return Some(end - word.len()..end + more);
        }
        if let Some(value) = introduced(word, after).filter(|value| !value.is_empty()) {
            return Some(end + value.start..end + value.end);
        }
        rest = after;
    }
}

/// If `word` starts a secret, how much of what follows belongs to it.
fn shaped(word: &str, after: &str) -> Option<usize> {
    const KEY_END: &str = "KEY-----";
    if word.ends_with("-----BEGIN") && after.get(..40).unwrap_or(after).contains("PRIVATE KEY") {
        let end = after.find("-----END").and_then(|end| Some(end + after.get(end..)?.find(KEY_END)? + KEY_END.len()));
        return Some(end.unwrap_or(after.len()));
    }
    if word.len() < SHORTEST_PREFIXED {
        return None;
    }
    if word.starts_with("eyJ") {
        return Some(split(after, |letter| !is_in_word(letter) && letter != '.').0.len());
    }
    let has = |part: &str, class: fn(&u8) -> bool| part.bytes().any(|byte| class(&byte));
    let is_random =
        |part: &str, least| part.len() >= least && has(part, u8::is_ascii_digit) && has(part, u8::is_ascii_alphabetic);
    let parts = || word.split(['-', '_']);
    let is_prefixed = PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        && (has(word, u8::is_ascii_digit) || has(word, u8::is_ascii_uppercase));
    let is_mixed = has(word, u8::is_ascii_uppercase) && has(word, u8::is_ascii_lowercase);
    let is_secret = is_prefixed
        || (is_mixed && is_random(word, SHORTEST_RANDOM))
        || parts().any(|part| is_random(part, SHORTEST_RANDOM))
        || parts().skip_while(|part| !is_secret_name(part)).any(|part| is_random(part, SHORTEST_LABELLED));
    is_secret.then_some(0)
}

/// The secret within `after` that `word` announces.
fn introduced(word: &str, after: &str) -> Option<Range<usize>> {
    if let Some(address) = after.strip_prefix("://") {
        let host = split(address, |letter| letter.is_whitespace() || "/\"'".contains(letter)).0;
        let (user, _) = host.rsplit_once('@')?;
        return Some(3 + user.find(':').map_or(0, |colon| colon + 1)..3 + user.len());
    }
    let spaced = || after.strip_prefix(' ').filter(|rest| !rest.starts_with('-')).map(|rest| value(after, rest, false));
    if matches!(word, "-u" | "--user") {
        let login = spaced()?;
        return Some(login.start + after.get(login.clone())?.find(':')? + 1..login.end);
    }
    if word.eq_ignore_ascii_case("bearer") {
        return spaced().filter(|token| token.len() >= 8);
    }
    if !is_secret_name(word) {
        return None;
    }
    let assigned = after.trim_start_matches(['\\', '"', '\'', '*', '`', ']', ' ', '\t']).strip_prefix([':', '=', '：']);
    let is_header = ["authorization", "cookie"].iter().any(|header| word.to_ascii_lowercase().ends_with(header));
    match assigned {
        Some(rest) => Some(value(after, rest.trim_start_matches(['=', '>', '*', ' ', '\t']), is_header)),
        None => spaced().filter(|_| word.starts_with('-')),
    }
}

/// Where in `whole` the value is that `rest`, its tail, starts with.
fn value(whole: &str, rest: &str, has_spaces: bool) -> Range<usize> {
    let quoted = QUOTES.iter().find_map(|quote| Some((*quote, rest.strip_prefix(quote)?)));
    let (rest, length) = match quoted {
        Some((quote, inner)) => {
            let is_unescaped = |at: &usize| !inner.get(..*at).is_some_and(|before| before.ends_with('\\'));
            let close =
                inner.match_indices(if quote == "“" { "”" } else { quote }).map(|(at, _)| at).find(is_unescaped);
            (inner, close.unwrap_or(inner.len()))
        }
        None if has_spaces => (rest, split(rest, |letter| "\n'\"".contains(letter)).0.len()),
        None => (rest, split(rest, char::is_whitespace).0.trim_end_matches(['"', '\'', '`']).len()),
    };
    let start = whole.len() - rest.len();
    start..start + length
}

fn split(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    text.find(ends).and_then(|at| text.split_at_checked(at)).unwrap_or((text, ""))
}
