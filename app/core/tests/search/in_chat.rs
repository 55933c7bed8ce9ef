use crate::{folder, for_seeds, noise, prompts, row, timeline, tool_rows};
use ganglion_core::{
    chat::Window,
    search::{Kind, Matches, Way},
};
use serde_json::{Value, json};

fn matches(rows: &[Value], phrase: &str) -> Matches {
    let mut matches = Matches::new(folder());
    matches.look_for(phrase);
    matches.follow(&timeline(rows));
    matches
}

#[test]
fn steps_visit_every_match_once_and_go_round() {
    for_seeds(50, |rng| {
        let texts: Vec<_> = (0..rng.usize(..30)).map(|_| noise(rng, 20)).collect();
        let matches = matches(&prompts(&texts), "A");
        let total = texts.concat().matches(['a', 'A']).count();
        assert_eq!(matches.total(), total);
        let mut spot = None;
        for number in (1..=total).chain(1..=total.min(1)) {
            let next = matches.step(spot.as_ref(), Way::Earlier);
            assert_eq!(matches.number(next.as_ref().unwrap()), Some(number));
            assert!(spot.is_none() || matches.step(next.as_ref(), Way::Later) == spot);
            spot = next;
        }
        assert_eq!(matches.step(spot.as_ref(), Way::Later).is_some(), total > 0);
    });
}

#[test]
fn a_match_keeps_its_number_while_older_pages_arrive_and_a_window_can_show_it() {
    let rows = prompts(&["hay and needle"; 300]);
    let mut matches = matches(&rows[250..], "needle");
    let spot = matches.first_in(&"row-251".into(), Kind::Prompt).unwrap();
    assert!(!matches.has_row(&"row-1".into()));
    matches.follow(&timeline(&rows));
    assert_eq!((matches.number(&spot), matches.total()), (Some(50), 300));
    assert_eq!(matches.locate(&spot).unwrap().place, 250);
    for place in [0, 250, 299] {
        assert!(Window::around(&timeline(&rows), place).range(&timeline(&rows)).contains(&place));
    }
}

#[test]
fn a_match_in_a_group_names_its_step() {
    let reply = row(3, "assistant", json!([{ "thinking": "needle" }, { "type": "text", "text": "needle" }]));
    let matches = matches(&[tool_rows(1, "ls", "a needle").into(), vec![reply]].concat(), "needle");
    let located = |row: &str, kind| matches.locate(&matches.first_in(&row.into(), kind).unwrap()).unwrap();
    let [call, thought, reply] =
        [located("row-2", Kind::Tool), located("row-3", Kind::Thinking), located("row-3", Kind::Reply)];
    assert_eq!([call.place, thought.place, reply.place], [0, 0, 1]);
    assert!(call.step.is_some() && call.step != thought.step && reply.step.is_none());
}
