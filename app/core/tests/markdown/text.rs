//! Text as agents really write it.

use ganglion_core::markdown::{Block, Direction, Document};

use crate::html::{render, render_line};

#[test]
fn emphasis_needs_no_spaces_in_cjk_text() {
    for (text, html) in [
        ("**「注意」**です", "<strong>「注意」</strong>です"),
        ("これは**「注意」**です", "これは<strong>「注意」</strong>です"),
        ("**注意：**请先备份", "<strong>注意：</strong>请先备份"),
        ("**注意：**Node 24", "<strong>注意：</strong>Node 24"),
        ("运行**`ls`**命令", "运行<strong><code>ls</code></strong>命令"),
        ("**스크립트(script)**는", "<strong>스크립트(script)</strong>는"),
        ("这是*“引用”*和~~（旧）~~的", "这是<em>“引用”</em>和<del>（旧）</del>的"),
    ] {
        assert_eq!(render_line(text), html);
    }
}

#[test]
fn cjk_stars_that_are_no_emphasis_stay_as_written() {
    assert_eq!(render_line("`注*「a」*意`"), "<code>注*「a」*意</code>");
    assert_eq!(render_line(r"\*「注意」\*です"), "*「注意」*です");
    assert_eq!(render_line("「注意」**です"), "「注意」**です");
    assert_eq!(render("```\n注*「a」\n```"), "<pre><code>注*「a」\n</code></pre>\n");
    assert_eq!(render_line("![注*「](/a '注*「')"), r#"<img src="/a" alt="注*「" title="注*「" />"#);
}

#[test]
fn prices_and_approximations_are_plain() {
    for text in ["It costs $5 or $10", "From ~5 to ~10 minutes", "Copy ~/a to ~/b"] {
        assert_eq!(render_line(text), text);
    }
}

#[test]
fn br_breaks_a_line_in_a_table_cell() {
    assert!(
        render("|a|\n|-|\n|one<br>two<BR/>three<br />four|")
            .contains("<td>one<br />\ntwo<br />\nthree<br />\nfour</td>")
    );
}

#[test]
fn br_at_the_end_of_a_line_is_one_break() {
    assert_eq!(render_line("one<br>\ntwo"), "one<br />\ntwo");
}

#[test]
fn br_on_its_own_line_leaves_the_markdown_below_it_alone() {
    assert_eq!(render_line("<br>\n**bold**"), "<br />\n<strong>bold</strong>");
}

#[test]
fn code_keeps_a_br_and_the_spaces_after_it() {
    assert_eq!(render("```\n<br>  \n```"), "<pre><code>&lt;br&gt;  \n</code></pre>\n");
}

#[test]
fn other_html_is_text() {
    assert_eq!(
        render_line("a <b onclick=x>Vec<T></b> <br x>"),
        "a &lt;b onclick=x&gt;Vec&lt;T&gt;&lt;/b&gt; &lt;br x&gt;"
    );
    let script = "<script>\nalert(1)\n</script>";
    assert_eq!(*Document::parse(script).blocks()[0], Block::RawHtml(script.into()));
}

#[test]
fn tasks_have_their_state_in_tight_and_loose_lists() {
    for text in ["- [x] a\n- [ ] b\n- c", "- [x] a\n\n- [ ] b\n\n- c", "- [x]\n- [ ] b\n  ---\n- c"] {
        let document = Document::parse(text);
        let Block::List(list) = &*document.blocks()[0] else { panic!("no list") };
        assert_eq!(list.items.iter().map(|item| item.checked).collect::<Vec<_>>(), [Some(true), Some(false), None]);
    }
}

#[test]
fn nul_becomes_the_replacement_character() {
    assert_eq!(render_line("a\0b"), "a\u{FFFD}b");
}

fn directions(text: &str) -> Vec<Direction> {
    Document::parse(text).blocks().iter().map(|block| block.direction()).collect()
}

#[test]
fn arabic_and_hebrew_read_right_to_left() {
    for text in [
        "مرحبا world",
        "\u{200E}שלום",
        "\u{200F}שלום",
        "12 **«مرحبا»**",
        "`ls` מציג קבצים",
        "# שלום",
        "> - [مرحبا](/a)",
        "| 1 | שם |\n|-|-|",
    ] {
        assert_eq!(directions(text), [Direction::Rtl], "{text}");
    }
}

#[test]
fn direction_is_by_block_and_code_reads_left_to_right() {
    use Direction::{Ltr, Rtl};
    assert_eq!(directions("שלום\n\n\u{200F}Hello שלום\n\n```\nשלום\n```\n\n123\n\n你好"), [Rtl, Ltr, Ltr, Ltr, Ltr]);
}
