//! What streaming costs: the bytes that are parsed, and the nodes that a view has to draw again.

use std::rc::Rc;

use ganglion_core::markdown::{Block, Document};

const DELTA: usize = 7;

fn numbered(part: impl Fn(usize) -> String) -> String {
    (0..300).map(part).collect()
}

/// Streams `text`, and checks that no delta has more than `limit` bytes parsed.
#[track_caller]
fn assert_each_delta_parses_at_most(limit: usize, text: &str) {
    assert!(text.len() > 10 * limit);
    let mut document = Document::default();
    for end in (0..text.len()).step_by(DELTA).chain([text.len()]) {
        let before = document.bytes_parsed();
        document.set_text(&text[..end]);
        let parsed = document.bytes_parsed() - before;
        assert!(parsed <= limit, "{parsed} bytes were parsed at offset {end}");
    }
    assert!(document.bytes_parsed() >= text.len());
    assert_eq!(document, Document::parse(text));
}

#[test]
fn a_long_reply_parses_only_its_tail() {
    let section = |n| format!("## Step {n}\n\nSome **text**.\n\n- one\n- two\n\n```sh\nls\n```\n\n> A note.\n\n");
    assert_each_delta_parses_at_most(60, &numbered(section));
    assert_each_delta_parses_at_most(60, &numbered(section).replace('\n', "\r\n"));
}

#[test]
fn a_reply_without_blank_lines_parses_only_its_tail() {
    assert_each_delta_parses_at_most(60, &numbered(|n| format!("## Step {n}\nSome text.\n")));
}

#[test]
fn a_long_list_parses_only_its_last_items() {
    assert_each_delta_parses_at_most(80, &numbered(|n| format!("- item {n}\n")));
    assert_each_delta_parses_at_most(120, &numbered(|n| format!("{n}. item\n\n     - detail\n\n")));
}

#[test]
fn a_long_table_parses_only_its_head_and_last_rows() {
    assert_each_delta_parses_at_most(
        80,
        &format!("Sizes:\n| a | b |\n|-|-|\n{}", numbered(|n| format!("| {n} | x |\n"))),
    );
}

#[test]
fn a_long_code_block_parses_only_its_last_lines() {
    assert_each_delta_parses_at_most(80, &format!("```rust\n{}```\n", numbered(|n| format!("let x = {n};\n\n"))));
}

#[test]
fn a_definition_parses_only_the_blocks_that_mention_it() {
    let claims = numbered(|n| format!("A claim [{n}].\n\n"));
    let definitions = numbered(|n| format!("[{n}]: https://example.com/{n}\n"));
    assert_each_delta_parses_at_most(120, &format!("{claims}{definitions}"));
    assert_each_delta_parses_at_most(120, &format!("{definitions}\n{claims}"));
}

#[test]
fn a_text_parsed_whole_is_extended_from_its_tail() {
    let text = numbered(|n| format!("Paragraph {n}.\n\n"));
    let mut document = Document::parse(&text);
    document.set_text(&text);
    assert_eq!(document.bytes_parsed(), text.len());
    document.set_text(&format!("{text}More."));
    assert_eq!(document.bytes_parsed() - text.len(), "Paragraph 299.\n\nMore.".len());
}

/// The blocks before and after a change of text.
fn change(old: &str, new: &str) -> [Vec<Rc<Block>>; 2] {
    let mut document = Document::parse(old);
    let before = document.blocks().to_vec();
    document.set_text(new);
    [before, document.blocks().to_vec()]
}

/// For each new node, whether it is one of the old ones.
fn kept<T>(old: &[Rc<T>], new: &[Rc<T>]) -> Vec<bool> {
    new.iter().map(|node| old.iter().any(|old| Rc::ptr_eq(old, node))).collect()
}

#[test]
fn an_extension_renews_only_the_block_it_changes() {
    let [old, new] = change("# Title\n\none\n\ntw", "# Title\n\none\n\ntwo\n\nthree");
    assert_eq!(kept(&old, &new), [true, true, false, false]);
}

#[test]
fn a_late_definition_renews_only_the_block_that_mentions_it() {
    let [old, new] = change("[a]\n\n[b]\n\nend\n\n", "[a]\n\n[b]\n\nend\n\n[B]: https://example.com");
    assert_eq!(kept(&old, &new), [true, false, true]);
}

#[test]
fn a_replacement_keeps_unchanged_blocks_that_have_moved() {
    let [old, new] = change("one\n\ntwo\n\nthree\n\nfour\n\nfive", "new\n\none\n\n2\n\nthree\n\nfive\n\nsix");
    assert_eq!(kept(&old, &new), [false, true, false, true, true, false]);

    let [old, new] = change(&(numbered(|n| format!("{n}\n\n")) + "end"), "start\n\nend");
    assert_eq!(kept(&old, &new), [false, true]);
}

#[test]
fn a_growing_list_keeps_its_items_at_every_level() {
    let [old, new] = change("- a\n- b\n  - c\n  - d", "- a\n- b\n  - c\n  - dd");
    let (Block::List(old), Block::List(new)) = (&*old[0], &*new[0]) else { panic!("no list") };
    assert_eq!(kept(&old.items, &new.items), [true, false]);
    let (old, new) = (&old.items[1].blocks, &new.items[1].blocks);
    assert_eq!(kept(old, new), [true, false]);
    let (Block::List(old), Block::List(new)) = (&*old[1], &*new[1]) else { panic!("no inner list") };
    assert_eq!(kept(&old.items, &new.items), [true, false]);
}

#[test]
fn a_growing_table_keeps_its_rows() {
    let [old, new] = change("|a|\n|-|\n|1|\n|2|\n|3", "|a|\n|-|\n|1|\n|2|\n|33|");
    let (Block::Table(old), Block::Table(new)) = (&*old[0], &*new[0]) else { panic!("no table") };
    assert_eq!(kept(&old.rows, &new.rows), [true, true, false]);
}

#[test]
fn a_growing_quote_keeps_its_blocks() {
    let [old, new] = change("> one\n>\n> tw", "> one\n>\n> two");
    let (Block::Quote(old), Block::Quote(new)) = (&*old[0], &*new[0]) else { panic!("no quote") };
    assert_eq!(kept(old, new), [true, false]);
}
