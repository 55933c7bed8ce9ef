//! The examples of the CommonMark and GFM specifications.

use pulldown_cmark::{Event, Parser};
use serde::Deserialize;

use crate::html::{render, unescape};

#[derive(Deserialize)]
pub struct Example {
    number: u32,
    pub markdown: String,
    html: String,
}

pub fn commonmark() -> Vec<Example> {
    serde_json::from_str(include_str!("examples/commonmark.json")).unwrap()
}

pub fn gfm() -> Vec<Example> {
    serde_json::from_str(include_str!("examples/gfm.json")).unwrap()
}

#[derive(Debug, Default, PartialEq)]
struct Tally {
    identical: usize,
    /// These have inline HTML, which is text to us.
    identical_but_for_escaping: usize,
}

/// An exception has to differ, so that the list cannot go stale.
fn compare(examples: &[Example], exceptions: &[(u32, &str)]) -> Tally {
    let mut tally = Tally::default();
    let mut wrong = Vec::new();
    for Example { number, markdown, html } in examples {
        let ours = render(markdown);
        let has_inline_html = Parser::new(markdown).any(|event| matches!(event, Event::InlineHtml(_)));
        match exceptions.iter().find(|(excepted, _)| excepted == number) {
            Some((_, reason)) => assert_ne!(unescape(&ours), unescape(html), "{number} no longer differs: {reason}"),
            None if ours == *html => tally.identical += 1,
            None if has_inline_html && unescape(&ours) == unescape(html) => tally.identical_but_for_escaping += 1,
            None => wrong.push(format!("{number}: {markdown:?}\n  spec {html:?}\n  ours {ours:?}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    tally
}

#[test]
fn commonmark_examples_render_as_specified() {
    let exceptions = [
        (602, "GFM links the bare address in a failed autolink"),
        (606, "GFM links the bare mail address in a failed autolink"),
        (608, "GFM links the bare address between spaced angle brackets"),
        (611, "GFM links a bare address"),
        (612, "GFM links a bare mail address"),
    ];
    assert_eq!(compare(&commonmark(), &exceptions), Tally { identical: 620, identical_but_for_escaping: 27 });
}

#[test]
fn gfm_extension_examples_render_as_specified() {
    assert_eq!(compare(&gfm(), &[]), Tally { identical: 27, identical_but_for_escaping: 1 });
}
