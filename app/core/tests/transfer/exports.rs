//! What is written, and that it is read again.

use crate::bench::*;
use ganglion_core::board::{Field, Status, transfer::Locale};
use serde_json::{Value, json};

const FORMAT_1: &str = include_str!("files/export-1.json");

#[test]
fn format_1_is_read_and_written_again_as_it_was() {
    let mut bench = Bench::with(FORMAT_1);
    let task = bench.task("Ship it");
    assert_eq!((&task.conflicts[..], task.attempts()), (&[Field::title("Ship it today")][..], 2));
    assert_eq!((bench.task("Old plan").is_deleted(), &bench.task("Old plan").left), (true, &Status::Review));
    bench.trails.retain(|(_, row)| &*row.action != "Imported");
    assert_eq!(bench.json(), FORMAT_1);
}

#[test]
fn a_run_that_was_live_at_export_cannot_start_again() {
    let bench = Bench::with(
        FORMAT_1
            .replace(r#""endedAt":1750000300000"#, r#""nonce":"n""#)
            .replace(r#""status":"done""#, r#""status":"running""#),
    );
    let task = bench.task("Ship it");
    assert_eq!((task.live_run(), &*task.run.as_ref().unwrap().nonce, task.attempts()), (None, "", 2));
}

#[test]
fn text_that_a_spreadsheet_would_change_is_guarded_and_comes_back() {
    let risky =
        ["=1+1", "+49 30", "-x", "@SUM(A1)", "007", "1-2", "1E5", "3/4", "Mar-1", "TRUE", "50%", "#REF!", "'=1"];
    let safe = ["3 bugs", "'tis time", "March on"];
    let bench =
        Bench::with(Value::from_iter(risky.iter().chain(&safe).map(|title| json!({ "title": title }))).to_string());
    let sheet = bench.csv();
    let written = sheet.lines().skip(1).map(|line| line.split(',').next().unwrap().to_owned());
    assert_eq!(Vec::from_iter(written), [&risky.map(|text| format!("'{text}"))[..], &safe.map(String::from)].concat());
    assert_eq!(titles(&Bench::new().import(sheet)), [&risky[..], &safe].concat());
}

#[test]
fn a_sheet_has_the_mark_line_ends_and_separator_that_excel_expects() {
    let mut bench = Bench::with(SHEET);
    bench.locale = Locale { separator: ';', ..UTC };
    let sheet = bench.csv();
    assert!(sheet.starts_with("\u{FEFF}Title;Status;"), "{sheet}");
    assert!(sheet.contains(";Cost\r\nBook the café;To do;high;;\"events, food\";2025-03-14;90;"), "{sheet}");
}

#[test]
fn a_result_too_long_for_one_cell_takes_two() {
    let result = "🦞".repeat(20_000);
    let sheet = Bench::with(json!([{ "title": "Long", "result": result }]).to_string()).csv();
    assert!(sheet.split(',').all(|cell| cell.encode_utf16().count() <= 32_767));
    assert_eq!(*Bench::with(sheet).task("Long").fields.result, result);
}

#[test]
fn a_sheet_leaves_out_deleted_tasks_and_links_to_them() {
    let preview = Bench::new().import(Bench::with(FORMAT_1).csv());
    assert_eq!((titles(&preview), preview.tasks[0].fields.depends_on.len()), (vec!["Ship it"], 0));
}

#[test]
fn labels_that_merged_beyond_their_limit_still_import_back() {
    let labels = Value::from_iter((0..60).map(|number| format!("label {number}"))).to_string();
    let bench = Bench::with(FORMAT_1.replace(r#"["release"]"#, &labels));
    assert_eq!(bench.task("Ship it").fields.labels.len(), 60);
}
