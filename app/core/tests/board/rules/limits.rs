//! Each limit, at its value and one beyond.

use super::*;
use ganglion_core::board::{DESCRIPTION_CHARS, MOST_COLUMNS, RESULT_CHARS, TITLE_CHARS};
use std::rc::Rc;

fn text(length: usize) -> Rc<str> {
    "🦞".repeat(length).into()
}

#[test]
fn fields_are_limited_in_characters_and_in_items() {
    type Sized = fn(usize) -> Field;
    let fields: [(usize, Sized); 7] = [
        (TITLE_CHARS, |length| Field::Title(text(length))),
        (DESCRIPTION_CHARS, |length| Field::Description(text(length))),
        (RESULT_CHARS, |length| Field::Result(text(length))),
        (100, |length| Field::Assignee(Some(text(length)))),
        (100, |length| Field::Labels(vec![text(length)])),
        (50, |count| Field::Labels((1..=count).map(text).collect())),
        (100, |count| Field::DependsOn((0..count).map(|id| id.to_string().as_str().into()).collect())),
    ];
    let mut table = Table::with(&["a"]);
    for (limit, field) in fields {
        table.assert_refused(table.edit("a", field(limit + 1)), &format!("the limit is {limit}."));
        table.set("a", field(limit));
        assert_eq!(table.task("a").fields.get(&field(0)), field(limit));
    }
}

#[test]
fn feedback_is_limited() {
    let mut table = Table::with(&["a"]);
    let comment = |length| Gesture::Comment { task: "a".into(), note: text(length) };
    table.assert_refused(comment(DESCRIPTION_CHARS + 1), "the limit is 10000.");
    table.perform(comment(DESCRIPTION_CHARS));
    table.perform(comment(0));
    assert_eq!(table.task("a").feedback.len(), 1);
}

#[test]
fn a_task_needs_a_title() {
    let table = Table::with(&["a"]);
    table.assert_refused(add(" ", Status::Todo), "needs a title");
    table.assert_refused(table.edit("a", Field::title("\n")), "needs a title");
}

#[test]
fn columns_are_limited_and_have_names_of_their_own() {
    let mut table = Table::default();
    table.assert_refused(Gesture::AddColumn("To Do".into()), "already a column");
    table.assert_refused(Gesture::AddColumn(" ".into()), "needs a name");
    (Status::COLUMNS.len()..MOST_COLUMNS).for_each(|number| _ = table.perform(Gesture::AddColumn(number.to_string())));
    assert_eq!(table.board.config().columns.len(), MOST_COLUMNS);
    table.assert_refused(Gesture::AddColumn("One more".into()), "at most 30");
}
