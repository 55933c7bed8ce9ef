//! Repairs the slips that models make in JSON: a trailing comma, a bare word such as `NaN`, a brace too few or too many.

const STRUCTURE: [char; 7] = ['{', '}', '[', ']', ',', ':', '"'];

pub(super) fn mend(json: &str) -> String {
    let mut mended = String::with_capacity(json.len());
    let mut braces = 0_usize;
    let mut rest = json.trim();
    while let Some((token, after)) = next_token(rest) {
        rest = after.trim_start();
        match token {
            "," if rest.is_empty() || rest.starts_with(['}', ']']) => {}
            "}" if braces == 0 => {}
            "{" | "}" => {
                braces = if token == "{" { braces + 1 } else { braces - 1 };
                mended.push_str(token);
            }
            _ if token == "null" || token.starts_with(STRUCTURE) => mended.push_str(token),
            // Numbers too, which are read from strings as well: JSON has no `.5`, `+3` or `1e999`.
            _ => mended.push_str(&serde_json::Value::from(token.trim_matches('\'')).to_string()),
        }
    }
    mended + &"}".repeat(braces)
}

fn next_token(text: &str) -> Option<(&str, &str)> {
    let first = text.chars().next()?;
    let length = if first == '"' {
        let mut escaped = false;
        let closes = |byte| {
            let closes = !escaped && byte == b'"';
            escaped = !escaped && byte == b'\\';
            closes
        };
        text.bytes().skip(1).position(closes).map(|at| at + 2)
    } else if STRUCTURE.contains(&first) {
        Some(1)
    } else {
        text.find(STRUCTURE)
    };
    text.split_at_checked(length.unwrap_or(text.len())).map(|(token, after)| (token.trim_end(), after))
}
