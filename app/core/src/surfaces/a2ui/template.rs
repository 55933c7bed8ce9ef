//! The text of `formatString`, such as `Due ${formatDate(value: ${/due}, format: 'MMM d')}`.

use serde_json::{Map, Value, json};

const DEEPEST: usize = 8;

/// Its pieces, as values to evaluate. From a malformed expression on, it is plain text.
pub(super) fn pieces(template: &str) -> Vec<Value> {
    let (mut pieces, mut rest) = (Vec::new(), template);
    while let Some((before, after)) = rest.split_once("${") {
        if let Some(before) = before.strip_suffix('\\') {
            pieces.push(format!("{before}${{").into());
            rest = after;
        } else if let Some((value, after)) = braced(after, 0) {
            pieces.extend([before.into(), value]);
            rest = after;
        } else {
            break;
        }
    }
    pieces.push(rest.into());
    pieces
}

fn braced(text: &str, depth: usize) -> Option<(Value, &str)> {
    let (value, rest) = expression(text, depth + 1)?;
    Some((value, rest.trim_start().strip_prefix('}')?))
}

fn expression(text: &str, depth: usize) -> Option<(Value, &str)> {
    let text = Some(text.trim_start()).filter(|_| depth <= DEEPEST)?;
    if let Some(inner) = text.strip_prefix("${") {
        return braced(inner, depth);
    }
    if let Some((quote, rest)) = ['\'', '"'].into_iter().find_map(|quote| Some((quote, text.strip_prefix(quote)?))) {
        return rest.split_once(quote).map(|(words, rest)| (words.into(), rest));
    }
    let (word, rest) = text.split_at_checked(text.find(|c: char| c.is_whitespace() || "(){},:".contains(c))?)?;
    let Some(mut rest) = rest.trim_start().strip_prefix('(') else {
        return Some((serde_json::from_str(word).unwrap_or_else(|_| json!({ "path": word })), rest));
    };
    let mut args = Map::new();
    loop {
        rest = rest.trim_start_matches([' ', ',']);
        if let Some(after) = rest.strip_prefix(')') {
            return Some((json!({ "call": word, "args": args }), after));
        }
        let (name, after) = rest.split_once(':')?;
        let (value, after) = expression(after, depth + 1)?;
        args.insert(name.trim().into(), value);
        rest = after;
    }
}
