//! Diffs and file reads.

use crate::for_seeds;
use fastrand::Rng;
use ganglion_core::chat::{
    listing::{Action, Diff, Excerpt, Line, Listing, Piece, Row, paint, paint_pair, portions, without_escapes},
    tool::{Tool, ToolState},
};
use serde_json::{Value, json};

fn tool(name: &str, arguments: Value) -> Tool {
    Tool { arguments: arguments.to_string().into(), state: ToolState::Done, ..Tool::new("c".into(), name.into()) }
}

fn diffs(tool: &Tool) -> Vec<Diff> {
    if let Some(Listing::Changes(diffs)) = Listing::of(tool) { diffs } else { vec![] }
}

fn drawn(diff: &Diff) -> Vec<String> {
    let number = |number: Option<usize>| number.map(|number| format!("{number} ")).unwrap_or_default();
    let side = |line: &Option<Line>| line.as_ref().map(|line| number(line.number) + &line.text).unwrap_or_default();
    let rows = diff.rows.iter().map(|row| match row {
        Row::Same(old, line) => format!("{}= {}{}", number(*old), number(line.number), line.text),
        Row::Changed(old, new) => format!("{} > {}", side(old), side(new)),
        Row::Gap(place) => format!("…{place}"),
    });
    rows.collect()
}

fn soup(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..most)).map(|_| *rng.choice(pieces).unwrap()).collect()
}

#[test]
fn the_gateways_diff_gets_numbers_for_both_sides() {
    let numbered = "    ...\n  5   a\n- 6 b\n- 7 c\n+ 6 B\n  7 \n    ...\n+20 d\n 21 e\n    ...";
    let edit = Tool { diff: Some(numbered.into()), ..tool("edit", json!({ "path": "a.rs" })) };
    let diff = &diffs(&edit)[0];
    assert_eq!(drawn(diff), ["5 = 5   a", "6 b > 6 B", "7 c > ", "8 = 7 ", "…", " > 20 d", "21 = 21 e"]);
    assert_eq!((diff.counts(), edit.headline().changes), ((2, 2), Some((2, 2))));
}

#[test]
fn a_patch_is_read_file_by_file() {
    let input = "*** Begin Patch\n*** Add File: n\n+x\n*** Update File: a\n*** Move to: b\n@@ fn f\n k\n\n-o\n+p\n\
        *** End of File\n*** Delete File: d\n*** End Patch\n";
    let diffs = diffs(&tool("apply_patch", json!({ "input": input })));
    let actions = diffs.iter().map(|diff| (diff.path.as_str(), diff.action.clone()));
    assert_eq!(Vec::from_iter(actions), [("n", Action::Add), ("a", Action::Move("b".into())), ("d", Action::Delete)]);
    assert_eq!(diffs.iter().flat_map(drawn).collect::<Vec<_>>(), [" > 1 x", "…fn f", "= k", "= ", "o > p"]);
}

#[test]
fn a_replacement_shows_both_texts_whole_with_as_few_changes_as_can_be() {
    fn longest(a: &[&str], b: &[&str]) -> usize {
        match (a, b) {
            ([x, a @ ..], [y, b @ ..]) if x == y => 1 + longest(a, b),
            ([_, less_a @ ..], [_, less_b @ ..]) => longest(less_a, b).max(longest(a, less_b)),
            _ => 0,
        }
    }
    for_seeds(300, |rng| {
        let [old, new] = [(); 2].map(|()| soup(rng, &["a\n", "b\n", "\n", "é\n"], 9));
        let diffs = diffs(&tool("edit", json!({ "path": "a", "edits": [{ "oldText": old, "newText": new }] })));
        let (mut left, mut right, mut same) = (vec![], vec![], 0);
        for row in diffs.iter().flat_map(|diff| diff.rows.iter()) {
            let (old, new) = match row {
                Row::Same(_, line) => (Some(line), Some(line)),
                Row::Changed(old, new) => (old.as_ref(), new.as_ref()),
                Row::Gap(_) => panic!("one replacement has no gap"),
            };
            same += usize::from(matches!(row, Row::Same(..)));
            left.extend(old.map(|line| line.text.as_str()));
            right.extend(new.map(|line| line.text.as_str()));
        }
        assert_eq!((&left, &right), (&old.lines().collect(), &new.lines().collect()));
        assert_eq!(same, longest(&left, &right));
    });
}

#[test]
fn texts_too_large_to_align_are_shown_as_replaced() {
    let text = |word: &str| (0..50_000).map(|n| format!("{word} {n}\n")).collect::<String>();
    let edit = tool("Edit", json!({ "file_path": "a", "old_string": text("a"), "new_string": text("b") }));
    assert_eq!(diffs(&edit)[0].counts(), (50_000, 50_000));
}

#[test]
fn only_the_words_that_changed_are_marked() {
    let marked = |old, new| {
        let show = |piece: &Piece| if piece.marked { format!("[{}]", piece.text) } else { piece.text.into() };
        paint_pair("rs", [old, new]).map(|line| line.iter().map(show).collect::<String>().replace("][", ""))
    };
    assert_eq!(marked("let x5 = 5;", "let y5 = 55;"), ["let [x5] = [5];", "let [y5] = [55];"]);
    assert_eq!(marked("say(\"a b c d\")", "say(\"a x y d\")"), ["say(\"a [b c] d\")", "say(\"a [x y] d\")"]);
    assert_eq!(marked("今天很好", "今天不好"), ["今天[很]好", "今天[不]好"]);
    assert_eq!(marked("one thing", "quite another"), ["one thing", "quite another"]);
}

#[test]
fn a_read_starts_at_its_offset_and_the_gateways_note_is_no_line_of_it() {
    let output = "a\nb\n\n[24 more lines in file. Use offset=5 to continue.]";
    let read = Tool { output: output.into(), ..tool("read", json!({ "path": "a.rs", "offset": 3 })) };
    let note = Some("24 more lines in file. Use offset=5 to continue.".into());
    assert_eq!(
        Listing::of(&read),
        Some(Listing::Read(Excerpt { path: "a.rs".into(), first: 3, text: "a\nb".into(), note }))
    );
    assert_eq!(Listing::of(&Tool { state: ToolState::Failed, ..read }), None);
}

#[test]
fn colour_codes_are_left_out_of_output() {
    assert_eq!(without_escapes("\x1b[1;31merror\x1b[0m: [x]\x1b[3"), "error: [x]");
}

#[test]
fn no_text_is_lost_and_none_makes_it_panic() {
    let pieces = [
        "\n",
        " ",
        "+",
        "-",
        "1",
        "99999999999999999999",
        "é",
        "🦞",
        "\"",
        "/*",
        "@@",
        "*** Add File: ",
        "let",
        "\x1b[",
    ];
    for_seeds(500, |rng| {
        let [one, other] = [(); 2].map(|()| soup(rng, &pieces, 30));
        let joined = |line: &Vec<Piece>| line.iter().map(|piece| piece.text).collect::<String>();
        assert_eq!(paint("rs", &one).iter().map(joined).collect::<Vec<_>>().join("\n"), one);
        let lines = [&one, &other].map(|text| text.replace('\n', ""));
        assert_eq!(paint_pair("rs", [&lines[0], &lines[1]]).each_ref().map(joined), lines);
        assert_eq!(portions(&one, rng.usize(..12)).collect::<String>(), one);
        assert!(!without_escapes(&one).contains("\x1b["));
        diffs(&tool("apply_patch", json!({ "input": one })));
        diffs(&Tool { diff: Some(other.into()), ..tool("write", json!({ "path": "a" })) });
    });
}
