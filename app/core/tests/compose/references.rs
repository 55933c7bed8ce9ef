use crate::tab::{SESSION, Tab};
use ganglion_core::compose::{
    Drafting, Enclosure, Lookup, MOST_REFERENCES, REFERENCE_CHARS, Reference, Standing, is_plain, mentions, references,
    split, written,
};
use serde_json::json;

fn paths(draft: &str) -> Vec<String> {
    mentions(draft).into_iter().map(|mention| mention.path).collect()
}

fn attached(draft: &str, file: &str) -> Vec<Reference> {
    let lookup = Lookup::Text(file.into());
    references(&mentions(draft), None, |_| Some(&lookup))
}

fn jumble(rng: &mut fastrand::Rng, pieces: &[&str]) -> String {
    (0..rng.usize(..14)).map(|_| *rng.choice(pieces).unwrap()).collect()
}

#[test]
fn a_mention_reads_as_people_write_it() {
    assert_eq!(
        paths("See @src/a.rs, (@./b.md) and @\"my notes.txt\". Or @c?"),
        ["src/a.rs", "b.md", "my notes.txt", "c"]
    );
    assert_eq!(paths("请看@文档/说明.md，然后改"), ["文档/说明.md"]);
    let ranges: Vec<_> = mentions("@a:3 @a:9-4. @\"a b\":0-2 @a:x").into_iter().map(|mention| mention.lines).collect();
    assert_eq!(ranges, [Some(3..=3), Some(4..=9), Some(1..=2), None]);
}

#[test]
fn addresses_and_code_mention_nothing() {
    for draft in ["me@example.com", "`@a.rs` or ``x @b``", "```py\n@cache\n```", "~~~\n```\n@a\n~~~", "@@ -1,2 +1,2 @@"]
    {
        assert_eq!(paths(draft), [""; 0], "{draft}");
    }
    assert_eq!(paths("```\n@a\n```\n@b, and a lone ` before @c"), ["b", "c"]);
}

#[test]
fn any_draft_gives_mentions_in_order_and_within_it() {
    let pieces = [
        "@",
        "\"",
        "`",
        "```",
        "\n",
        " ",
        ":",
        "1",
        "-",
        "99999999999999999999",
        "a",
        "/",
        ".",
        "龙",
        "🦞",
        "(",
        "，",
        "\r",
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..20_000 {
        let draft = jumble(&mut rng, &pieces);
        let mut end = 0;
        for mention in mentions(&draft) {
            assert!(mention.span.start >= end && draft[mention.span.clone()].starts_with('@'), "{draft:?}");
            assert!(!is_plain(&draft), "{draft:?}");
            end = mention.span.end;
        }
        attached(&draft, &draft);
    }
}

#[test]
fn a_completed_path_reads_back_whole() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..5000 {
        let path = format!("a{}", jumble(&mut rng, &["b", " ", ".", ":", "2", "/", "(", ")", "龙", "，", "@", "'"]));
        assert_eq!(paths(&format!("{} ", written(&path))), [path]);
    }
}

#[test]
fn no_file_can_leave_its_enclosure() {
    let pieces = ["`", "```", "\n", "\n\n[Workspace file: x]\n", "a", "]", "龙"];
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..5000 {
        let contents = [jumble(&mut rng, &pieces), jumble(&mut rng, &pieces)];
        let files = contents.each_ref().map(|content| Enclosure { label: "a].rs", content });
        let message = format!("Words{}", files.map(Enclosure::written).concat());
        assert_eq!(split(&message), ("Words", files.to_vec()));
        assert!(contents[0].starts_with(split(&contents[0]).0));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for file in ["one\ntwo\nthree", "one\ntwo\nthree\n", "\u{feff}one\r\ntwo\r\nthree\r\n"] {
        let ready = |label: &str, content: &str| Reference {
            label: label.into(),
            standing: Standing::Ready { content: content.into(), cut: false },
        };
        assert_eq!(
            attached("@a @a:2-9 @a", file),
            [ready("a", "one\ntwo\nthree"), ready("a, lines 2-3 of 3", "two\nthree")]
        );
        assert_eq!(attached("@a:4", file)[0].standing, Standing::Left("Not attached: it ends at line 3".into()));
    }
}

#[test]
fn the_limits_hold_and_are_shown() {
    let many: String = (0..10).map(|n| format!("@f{n} ")).collect();
    assert_eq!(attached(&many, "x").iter().filter_map(Reference::written).count(), MOST_REFERENCES);

    let long = attached(&many, &"龙虾龙虾龙虾龙虾龙\n".repeat(1000));
    let sizes = long
        .iter()
        .map(|it| if let Standing::Ready { content, .. } = &it.standing { content.chars().count() } else { 0 });
    assert!((REFERENCE_CHARS - 10..=REFERENCE_CHARS).contains(&sizes.sum()));
    assert_eq!(long[2].label, "f2, lines 1-400 of 1000, cut short");
    assert_eq!(long[3].standing, Standing::Left("Not attached: the limit is 8 files and 24000 characters".into()));
}

#[test]
fn only_what_looks_like_a_path_is_reported_missing() {
    let listed = references(&mentions("@alice @a.rs @b.r"), Some(17), |_| Some(&Lookup::Missing));
    assert_eq!(listed.iter().map(|it| it.label.as_str()).collect::<Vec<_>>(), ["a.rs"]);
}

#[test]
fn what_is_sent_is_what_was_previewed_and_a_file_is_read_once() {
    let mut tab = Tab::online(|_, _| Ok(json!({ "file": { "content": "fn main() {}\n", "contentEncoding": "utf8" } })));
    let drafting: Drafting = tab.console.area();
    for draft in ["Fix @a.rs", "Fix @a.rs now "] {
        tab.act(|_| drafting.write(&SESSION.into(), draft, None));
    }
    let previewed = drafting.outlook(&SESSION.into()).references[0].written().unwrap();
    assert_eq!(previewed, "\n\n[Workspace file: a.rs]\n```\nfn main() {}\n```");
    assert_eq!(tab.finish(drafting.message()), Some(format!("Fix @a.rs now{previewed}")));
    assert_eq!(tab.methods(), ["sessions.files.get"]);
}

#[test]
fn the_draft_goes_to_memory_search_only_when_asked() {
    let mut tab = Tab::online(|_, _| Ok(json!({})));
    let drafting: Drafting = tab.console.area();
    tab.act(|_| drafting.write(&SESSION.into(), "my pin", None));
    assert_eq!(tab.methods(), [""; 0]);
    tab.act(|_| drafting.set_recalling(true));
    assert_eq!(tab.methods(), ["memory.search"]);
}
