//! Bad files, and what is said of them.

use crate::bench::*;
use ganglion_core::board::transfer::{MOST_TASKS, check_size};

#[track_caller]
fn refused(file: impl AsRef<[u8]>, start: &str) {
    let words = refusal(file);
    assert!(words.starts_with(&format!("file: {start}")), "{words}");
}

#[test]
fn bad_json_is_located_by_line_and_column() {
    refused("{\"tasks\": [\n{\"title\": \"éé\" \"id\": 1}]}", "line 2, column 16: This is not valid JSON.");
    refused("{\"tasks\": [\n{\"title\"", "line 2, column 8: The JSON stops before its end.");
    refused(AUDIT.replace("config_update\"}", "conf"), "line 3, column 34: The JSON stops before its end.");
}

#[test]
fn a_bad_value_is_located_by_task_and_field() {
    refused(
        NERVE.replace("\"estimateMin\": 90", "\"estimateMin\": -1"),
        "task 1 (“Fix the login loop”): “estimateMin” is “-1”",
    );
    refused(r#"{"tasks":[{"title":"A"},7]}"#, "task 2: This is not a JSON object.");
    refused(r#"[{"title":"A","dueAt":"01/02/2024"}]"#, "task 1 (“A”): “dueAt” is “01/02/2024”");
    refused(NERVE.replace("\"auto\"", "\"always\""), "config: “proposalPolicy” is “always”");
}

#[test]
fn a_bad_cell_is_located_by_line_and_column() {
    refused("Title,Due\n\"A\nB\",\nC,31/02/2025\n", "line 4, column Due: “31/02/2025” is not a date.");
    refused(
        "Title,Due\nA,14/03/2025\nB,03/14/2025\n",
        "line 3, column Due: “03/14/2025” has day and month in another order",
    );
    refused("Title,Estimate\nA,soon\n", "line 2, column Estimate: “soon” is not a length of time.");
    refused("Title;Estimate (h)\nA;1.125\n", "line 2, column Estimate (h): “1.125” may have a decimal or a thousands");
    refused("Title,Notes\nA,\"open\nB,\"closed\"\n", "line 2, column 2: A quote opens here");
    refused("Title,Status\nMilk, eggs,todo\n", "line 2, column 3: This cell has no header.");
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    refused(" \n", "The file is empty.");
    refused(b"PK\x03\x04rest", "This is a workbook");
    refused(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "This is not a text file.");
    refused(r#"{"cards":[]}"#, "This JSON has no “tasks”.");
    refused("Status,Priority\nTo Do,High\nDone,Low\n", "None of the first 50 rows is a header");
    refused(format!("// Saved in March\n{NERVE}"), "line 1, column 1: This is not valid JSON.");
    refused("Year,Rain\n2024,12\n", "None of the first 50 rows is a header");
    refused(r#"{"format":"ganglion-board","version":2,"tasks":[]}"#, "A newer Ganglion wrote this file");
}

#[test]
fn one_bad_file_stops_those_chosen_with_it() {
    assert!(Bench::new().preview(&[NERVE.as_bytes(), b"{"]).is_err());
}

#[test]
fn a_file_beyond_a_limit_is_told_the_limit() {
    assert_eq!(check_size(50_000_000), Ok(()));
    assert!(check_size(50_000_001).unwrap_err().starts_with("That is 51 MB, and the limit is 50 MB."));
    refused(format!("Title\n{}", "A\n".repeat(MOST_TASKS + 1)), "There are more than 20000 tasks.");
    let statuses: String = (0..24).map(|number| format!("A,Stage {number}\n")).collect();
    refused(format!("Title,Status\n{statuses}"), "line 25: The status “Stage 23” needs a new column");
}
