//! However a text arrives, the document is at every step what that text gives when parsed whole.

use fastrand::Rng;
use ganglion_core::markdown::Document;

use crate::spec;

#[rustfmt::skip]
const LINE_STARTS: &[&str] = &[
    "", "", "", "", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "- ", "- ", "-", "* ", "+ ", "1. ", "2. ",
    "7) ", "- [ ] ", "- [x] ", "# ",
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", "", "", "", "word", "two words", " ", "  ", "\\", "#", "-", "--", "---", "===", "***", "*", "**", "_", "~~", "`",
    "```", "```rust", "~~~", "|", "| a | b |", "|---|:-:|", "a | b", "- | -", "| a |\n|-|", "[a]", "[A][]", "[b][a]",
    "![b]", "[", "]", "[ß]", "[SS]: /folded", "[a]: /one", "[a]: /two 'title'", "[b]:", "[b]: /three", "[c]: /four",
    "\"", "'", "(", ")", "[x](/y)", "<div>", "</div>", "<!--", "-->", "<pre>", "</pre>", "<br>", "<b>", "&amp;",
    "https://example.com/_a_", "www.", "a@b.co", "**「注意」**", "です", "🦞", "\0", "\u{b}", "\u{c}", "\u{a0}",
];

/// Each is repeated, to make the long blocks inside which the parser carries on.
#[rustfmt::skip]
const RUNS: &[&str] = &[
    "- item [a]\n", "- item\n\n", "1. item\n   - inner\n", "-     code\n", "- # title\n\n", "| [a] | [b] |\n", "code\n",
    "> quote\n", "\n",
];

#[rustfmt::skip]
const MATH: &[&str] = &[
    "$$", "$$", "$$", "\\[", "\\]", "$", "$x_1$", "\\(a*b\\)", "$$ a = b", "c$$", "\\\\", "\u{FDD1}", "&#xFDD2;$",
];

/// `MARKDOWN_SEEDS=100000` searches further than is worth waiting for on every run.
fn seeds() -> impl Iterator<Item = Rng> {
    let count = std::env::var("MARKDOWN_SEEDS").map_or(600, |count| count.parse().unwrap());
    (0..count).map(Rng::with_seed)
}

fn examples() -> Vec<String> {
    spec::commonmark().into_iter().chain(spec::gfm()).map(|example| example.markdown).collect()
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn soup(rng: &mut Rng) -> String {
    let mut text = String::new();
    let fragments = if rng.bool() { FRAGMENTS.to_vec() } else { [FRAGMENTS, MATH, MATH, MATH].concat() };
    for _ in 0..rng.usize(1..14) {
        if rng.u8(..5) == 0 {
            text += &pick(rng, RUNS).repeat(rng.usize(1..5));
        } else {
            (0..rng.usize(..3)).for_each(|_| text += pick(rng, LINE_STARTS));
            (0..rng.usize(..3)).for_each(|_| text += pick(rng, &fragments));
            text += "\n";
        }
    }
    text.replace('\n', pick(rng, &["\n", "\n", "\n", "\r\n", "\r"]))
}

/// Feeds `text` from `from` on, in pieces of up to `longest` bytes.
fn feed(document: &mut Document, text: &str, from: usize, longest: usize, rng: &mut Rng) {
    let mut end = from;
    while end < text.len() {
        end = (end + rng.usize(1..=longest)).min(text.len());
        if let Some(so_far) = text.get(..end) {
            document.set_text(so_far);
            assert_eq!(document.blocks(), Document::parse(so_far).blocks(), "after {so_far:?}");
        }
    }
}

fn feed_anew(text: &str, rng: &mut Rng) {
    let longest = [1, 5, 20, 60][rng.usize(..4)];
    feed(&mut Document::default(), text, 0, longest, rng);
}

#[test]
fn spec_examples_fed_letter_by_letter_equal_the_whole_parse() {
    for example in examples() {
        for text in [example.replace('\n', "\r\n"), example] {
            feed(&mut Document::default(), &text, 0, 1, &mut Rng::with_seed(0));
        }
    }
}

#[test]
fn joined_spec_examples_fed_in_pieces_equal_the_whole_parse() {
    let examples = examples();
    for mut rng in seeds() {
        let parts: Vec<_> = (0..rng.usize(2..6)).map(|_| examples[rng.usize(..examples.len())].as_str()).collect();
        feed_anew(&parts.join(pick(&mut rng, &["", "\n"])), &mut rng);
    }
}

#[test]
fn soup_fed_in_pieces_equals_the_whole_parse() {
    for mut rng in seeds() {
        feed_anew(&soup(&mut rng), &mut rng);
    }
}

#[test]
fn soup_with_replacements_equals_the_whole_parse() {
    for mut rng in seeds() {
        let mut document = Document::default();
        for _ in 0..3 {
            let kept: String = document.text().chars().take(rng.usize(..=document.text().len())).collect();
            feed(&mut document, &(kept.clone() + &soup(&mut rng)), kept.len(), 30, &mut rng);
        }
        document.set_text("");
        assert_eq!(document.blocks(), []);
    }
}

#[test]
fn line_endings_make_no_difference() {
    for example in examples() {
        for ending in ["\r\n", "\r"] {
            assert_eq!(Document::parse(&example.replace('\n', ending)), Document::parse(&example));
        }
    }
}
