//! What stands in the way of a person's move: limits on columns, runs, dependencies and cycles.

use super::*;
use ganglion_core::board::Column;

pub fn limit(key: Status, cards: u32) -> Setting {
    Setting::Column(Column { wip_limit: Some(cards), ..Column::new(key) })
}

#[test]
fn a_person_may_move_a_card_anywhere() {
    for from in Status::COLUMNS {
        for to in Status::COLUMNS {
            let mut table = Table::default();
            table.perform(add("a", from.clone()));
            table.perform(move_to("a", to.clone()));
            assert_eq!(table.status("a"), to);
        }
    }
}

#[test]
fn a_running_card_can_only_be_deleted_which_stops_it() {
    let mut table = Table::with(&["a"]);
    table.perform(execute("a"));
    table.assert_refused(move_to("a", Status::Done), "is running");
    table.perform(move_to("a", Status::Deleted));
    assert!(table.task("a").live_run().unwrap().stop.is_some());
    table.end("a", Outcome::Aborted, "");
    assert_eq!((table.status("a"), &table.task("a").left), (Status::Deleted, &Status::Todo));
}

#[test]
fn a_full_column_takes_no_card_and_still_reorders() {
    let mut table = Table::with(&["a", "b", "c"]);
    table.configure(limit(Status::InProgress, 2));
    table.perform(move_to("a", Status::InProgress));
    table.perform(move_to("b", Status::InProgress));
    for gesture in [move_to("c", Status::InProgress), add("d", Status::InProgress), execute("c")] {
        table.assert_refused(gesture, "limit of 2");
    }
    assert!(table.perform(move_to("a", Status::InProgress)).is_some());
    table.perform(execute("a"));
    assert!(table.task("a").live_run().is_some());
}

#[test]
fn of_two_runs_that_race_for_the_last_place_one_starts() {
    let mut table = Table::with(&["a", "b"]);
    table.configure(limit(Status::InProgress, 1));
    let late = table.intents(execute("b"));
    table.perform(execute("a"));
    assert!(table.commit(late).unwrap_err().contains("limit of 1"));
}

#[test]
fn rejected_work_goes_back_even_to_a_full_column() {
    let mut table = Table::with(&["a"]);
    table.perform(add("b", Status::Review));
    table.configure(limit(Status::Todo, 1));
    table.perform(Gesture::Reject { task: "b".into(), note: "No.".into() });
    assert_eq!(table.status("b"), Status::Todo);
}

#[test]
fn a_task_waits_until_its_dependencies_are_done_or_deleted() {
    let mut table = Table::with(&["a", "b", "c"]);
    table.set("a", depends_on(&["b", "c"]));
    table.perform(move_to("b", Status::Review));
    table.assert_refused(execute("a"), "waits for “b”");
    table.perform(move_to("b", Status::Done));
    table.assert_refused(execute("a"), "waits for “c”");
    table.perform(move_to("c", Status::Deleted));
    table.perform(execute("a"));
    assert_eq!(table.status("a"), Status::InProgress);
}

#[test]
fn cycles_are_refused_and_diamonds_are_not() {
    let mut table = Table::with(&["a", "b", "c"]);
    table.set("b", depends_on(&["c"]));
    table.set("a", depends_on(&["b", "c"]));
    table.assert_refused(table.edit("c", depends_on(&["a"])), "each would wait");
    table.assert_refused(table.edit("c", depends_on(&["c"])), "each would wait");
    table.set("a", Field::Parent(Some("b".into())));
    table.assert_refused(table.edit("b", Field::Parent(Some("a".into()))), "part of the other");
}

#[test]
fn a_cycle_made_on_two_devices_becomes_a_conflict_that_cannot_be_taken() {
    let mut table = Table::with(&["a", "b"]);
    table.race(table.edit("a", depends_on(&["b"])), table.edit("b", depends_on(&["a"])));
    assert_eq!((table.task("b").fields.depends_on.len(), &table.task("b").conflicts), (0, &vec![depends_on(&["a"])]));
    table.assert_refused(Gesture::Resolve { task: "b".into(), offered: depends_on(&["a"]), take: true }, "would wait");
}

#[test]
fn a_card_whose_column_was_removed_elsewhere_is_still_shown() {
    let (mut table, key) = (Table::with(&["a"]), Status::from_name("Waiting"));
    table.perform(Gesture::AddColumn("Waiting".into()));
    table.race(Gesture::Configure(Setting::RemoveColumn(key.clone())), move_to("a", key.clone()));
    assert!(table.board.lanes(&Default::default()).iter().any(|lane| lane.column.key == key && lane.total == 1));
}
