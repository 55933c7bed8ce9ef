//! Forgiving reads of JSON: a field that is missing or of another type is simply absent.

use serde_json::Value;

/// The largest whole number that JavaScript counts exactly. Sums of a few cannot overflow.
const LARGEST_COUNT: u64 = 1 << 53;

pub(crate) trait Fields {
    fn field(&self, name: &str) -> &Value;

    /// A string that is not empty.
    fn text(&self, name: &str) -> Option<&str> {
        self.field(name).as_str().filter(|text| !text.is_empty())
    }

    fn read<'a, T: From<&'a str>>(&'a self, name: &str) -> Option<T> {
        self.text(name).map(T::from)
    }

    fn count(&self, name: &str) -> Option<u64> {
        self.field(name).as_f64().map(|number| (number as u64).min(LARGEST_COUNT))
    }

    fn flag(&self, name: &str) -> bool {
        self.field(name).as_bool().unwrap_or(false)
    }

    fn list(&self, name: &str) -> &[Value] {
        self.field(name).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Fields for Value {
    fn field(&self, name: &str) -> &Value {
        self.get(name).unwrap_or(&Value::Null)
    }
}

/// Parses JSON as JavaScript writes it. Text cut in the middle of an emoji ends in half a
/// surrogate pair, which is no UTF-8; it becomes U+FFFD and does not cost the whole frame.
pub(crate) fn parse(json: &str) -> Option<Value> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&mend_surrogates(json))).ok()
}

fn mend_surrogates(json: &str) -> String {
    let unit = |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some((plain, escape)) = rest.find('\\').and_then(|at| rest.split_at_checked(at)) {
        let (length, lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (2, false),
        };
        let Some((escape, after)) = escape.split_at_checked(length) else { break };
        mended.push_str(plain);
        mended.push_str(if lone { "\u{FFFD}" } else { escape });
        rest = after;
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn half_an_emoji_spoils_one_character() {
        let value = parse(r#""\ud83e\udd9e \\ud83e \udd9e cut \ud83e""#).unwrap();
        assert_eq!(value, "🦞 \\ud83e \u{FFFD} cut \u{FFFD}");
    }
}
