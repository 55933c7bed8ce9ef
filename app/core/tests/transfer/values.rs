//! Dates and lengths of time in a sheet.

use crate::bench::*;
use ganglion_core::{
    Millis,
    board::transfer::{Locale, Topic},
};

const DAY: Millis = 24 * HOUR;

fn due(cell: &str) -> Option<Millis> {
    Bench::with(format!("Title\tDue\nA\t{cell}\n")).task("A").fields.due_at
}

#[test]
fn a_day_is_read_in_any_usual_form() {
    let forms = "2025-03-14|2025/3/14|14/03/2025|3/14/2025|14.03.2025|3/14/25|14 March 2025|Friday, March 14th, 2025|\
                 14-Mar-25|14. März 2025|2025年3月14日|20250314|45730|1741953600|1741953600000";
    forms.split('|').for_each(|form| assert_eq!(due(form), Some(MARCH_14), "{form}"));
}

#[test]
fn a_time_is_read_with_its_zone() {
    let forms = "2025-03-14 18:00|3/14/2025 6:00:00 PM|2025-03-14T19:00:00.000+01:00|2025-03-14T12:30-0530|45730,75|\
                 Fri Mar 14 2025 18:00:00 GMT+0000 (GMT)";
    forms.split('|').for_each(|form| assert_eq!(due(form), Some(MARCH_14 + 6 * HOUR), "{form}"));
}

#[test]
fn a_date_without_a_zone_is_local() {
    let mut bench = Bench::new();
    bench.locale = Locale { offset: |_| 9 * HOUR as i64, ..UTC };
    assert_eq!(bench.import("Title,Due\nA,2025-03-14\n").tasks[0].fields.due_at, Some(MARCH_14 - 9 * HOUR));
}

#[test]
fn a_placeholder_is_no_date() {
    assert_eq!(["-", "n/a", "TBD"].map(due), [None; 3]);
}

#[test]
fn the_rest_of_the_column_decides_an_ambiguous_date() {
    let first = |other: &str| Bench::with(format!("Title,Due\nA,03/04/2025\nB,{other}\n")).task("A").fields.due_at;
    assert_eq!(first("14/03/2025"), Some(MARCH_14 + 20 * DAY));
    assert_eq!(first("03/14/2025"), Some(MARCH_14 - 10 * DAY));
}

#[test]
fn a_date_that_stays_ambiguous_holds_the_import_until_the_user_chooses() {
    let file = "Title,Due\nA,03/04/2025\nB,2025-03-14\n";
    let mut bench = Bench::new();
    let asking = bench.import(file);
    assert!(asking.awaits_answer() && asking.intents.is_empty());
    assert_eq!(
        asking.questions[0].choices,
        [("day", "Day first: 2025-04-03".into()), ("month", "Month first: 2025-03-04".into())]
    );
    bench.answers.push((Topic::DateOrder, "month".into()));
    bench.import(file);
    assert_eq!(bench.task("A").fields.due_at, Some(MARCH_14 - 10 * DAY));
}

#[test]
fn a_length_of_time_is_read_in_any_usual_form() {
    let minutes =
        |header: &str, cell: &str| Bench::with(format!("Title\t{header}\nA\t{cell}\n")).task("A").fields.estimate_min;
    for form in ["90", "90.0", "９０", "090", "9E1", "90 min", "1,5 h", "1.5h", "1h 30m", "1h30", "1:30", "01:30:00"]
    {
        assert_eq!(minutes("Estimate", form), Some(90), "{form}");
    }
    for form in ["1,200", "1.200", "1 200", "1'200", "1.200,0", "1,200.0", "2.5d"] {
        assert_eq!(minutes("estimate_min", form), Some(1200), "{form}");
    }
    assert_eq!(minutes("Estimate in hours", "0,125"), Some(8));
}

#[test]
fn the_user_may_say_what_a_bare_estimate_counts() {
    let mut bench = Bench::new();
    bench.answers.push((Topic::Unit, "hours".into()));
    let preview = bench.import("Title,Estimate\nA,2\n");
    assert_eq!((preview.questions[0].chosen, preview.tasks[0].fields.estimate_min), ("hours", Some(120)));
}
