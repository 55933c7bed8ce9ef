use crate::world::command;
use ganglion_core::{
    approvals::{Draft, Piece, reveal},
    gateway::approval::{Decision, Kind, Subject},
};
use serde_json::{Value, json};

#[test]
fn hidden_characters_and_the_gateways_escapes_are_marked() {
    let expected = [Piece::Plain("rm é"), Piece::Hidden('\u{202E}'), Piece::Escape("\\u{A}"), Piece::Plain("\\u{}")];
    assert_eq!(reveal("rm é\u{202E}\\u{A}\\u{}"), expected);
}

#[test]
fn revealing_loses_nothing_and_leaves_nothing_hidden() {
    let hidden = ["\n", "\t", "\u{A0}", "\u{200B}", "\u{2066}", "\u{FE0F}", "\u{3164}", "\u{E0041}"];
    let parts = [&hidden[..], &["\\", "u{", "\\u{", "A", "202E", "}", " ", "龙", "🦞"]].concat();
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let text: String = (0..random.usize(..20)).map(|_| *random.choice(&parts).unwrap()).collect();
        let mut joined = String::new();
        for piece in reveal(&text) {
            match piece {
                Piece::Hidden(letter) => joined.push(letter),
                Piece::Plain(shown) | Piece::Escape(shown) => {
                    assert!(!hidden.iter().any(|letter| shown.contains(letter)), "seed {seed}");
                    joined.push_str(shown);
                }
            }
        }
        assert_eq!(joined, text, "seed {seed}");
    }
}

#[test]
fn a_malformed_request_spoils_only_itself() {
    let good = json!({ "id": "good", "request": command("make") });
    let list = json!([null, 7, { "id": "empty" }, { "request": command("make") }, { "id": 1, "request": [] }, good]);
    assert_eq!(Kind::Exec.read_list(&list).len(), 1);
}

#[test]
fn a_plugin_that_names_no_decisions_offers_all() {
    let allowed =
        |request: Value| Kind::Plugin.read_list(&json!([{ "id": "a", "request": request }])).remove(0).allowed;
    assert_eq!(allowed(json!({ "title": "Pay" })), [Decision::Once, Decision::Always, Decision::Deny]);
    assert_eq!(
        allowed(json!({ "title": "Pay", "allowedDecisions": ["allow-once"] })),
        [Decision::Once, Decision::Deny]
    );
}

#[test]
fn the_last_thing_chosen_or_written_is_the_one_answer() {
    let options = json!([{ "label": "A" }, { "label": "B" }]);
    let asked = json!([
        { "questionId": "one", "question": "?", "options": options, "url": "javascript:alert(1)" },
        { "questionId": "several", "question": "?", "options": options, "multiSelect": true },
    ]);
    let request = Kind::Question.read_list(&json!({ "questions": [{ "id": "q", "questions": asked }] })).remove(0);
    let Subject::Questions(questions) = request.subject else { panic!("not questions") };
    assert_eq!(questions[0].link, None);
    for (question, expected) in questions.iter().zip([&["B"][..], &["A", "B", "C"]]) {
        let mut draft = Draft::default();
        draft.write(question, "  ".into());
        assert!(draft.values(question).is_empty());
        draft.pick(question, 0);
        draft.write(question, " C ".into());
        draft.pick(question, 1);
        assert_eq!(draft.values(question), expected);
    }
}
