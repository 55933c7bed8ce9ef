//! Claims, endings and the audit trail.

use super::*;
use ganglion_core::board::Audit;

#[test]
fn of_two_executes_of_one_version_one_claims_the_task() {
    let mut table = Table::with(&["a"]);
    let late = table.intents(execute("a"));
    table.perform(execute("a"));
    assert!(table.commit(late.clone()).unwrap_err().contains("already running"));
    table.end("a", Outcome::Error, "");
    assert!(table.commit(late).unwrap_err().contains("changed on another device"));
    assert_eq!(table.task("a").attempts(), 1);
}

#[test]
fn a_task_that_was_edited_since_is_not_run() {
    let mut table = Table::with(&["a"]);
    let late = table.intents(execute("a"));
    table.set("a", title("Something else"));
    assert!(table.commit(late).unwrap_err().contains("changed on another device"));
}

#[test]
fn each_ending_leads_to_its_column() {
    let endings = [
        (Outcome::Done, true, Status::Review),
        (Outcome::Done, false, Status::Done),
        (Outcome::Error, true, Status::Todo),
        (Outcome::Aborted, false, Status::Todo),
    ];
    for (outcome, review_required, column) in endings {
        let mut table = Table::with(&["a"]);
        table.configure(Setting::ReviewRequired(review_required));
        table.perform(execute("a"));
        table.end("a", outcome, "First");
        table.end("a", Outcome::Done, "Seen again");
        let result = if outcome == Outcome::Done { "First" } else { "" };
        assert_eq!((table.status("a"), &*table.task("a").fields.result), (column, result));
    }
}

#[test]
fn the_trail_tells_a_tasks_story_and_no_other() {
    let mut table = Table::with(&["a", "b"]);
    table.set("a", title("New"));
    table.set("b", title("Other"));
    table.perform(execute("a"));
    table.end("a", Outcome::Done, "Done.");
    table.perform(Gesture::Reject { task: "a".into(), note: "Shorter.".into() });
    for to in [Status::Review, Status::Done, Status::Deleted, Status::Done] {
        table.perform(move_to("a", to));
    }
    let rows = table.task("a").trail.iter().flat_map(|at| Audit::of(&table.log[*at as usize], table.board.config()));
    let story: Vec<_> = rows.map(|(_, row)| format!("{} {}", row.action, row.detail).trim().to_owned()).collect();
    let expected = [
        "Created",
        "Changed the title New",
        "Started run 1",
        "Finished run 1",
        "Moved from Review to To do",
        "Gave feedback Shorter.",
        "Moved from To do to Review",
        "Approved",
        "Deleted",
        "Restored",
    ];
    assert_eq!(story, expected);
}
