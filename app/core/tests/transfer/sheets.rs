//! CSV, as spreadsheets and other boards save it.

use crate::bench::*;
use ganglion_core::{
    board::{Field, Fields, Intent, Priority, Status, transfer::Topic},
    text::Text,
};

fn fields(file: impl AsRef<[u8]>) -> Vec<Fields> {
    Bench::new().import(file).tasks.iter().map(|task| task.fields.clone()).collect()
}

#[test]
fn a_sheet_gives_tasks_and_columns_of_its_own() {
    let bench = Bench::with(SHEET);
    let task = bench.task("Book the café");
    assert_eq!(
        (task.fields.priority, task.fields.due_at, task.fields.estimate_min),
        (Priority::High, Some(MARCH_14), Some(90))
    );
    assert_eq!(
        (task.fields.labels.join("+"), task.unknown.as_deref()),
        ("events+food".into(), Some(r#"{"Cost":"120.50"}"#))
    );
    assert_eq!(bench.board.config().name_of(&bench.task("Send the invitations").fields.status), "Waiting on QA");
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_tasks() {
    let separated = |separator: &str| SHEET.replace(", ", "§").replace(',', separator).replace('§', ", ");
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved: [Vec<u8>; 13] = [
        format!("```csv\n{SHEET}```\n").into(),
        separated(";").replace("1.5", "1,5").into(),
        separated("\t").into(),
        format!("sep=^\n{}", separated("^")).into(),
        format!("\u{FEFF}{SHEET}").into(),
        SHEET.replace('\n', "\r\n").into(),
        SHEET.replace('\n', "\r").into(),
        SHEET.replace('\n', "\n,,,\n\n").into(),
        format!("Tasks,,,\n[Q1] \"Spring\" party\n\n{SHEET}Total,,,,15.75\n").into(),
        utf16(format!("\u{FEFF}{}", separated("\t")), u16::to_le_bytes),
        utf16(format!("\u{FEFF}{SHEET}"), u16::to_be_bytes),
        utf16(SHEET.into(), u16::to_le_bytes),
        SHEET.chars().map(|letter| letter as u8).collect(),
    ];
    for file in saved {
        assert_eq!(fields(&file), fields(SHEET), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_legacy_encoding_is_offered_as_a_choice() {
    let preview = Bench::new().import(b"Title\nCaf\xE9\n");
    assert_eq!((preview.questions[0].topic, preview.questions[0].chosen), (Topic::Encoding, "windows-1252"));
}

#[test]
fn quoted_cells_hold_line_ends_and_quotes() {
    let read = fields("Title,Notes\r\n\"Hi\" there,\"one\r\n\"\"two\"\"\"\r\n");
    assert_eq!((&*read[0].title, &*read[0].description), ("\"Hi\" there", "one\n\"two\""));
}

#[test]
fn a_list_of_one_column_keeps_its_commas() {
    assert_eq!(titles(&Bench::new().import("Task\nMilk, eggs\nBread\n")), ["Milk, eggs", "Bread"]);
}

#[test]
fn jira_gives_labels_links_and_seconds() {
    let bench = Bench::with(
        "Summary,Issue key,Issue id,Status,Priority,Labels,Labels,Original estimate,Parent,Due date\n\
         Epic,WEB-1,10001,Closed,Highest,,,,,\n\
         Story,WEB-2,10002,In Review,Lowest,ui,api,5400,10001,14/Mar/25 2:00 PM\n",
    );
    let (epic, story) = (&bench.task("Epic").fields, &bench.task("Story").fields);
    assert_eq!((&epic.status, epic.priority, &story.status), (&Status::Done, Priority::Critical, &Status::Review));
    assert_eq!((story.labels.len(), story.estimate_min, story.due_at), (2, Some(90), Some(MARCH_14 + 2 * HOUR)));
    assert_eq!(story.parent, Some("WEB-1".into()));
}

#[test]
fn trello_gives_cards_in_their_lists() {
    let bench = Bench::with(
        "Card ID,Card Name,Card Description,Board Name,List Name,Due Date\n5f1,Card,Text,Home,Doing,2025-03-14T12:00:00.000Z\n",
    );
    let task = bench.task("Card");
    assert_eq!(
        (task.id.as_str(), &task.fields.status, task.fields.due_at),
        ("5f1", &Status::InProgress, Some(MARCH_14))
    );
}

#[test]
fn the_points_of_linear_are_not_taken_for_minutes() {
    let bench = Bench::with("ID,Title,Estimate,Priority,Cycle Number\nENG-1,Issue,3,No priority,\n");
    let task = bench.task("Issue");
    assert_eq!((task.fields.estimate_min, task.unknown.as_deref()), (None, Some(r#"{"Estimate":"3"}"#)));
}

#[test]
fn a_link_may_name_a_row_by_its_title() {
    let bench = Bench::with("Task,Blocked by\nPaint,Sand\nSand,\n");
    assert_eq!(bench.task("Paint").fields.depends_on, std::slice::from_ref(&bench.task("Sand").id));
}

#[test]
fn identical_rows_stay_two_and_a_second_import_adds_none() {
    let file = "Title\nWater the plants\nWater the plants\nWater the plants\n";
    let mut bench = Bench::with(file);
    assert_eq!(bench.board.tasks().count(), 3);
    assert_eq!(bench.import(file).intents, []);
    assert_eq!(bench.import(format!("{file}Water the plants\n")).tasks.len(), 1);
}

#[test]
fn two_sheets_that_both_count_from_one_keep_all_their_rows() {
    let other = "ID,Title,Depends on\n1,Pack,\n2,Leave,1\n";
    let mut bench = Bench::with("ID,Title\n1,Paint\n2,Sand\n");
    assert_eq!(noted(&bench.import(other), Text::NoteNewId), 2);
    assert_eq!(bench.task("Leave").fields.depends_on, std::slice::from_ref(&bench.task("Pack").id));
    assert_eq!(bench.import(other).intents, []);
}

#[test]
fn a_task_that_was_renamed_on_the_board_is_not_imported_again() {
    let file = "ID,Title\n1,Paint\n";
    let mut bench = Bench::with(file);
    bench.commit(&Intent::Edit {
        task: "1".into(),
        version: 1,
        from: Field::title("Paint"),
        to: Field::title("Varnish"),
    });
    let again = bench.import(file);
    assert_eq!((again.tasks.len(), noted(&again, Text::NoteDiffers)), (0, 1));
}

#[test]
fn new_cards_go_below_the_others_in_the_order_of_their_rows() {
    let mut bench = Bench::with("Title\nOne\nTwo\n");
    bench.import("Title\nThree\nFour\n");
    assert!(["One", "Two", "Three", "Four"].map(|title| bench.task(title).fields.order).is_sorted_by(|a, b| a < b));
}
