//! CSV's syntax: rows of cells, in and out.

use crate::{
    board::transfer::{
        dates,
        reading::{at, cell},
    },
    text::Text,
};

pub(super) struct Row {
    /// Where it starts in the file.
    pub line: usize,
    pub cells: Vec<String>,
}

pub(super) struct Rows<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1 }
    }

    /// `None` if a quote is left open.
    fn cell(&mut self) -> Option<String> {
        let ends = |c: char| c == self.separator || c == '\n' || c == '\r';
        if let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let (text, after) = unquote(inside)?;
            let after = after.trim_start_matches(' ');
            let breaks = text.matches('\n').count() + text.matches('\r').count() - text.matches("\r\n").count();
            if after.chars().next().is_none_or(ends) {
                (self.rest, self.line) = (after, self.line + breaks);
                return Some(text);
            }
            // Within a line the quotes are part of the text. Beyond it, some later cell's quote was taken for the end.
            if breaks > 0 {
                return None;
            }
        }
        let (text, after) = self.rest.split_at_checked(self.rest.find(ends).unwrap_or(self.rest.len()))?;
        self.rest = after;
        Some(text.into())
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.chars().next()?;
        let mut row = Row { line: self.line, cells: vec![] };
        loop {
            let Some(text) = self.cell() else {
                self.rest = "";
                let place = cell(self.line, &(row.cells.len() + 1).to_string());
                return Some(Err(at(&place, Text::ImportOpenQuote.get())));
            };
            row.cells.push(text);
            let Some(rest) = self.rest.strip_prefix(self.separator) else { break };
            self.rest = rest;
        }
        let rest = self.rest.trim_start_matches('\r').strip_prefix('\n').or(self.rest.strip_prefix('\r'));
        (self.rest, self.line) = (rest.unwrap_or_default(), self.line + 1);
        Some(Ok(row))
    }
}

fn unquote(mut rest: &str) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        text += part;
        let Some(after) = after.strip_prefix('"') else { return Some((text, after)) };
        text.push('"');
        rest = after;
    }
}

pub(super) fn write_row(file: &mut String, cells: &[String], separator: char) {
    for (index, cell) in cells.iter().enumerate() {
        file.extend((index > 0).then_some(separator));
        // Any separator, since a spreadsheet that splits at another must not find a formula after it.
        if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
            file.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            file.push_str(cell);
        }
    }
    file.push_str("\r\n");
}

/// Puts an apostrophe before text that a spreadsheet would take for something else.
pub(super) fn guard(text: &str) -> String {
    if is_at_risk(text) { ["'", text].concat() } else { text.into() }
}

pub(super) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_at_risk(rest)).unwrap_or(text)
}

/// Apostrophes are looked past, so that text which starts with one of its own comes back with it.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let start = text.trim_start();
    let formula = text.starts_with(['\t', '\r']) || start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if formula || start.len() > 64 {
        return formula;
    }
    let lower = start.trim_end().to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    let is_numeric = |word: &str| {
        matches!(word, "" | "e" | "a" | "p" | "am" | "pm" | "t" | "z" | "年" | "月" | "日")
            || dates::month(word).is_some()
    };
    matches!(lower.as_str(), "true" | "false" | "wahr" | "falsch" | "vrai" | "faux" | "verdadero" | "falso")
        || lower.starts_with('#') && !lower.contains(' ')
        || lower.contains(char::is_numeric) && words.all(is_numeric)
}
