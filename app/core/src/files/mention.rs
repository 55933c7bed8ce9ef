//! Text in a chat that may name a file of the workspace. Only `is_likely` is in the first load.

use super::{
    path,
    tree::{Page, Tree},
};
use percent_encoding::percent_decode_str;

const LONGEST: usize = 400;

/// Whether a span of code is worth looking up.
pub fn is_likely(code: &str) -> bool {
    let is_code = |byte: u8| matches!(byte, b'(' | b'=' | b';' | b'|' | b'<' | b'*');
    code.len() <= LONGEST && code.bytes().any(|byte| matches!(byte, b'.' | b'/')) && !code.bytes().any(is_code)
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Lookup {
    /// The file that it names, from the workspace.
    pub file: Option<String>,
    /// What that answer rests on, or waits for.
    pub pages: Vec<Page>,
}

/// Whether the workspace's own path is needed to make sense of it.
pub fn is_whole(written: &str) -> bool {
    written.starts_with(['/', '~']) || written.starts_with("file://")
}

/// A relative path starts from the folder `base`. It may be escaped as in a link, and end in a line number.
pub fn look_up(tree: &Tree, base: &str, written: &str) -> Lookup {
    let mut lookup = Lookup::default();
    let decoded = percent_decode_str(written).decode_utf8_lossy();
    let mut forms = vec![without_line(&decoded), written];
    forms.dedup();
    for path in forms.into_iter().filter_map(|form| resolve(tree.root.as_deref(), base, form)) {
        if is_file(tree, &path, &mut lookup.pages) {
            lookup.file = Some(path);
            break;
        }
    }
    lookup
}

/// Only folders that are known to exist are asked for. The later pages of a large one are taken on trust.
fn is_file(tree: &Tree, path: &str, pages: &mut Vec<Page>) -> bool {
    for step in path::ancestors(path).chain([path]) {
        pages.push(Page::first(path::parent(step)));
        match tree.entry(step) {
            Some(entry) if entry.bytes.is_some() == (step == path) => {}
            None if !path::parent(step).is_empty() => return tree.is_partial(path::parent(step)),
            _ => return false,
        }
    }
    true
}

/// As in `a.rs:12`, `a.rs:12:3`, `a.rs:12-20` and `a.md#top`.
fn without_line(written: &str) -> &str {
    let plain = written.split_once('#').map_or(written, |(plain, _)| plain);
    let name = plain.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '-');
    let line = plain.strip_prefix(name).and_then(|tail| tail.find(':'));
    line.and_then(|at| plain.get(..name.len() + at)).unwrap_or(plain)
}

fn resolve(root: Option<&str>, base: &str, written: &str) -> Option<String> {
    let written = written.strip_prefix("file://").unwrap_or(written);
    let below_root = |whole: &str| Some(whole.strip_prefix(root?)?.strip_prefix('/')?.to_owned());
    let relative = match written.strip_prefix("~/") {
        // The home is not known, but it is one of the folders around the workspace.
        Some(rest) => path::ancestors(root?).find_map(|home| below_root(&format!("{home}/{rest}")))?,
        None if written.starts_with('/') => below_root(written)?,
        None => path::join(base, written),
    };
    let mut names = Vec::new();
    for name in relative.split('/') {
        match name {
            "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    Some(names.join("/")).filter(|path| path::objection(path).is_none())
}
