//! Versions, merging by field, conflicts and undo.

use super::*;
use ganglion_core::board::Priority;

fn resolve(take: bool) -> Gesture {
    Gesture::Resolve { task: "a".into(), offered: title("Theirs"), take }
}

fn contested() -> Table {
    let mut table = Table::with(&["a"]);
    table.race(table.edit("a", title("Mine")), table.edit("a", title("Theirs")));
    table
}

fn titles(table: &Table) -> (&str, &[Field]) {
    (&table.task("a").fields.title, &table.task("a").conflicts)
}

#[test]
fn the_version_goes_up_once_for_each_change() {
    let mut table = Table::with(&["a"]);
    assert_eq!(table.task("a").version, 1);
    table.set("a", title("New"));
    table.set("a", title("New"));
    table.perform(move_to("a", Status::Done));
    assert_eq!(table.task("a").version, 3);
}

#[test]
fn edits_of_different_fields_merge() {
    let mut table = Table::with(&["a"]);
    table.race(table.edit("a", title("New")), table.edit("a", Field::Priority(Priority::High)));
    assert_eq!((titles(&table), table.task("a").fields.priority), (("New", &[][..]), Priority::High));
}

#[test]
fn labels_merge_one_by_one() {
    let mut table = Table::with(&["a"]);
    table.set("a", Field::labels(["old, kept"]));
    table.race(table.edit("a", Field::labels(["kept, mine"])), table.edit("a", Field::labels(["old, kept, theirs"])));
    assert_eq!(Field::Labels(table.task("a").fields.labels.clone()), Field::labels(["kept, mine, theirs"]));
}

#[test]
fn two_edits_of_one_field_keep_both_values_unless_they_agree() {
    assert_eq!(titles(&contested()), ("Mine", &[title("Theirs")][..]));
    let mut table = Table::with(&["a"]);
    table.race(table.edit("a", title("Same")), table.edit("a", title("Same")));
    assert_eq!(titles(&table), ("Same", &[][..]));
}

#[test]
fn a_conflict_ends_with_the_chosen_value() {
    for (take, chosen) in [(true, "Theirs"), (false, "Mine")] {
        let mut table = contested();
        table.race(resolve(take), resolve(take));
        assert_eq!(titles(&table), (chosen, &[][..]));
    }
}

#[test]
fn opposite_choices_leave_the_conflict_open() {
    for (take, first, second) in [(true, "Theirs", "Mine"), (false, "Mine", "Theirs")] {
        let mut table = contested();
        table.race(resolve(take), resolve(!take));
        assert_eq!(titles(&table), (first, &[title(second)][..]));
    }
}

#[test]
fn a_choice_does_not_replace_a_value_that_it_never_saw() {
    let mut table = contested();
    table.race(table.edit("a", title("Newer")), resolve(true));
    assert_eq!(titles(&table), ("Newer", &[title("Theirs")][..]));
}

#[test]
fn a_move_of_an_older_version_is_a_conflict() {
    let mut table = Table::with(&["a"]);
    table.race(table.edit("a", title("New")), move_to("a", Status::Done));
    assert_eq!((table.status("a"), titles(&table).1), (Status::Todo, &[Field::Status(Status::Done)][..]));
}

#[test]
fn a_losing_move_that_was_undone_leaves_no_conflict() {
    let mut table = Table::with(&["a"]);
    let mut offline = table.clone();
    let moved = offline.intents(move_to("a", Status::Done));
    let undo = offline.perform(move_to("a", Status::Done)).unwrap();
    table.set("a", title("New"));
    table.commit([moved, offline.intents(undo)].concat()).unwrap();
    assert_eq!((table.status("a"), titles(&table).1), (Status::Todo, &[][..]));
}

#[test]
fn reordering_a_card_outdates_no_move() {
    let mut table = Table::with(&["a", "b"]);
    table.race(move_to("b", Status::Todo), move_to("b", Status::Done));
    assert_eq!(table.status("b"), Status::Done);
}

#[test]
fn an_edit_of_a_task_deleted_elsewhere_offers_to_restore_it() {
    let mut table = Table::with(&["a"]);
    table.race(move_to("a", Status::Deleted), table.edit("a", title("New")));
    assert_eq!((table.status("a"), titles(&table)), (Status::Deleted, ("New", &[Field::Status(Status::Todo)][..])));
}

#[test]
fn undo_puts_back_what_was_shown() {
    let table = Table::with(&["a", "b", "c"]);
    let shown = |table: &Table| -> Vec<_> {
        let cards = table.board.lanes(&Default::default()).into_iter().flat_map(|lane| lane.cards);
        cards.map(|card| (card.task.fields.title.clone(), card.task.fields.status.clone())).collect()
    };
    let moves = [Status::Todo, Status::Done, Status::Deleted].map(|to| move_to("b", to));
    for gesture in moves.into_iter().chain([add("d", Status::Todo), table.edit("b", title("New"))]) {
        let mut changed = table.clone();
        let undo = changed.perform(gesture).unwrap();
        assert_ne!(shown(&changed), shown(&table));
        changed.perform(undo);
        assert_eq!(shown(&changed), shown(&table));
    }
}

#[test]
fn undo_does_not_overwrite_a_later_edit() {
    let mut table = Table::with(&["a"]);
    let undo = table.set("a", title("Mine")).unwrap();
    table.set("a", title("Theirs"));
    table.perform(undo);
    assert_eq!(titles(&table), ("Theirs", &[title("a")][..]));
}
