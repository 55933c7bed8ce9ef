//! Writes the board as a sheet, in the order in which it is shown.

use super::{
    cells::{guard, write_row},
    header::{COLUMNS, RESULT_CONTINUED},
};
use crate::{
    board::{
        Board, Filter, Status, Task,
        transfer::{Locale, dates, record},
    },
    ids::TaskId,
};
use serde_json::{Map, Value};

/// Excel's cells hold 32,767 UTF-16 units, and spill the rest into new rows.
const CELL_UNITS: usize = 32_000;

pub fn to_csv(board: &Board, locale: Locale) -> String {
    let lanes = board.lanes(&Filter { everything: true, ..Filter::default() });
    let cards = lanes.iter().filter(|lane| lane.column.key != Status::Deleted).flat_map(|lane| &lane.cards);
    let tasks: Vec<_> = cards.map(|card| (&card.task, record::stored(card.task.unknown.as_deref()))).collect();
    let mut extras = Map::new();
    for name in tasks.iter().flat_map(|(_, unknown)| unknown.keys()) {
        extras.insert(name.clone(), Value::Null);
    }
    let continues = tasks.iter().any(|(task, _)| !halves(&task.fields.result).1.is_empty());
    // Without the mark, Excel reads UTF-8 as the system's legacy encoding.
    let mut file = String::from('\u{FEFF}');
    let names = COLUMNS.iter().map(|(_, name, _)| *name).chain(continues.then_some(RESULT_CONTINUED));
    let names: Vec<String> = names.chain(extras.keys().map(String::as_str)).map(guard).collect();
    write_row(&mut file, &names, locale.separator);
    for (task, unknown) in &tasks {
        let mut cells = cells(board, task, locale);
        cells.extend(continues.then(|| guard(halves(&task.fields.result).1)));
        cells.extend(extras.keys().map(|name| guard(&unknown.get(name).map(record::plain).unwrap_or_default())));
        write_row(&mut file, &cells, locale.separator);
    }
    file
}

/// In the order of `COLUMNS`.
fn cells(board: &Board, task: &Task, locale: Locale) -> Vec<String> {
    let fields = &task.fields;
    let optional = |text: Option<&str>| guard(text.unwrap_or_default());
    let minutes = |minutes: Option<u32>| minutes.map(|minutes| minutes.to_string()).unwrap_or_default();
    let to_the_second = |at| dates::write(at - at % 1000, locale);
    let links = |ids: &[TaskId]| {
        let listed = ids.iter().filter(|id| board.task(id).is_some_and(|other| !other.is_deleted()));
        guard(&listed.map(TaskId::as_str).collect::<Vec<_>>().join(", "))
    };
    // Another board knows a renamed column only by its key.
    let title = board.config().column(&fields.status).map(|column| &*column.title).filter(|title| !title.is_empty());
    let name =
        Some(title.unwrap_or(fields.status.english_name())).filter(|name| Status::from_name(name) == fields.status);
    vec![
        guard(&fields.title),
        guard(name.unwrap_or(fields.status.key())),
        fields.priority.key().into(),
        optional(fields.assignee.as_deref()),
        guard(&fields.labels.join(", ")),
        fields.due_at.map(|at| dates::write(at, locale)).unwrap_or_default(),
        minutes(fields.estimate_min),
        minutes(fields.actual_min),
        guard(&fields.description),
        guard(halves(&fields.result).0),
        links(&fields.depends_on),
        links(fields.parent.as_slice()),
        optional(fields.model.as_deref()),
        optional(fields.thinking.as_deref()),
        guard(&task.created_by),
        to_the_second(task.created_at),
        to_the_second(task.updated_at),
        guard(task.id.as_str()),
    ]
}

fn halves(text: &str) -> (&str, &str) {
    let mut units = 0;
    let beyond = text.find(|c: char| {
        units += c.len_utf16();
        units > CELL_UNITS
    });
    beyond.and_then(|place| text.split_at_checked(place)).unwrap_or((text, ""))
}
