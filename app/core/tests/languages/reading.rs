//! Reads the catalog from its source, since the app holds no list of its messages, and the languages' files.

use serde_json::json;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    pub english: String,
    /// Empty for most.
    pub sense: String,
}

pub struct Entry {
    pub of: Message,
    pub translation: String,
}

pub type Catalog = BTreeMap<String, Message>;
pub type Language = BTreeMap<String, Entry>;

impl Message {
    /// As a line of a language's file.
    pub fn line(&self, key: &str, translation: &str) -> String {
        let sense = if self.sense.is_empty() { String::new() } else { format!(", {}", json!(self.sense)) };
        format!("  {}: [{}, {}{sense}],", json!(key), json!(self.english), json!(translation))
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn catalog() -> Catalog {
    let mut catalog = Catalog::new();
    for (name, source) in files_in("app/core/src/text") {
        let lines = source.lines().skip_while(|line| *line != "catalog! {").skip(1).take_while(|line| *line != "}");
        for line in lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let (key, message) =
                read(line).unwrap_or_else(|| panic!("In {name}.rs, write this as Key = \"…\", on one line: {line}"));
            catalog.insert(key, message);
        }
    }
    catalog
}

fn read(line: &str) -> Option<(String, Message)> {
    let (key, rest) = line.strip_suffix(',')?.split_once(" = ")?;
    let (literal, sense) = rest.split_at(rest.rfind('"')? + 1);
    let message = Message { english: serde_json::from_str(literal).ok()?, sense: sense.replace(" as ", "") };
    Some((key.into(), message))
}

/// By their tags.
pub fn languages() -> BTreeMap<String, Language> {
    files_in("static/languages").map(|(tag, json)| (tag.clone(), language(&tag, &json))).collect()
}

pub fn language(tag: &str, json: &str) -> Language {
    let entries: BTreeMap<String, Vec<String>> =
        serde_json::from_str(json).unwrap_or_else(|fault| panic!("{tag}.json: {fault}"));
    let entry = |(key, parts): (String, Vec<String>)| {
        let [english, translation, sense @ ..] = &parts[..] else {
            panic!("{tag}.json: {key} needs its English and a translation")
        };
        (
            key,
            Entry { of: Message { english: english.clone(), sense: sense.concat() }, translation: translation.clone() },
        )
    };
    entries.into_iter().map(entry).collect()
}

/// Each file's name without its extension, and its text.
fn files_in(folder: &str) -> impl Iterator<Item = (String, String)> {
    let paths = fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_string_lossy().into(), fs::read_to_string(&path).unwrap()))
}
