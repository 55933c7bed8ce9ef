//! Paths within a workspace: names joined by `/`. The empty path is the workspace itself.

use crate::text::Text;

/// Where deleted files go.
pub const TRASH: &str = ".trash";
/// Left out of the tree and of quick open, at any depth.
pub const HIDDEN: [&str; 2] = [".git", "node_modules"];
const NAME_BYTES: usize = 255;

pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// With a visible sign for each character that would break a line, hide, or turn the rest of the name around.
pub fn legible(name: &str) -> String {
    let sign = |c: char| match c {
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    name.chars().map(sign).collect()
}

/// The folders that hold it, from the outermost, without the workspace itself.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').filter_map(|(at, _)| path.get(..at))
}

/// Whether it is `folder` or lies below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Where `path` is once `from` has become `to`, if that moves it.
pub fn moved(path: &str, from: &str, to: &str) -> Option<String> {
    path.strip_prefix(from).filter(|_| is_within(path, from)).map(|rest| [to, rest].concat())
}

/// Whether it names something below the workspace, as far as its text can tell.
pub fn is_inside(path: &str) -> bool {
    path.split('/').all(|name| !matches!(name, "" | "." | "..") && !name.contains('\0'))
}

/// Why nothing should be given this path, if so.
pub fn objection(path: &str) -> Option<Text> {
    let any = |is_wrong: fn(&str) -> bool| path.split('/').any(is_wrong);
    match () {
        () if name(path).trim().is_empty() => Some(Text::FilesNameMissing),
        () if !is_inside(path) => Some(Text::FilesOutside),
        // The gateway reads it as a slash, and would open another file.
        () if path.contains('\\') => Some(Text::FilesNameBackslash),
        () if any(|name| name.len() > NAME_BYTES) => Some(Text::FilesNameTooLong),
        () if any(|name| HIDDEN.contains(&name)) => Some(Text::FilesNameHidden),
        () => None,
    }
}
