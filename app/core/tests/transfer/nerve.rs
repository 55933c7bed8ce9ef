//! Nerve's `tasks.json` and `audit.log`.

use crate::bench::*;
use ganglion_core::{
    board::{Import, Intent, Outcome, Policy, Priority, Setting, Status, Verdict, transfer::Topic},
    text::Text,
};
use serde_json::{Value, json};

#[test]
fn a_task_keeps_its_fields() {
    let bench = Bench::with(NERVE);
    let task = bench.task("Fix the login loop");
    let fields = &task.fields;
    assert_eq!((task.id.as_str(), task.version, task.created_at), ("fix-login", 4, 1_735_725_600_000));
    assert_eq!((&fields.status, fields.priority, fields.due_at), (&Status::Review, Priority::High, Some(MARCH_14)));
    assert_eq!(
        (fields.labels.join("+"), fields.estimate_min, &*fields.result),
        ("auth+bug".into(), Some(90), "Fixed.")
    );
    assert_eq!(&*task.feedback[0].note, "Add a test.");
    assert_eq!(task.run.as_ref().unwrap().session.as_str(), "agent:main:subagent:1");
}

#[test]
fn missing_fields_are_filled_and_reported() {
    let mut bench = Bench::new();
    let preview = bench.import(r#"{"tasks":[{"id":1},{"description":"First line\nSecond","priority":"medium"}]}"#);
    assert_eq!(titles(&preview), ["Untitled task", "First line"]);
    assert_eq!((noted(&preview, Text::NoteNoTitle), noted(&preview, Text::NoteNoStatus)), (2, 2));
    let task = bench.task("First line");
    assert_eq!((&task.fields.status, task.fields.priority, task.created_at), (&Status::Todo, Priority::Normal, NOW));
}

#[test]
fn unknown_fields_come_back_in_an_export() {
    let export: Value = serde_json::from_str(&Bench::with(NERVE).json()).unwrap();
    assert_eq!(export["tasks"][0]["sprint"], json!({ "number": 7 }));
    assert_eq!(export["tasks"][1]["resultAt"], 1_735_812_000_000_u64);
    assert_eq!(export["tasks"][1]["unknown"]["run"]["runId"], "r1");
    assert_eq!(export["proposals"][0]["unknown"]["payload"]["model"], "big");
    assert_eq!(export["config"]["quickViewLimit"], 5);
}

#[test]
fn a_running_run_is_imported_as_stopped_in_its_column() {
    let bench =
        Bench::with(NERVE.replace(r#""status": "running""#, r#""status": "running", "nonce": "n", "attempt": 3"#));
    let task = bench.task("Index the docs");
    let run = task.run.as_ref().unwrap();
    let ending = run.ending.as_ref().unwrap();
    assert_eq!((&task.fields.status, run.attempt, &*run.nonce), (&Status::InProgress, 0, ""));
    assert_eq!((ending.outcome, &*ending.cause), (Outcome::Aborted, Text::RunImported.get()));
}

#[test]
fn proposals_are_filed_and_not_applied_even_under_auto() {
    let bench = Bench::with(NERVE);
    assert_eq!(bench.board.config().policy, Policy::Auto);
    assert_eq!(Vec::from_iter(bench.board.proposals().map(|one| one.verdict)), [Verdict::Pending, Verdict::Rejected]);
    assert_eq!(bench.board.tasks().count(), 4);
}

#[test]
fn the_preview_names_each_setting_that_changes() {
    let preview = Bench::new().import(NERVE);
    let expected = [
        ("In progress gets a limit of 3.".into(), false),
        (Text::SettingAuto.get().into(), true),
        (Text::SettingUnknown.get().into(), false),
    ];
    assert_eq!(preview.settings, expected);
    assert_eq!(preview.columns, ["Waiting on QA"]);
}

#[test]
fn declined_settings_still_leave_every_task_a_column() {
    let mut bench = Bench::new();
    bench.answers.push((Topic::Settings, "no".into()));
    bench.import(NERVE);
    let config = bench.board.config();
    assert_eq!((config.policy, config.column(&Status::InProgress).unwrap().wip_limit), (Policy::Confirm, None));
    assert_eq!(config.name_of(&bench.task("Check the backups").fields.status), "Waiting on QA");
}

#[test]
fn a_second_import_adds_nothing_and_undoes_no_setting() {
    let files = [NERVE.as_bytes(), AUDIT.as_bytes()];
    let mut bench = Bench::new();
    bench.import_all(&files);
    bench.commit(&Intent::Configure(Setting::Policy(Policy::Confirm)));
    let again = bench.import_all(&files);
    assert_eq!((again.intents, again.present), (vec![], 4));
}

#[test]
fn the_audit_log_gives_the_same_trails_before_with_or_after_its_board() {
    let (board, log) = (NERVE.as_bytes(), AUDIT.as_bytes());
    for imports in [vec![vec![log, board]], vec![vec![board, log]], vec![vec![board], vec![log]]] {
        let mut bench = Bench::new();
        let last = imports.iter().map(|files| bench.import_all(files)).collect::<Vec<_>>().pop().unwrap();
        let trail = bench.trails.iter().filter(|(id, _)| id.as_str() == "fix-login").map(|(_, row)| &*row.action);
        assert_eq!(Vec::from_iter(trail), ["Imported", "create", "execute"]);
        assert_eq!(last.audit_rows, 3);
        assert_eq!((noted(&last, Text::NoteRowWithoutTask), noted(&last, Text::NoteRowOfNoTask)), (1, 1));
    }
}

#[test]
fn links_that_circle_or_dangle_are_dropped_and_reported() {
    let mut bench = Bench::new();
    let tasks = json!([
        { "id": "a", "title": "A", "dependsOn": ["b", "gone"], "parent": "b" },
        { "id": "b", "title": "B", "dependsOn": ["c"], "parent": "a" },
        { "id": "c", "title": "C", "dependsOn": ["a", "c"] },
    ]);
    let preview = bench.import(tasks.to_string());
    assert_eq!((noted(&preview, Text::NoteCycle), noted(&preview, Text::NoteDangling)), (3, 1));
    let links = |title| (bench.task(title).fields.depends_on.clone(), bench.task(title).fields.parent.clone());
    assert_eq!(links("A"), (vec!["b".into()], Some("b".into())));
    assert_eq!(links("B"), (vec!["c".into()], None));
    assert_eq!(links("C"), (vec![], None));
}

#[test]
fn text_beyond_a_limit_is_shortened_and_exported_whole() {
    let long = "é".repeat(10_001);
    let bench = Bench::with(json!([{ "title": "Long", "description": long }]).to_string());
    assert_eq!(bench.task("Long").fields.description.chars().count(), 10_000);
    assert!(bench.json().contains(&long));
}

#[test]
fn five_thousand_chained_tasks_go_in_parts_of_fifty() {
    let task = |n: i32| json!({ "id": format!("t{n}"), "title": format!("Task {n}"), "dependsOn": [format!("t{}", (n + 1) % 5000)] });
    let preview = Bench::new().preview(&[Value::from_iter((0..5000).map(task)).to_string().as_bytes()]).unwrap();
    assert_eq!((preview.intents.len(), noted(&preview, Text::NoteCycle)), (100, 1));
    assert!(
        preview.intents.iter().all(|part| matches!(part, Intent::Import(Import::Tasks(tasks)) if tasks.len() == 50))
    );
}

#[test]
fn a_time_in_seconds_or_as_text_is_not_taken_for_1970() {
    let bench = Bench::with(r#"[{"title":"A","dueAt":1741953600,"createdAt":"2025-03-14T12:00:00Z"}]"#);
    assert_eq!((bench.task("A").fields.due_at, bench.task("A").created_at), (Some(MARCH_14), MARCH_14));
}

#[test]
fn an_audit_log_may_be_a_json_list() {
    let list = format!("[{}]", AUDIT.trim().replace('\n', ","));
    assert_eq!(Bench::with(NERVE).import(list).audit_rows, 3);
}
