//! The board as a spreadsheet: reads each row into a task's record.

mod cells;
mod header;
mod order;
mod spans;
mod write;

pub use write::to_csv;

use super::{
    MOST_TASKS, Reading, Topic, dates,
    reading::{at, brief, cell, line},
    record::Record,
    task,
};
use crate::text::Text;
use cells::{Row, Rows, unguard};
use header::{Header, RESULT_CONTINUED};
use serde_json::{Map, Value};

const UNITS: [(&str, Text, u32); 4] = [
    ("minutes", Text::UnitMinutes, 60),
    ("hours", Text::UnitHours, 3600),
    ("days", Text::UnitDays, spans::WORKDAY),
    ("points", Text::UnitPoints, 0),
];

/// Returns the kind of file that it was.
pub(super) fn read(reading: &mut Reading, text: &str) -> Result<Text, String> {
    let mut header = header::find(text)?;
    reading.own = header.own;
    let rows = task_rows(reading, &header, text)?;
    let order = order::decide(reading, &header, &rows)?;
    choose_units(reading, &mut header, &rows);
    name_unknown_columns(reading, &mut header, &rows);
    for row in &rows {
        let (record, alias) = record(reading, &header, row, order)?;
        task::read(reading, record, alias).map_err(|problem| at(&line(row.line), &problem))?;
    }
    Ok(Text::KindSheet)
}

fn task_rows(reading: &mut Reading, header: &Header, text: &str) -> Result<Vec<Row>, String> {
    let mut rows = Vec::new();
    for (index, row) in Rows::new(text, header.separator).enumerate() {
        let row = row?;
        let is_filled = |cell: &String| !cell.trim().is_empty();
        let Some(last) = row.cells.iter().rposition(is_filled).filter(|_| index != header.row) else { continue };
        let pairs = || header.columns.iter().zip(&row.cells);
        let has = |field: &str| pairs().any(|(column, cell)| column.field == field && is_filled(cell));
        let first = row.cells.iter().find(|cell| is_filled(cell)).map_or("", |cell| cell.trim());
        let sums = matches!(&*header::plain(first), "total" | "totals" | "subtotal" | "grandtotal" | "sum" | "summe");
        if index < header.row {
            if !first.to_ascii_lowercase().starts_with("sep=") {
                reading.note(Text::NoteAboveHeader, first);
            }
        } else if last >= header.columns.len() {
            return Err(at(&cell(row.line, &(last + 1).to_string()), Text::ImportExtraCell.get()));
        } else if !header.own
            && (last > 0 && pairs().all(|(column, cell)| column.name == cell.trim()) || sums && !has("status"))
        {
            reading.note(Text::NoteNoTask, &line(row.line));
        } else if !has("title") && !has("description") {
            reading.note(Text::NoteUntitledRow, &line(row.line));
        } else if rows.len() < MOST_TASKS {
            rows.push(row);
        } else {
            return Err(Text::ImportTooMany.with(&[("limit", &MOST_TASKS.to_string())]));
        }
    }
    Ok(rows)
}

/// An estimate of 3 may be minutes, hours or points.
fn choose_units(reading: &mut Reading, header: &mut Header, rows: &[Row]) {
    let is_linear = header.columns.iter().any(|column| column.name == "Cycle Number");
    for (index, column) in header.columns.iter_mut().enumerate() {
        let mut values = rows.iter().filter_map(|row| value(row.cells.get(index)?));
        if matches!(column.field, "estimateMin" | "actualMin") && column.unit.is_none() && values.any(spans::is_bare) {
            let choices = UNITS.iter().map(|(name, words, _)| (*name, words.get().into())).collect();
            let label = Text::AskUnit.with(&[("column", &column.name)]);
            let chosen = reading.ask(Topic::Unit, label, choices, if is_linear { "points" } else { "minutes" });
            column.unit = UNITS.iter().find(|(name, ..)| *name == chosen).map(|(.., seconds)| *seconds);
            if column.unit == Some(0) {
                column.field = "";
            }
        }
    }
}

/// Each gets a name of its own, under which its values are kept.
fn name_unknown_columns(reading: &mut Reading, header: &mut Header, rows: &[Row]) {
    let mut used = Map::new();
    for (index, column) in header.columns.iter_mut().enumerate().filter(|(_, column)| column.field.is_empty()) {
        if header.own && column.name == RESULT_CONTINUED {
            column.field = "result";
        } else if rows.iter().any(|row| row.cells.get(index).is_some_and(|cell| !cell.trim().is_empty())) {
            if column.name.is_empty() || used.insert(column.name.clone(), Value::Null).is_some() {
                let values = [("name", column.name.as_str()), ("number", &(index + 1).to_string())];
                column.name = Text::ImportColumn.with(&values).trim().into();
            }
            reading.note(Text::NoteUnknownColumn, &column.name);
        }
    }
}

fn record(
    reading: &Reading,
    header: &Header,
    row: &Row,
    order: Option<usize>,
) -> Result<(Record, Option<String>), String> {
    let mut record = Record::default();
    let (mut alias, mut result, mut labels, mut depends_on) = (None, String::new(), Vec::new(), Vec::new());
    for (column, raw) in header.columns.iter().zip(&row.cells) {
        let text = if header.own { unguard(raw).into() } else { unguard(raw.trim()).replace("\r\n", "\n") };
        let marks: &[char] = if header.own { &[','] } else { &[',', ';', '|', '\n'] };
        let items = text.split(marks).map(str::trim).filter(|item| !item.is_empty()).map(Value::from);
        match column.field {
            _ if text.is_empty() => {}
            "" => {
                // Jira names a parent by this number, not by its key.
                alias = alias.or((header::plain(&column.name) == "issueid").then(|| text.clone()));
                record.keep(&column.name, text.into());
            }
            "result" => result += &text,
            "title" | "description" => record.put(column.field, text.into()),
            _ if !header.own && value(raw).is_none() => {}
            "labels" => labels.extend(items),
            "dependsOn" => depends_on.extend(items),
            "estimateMin" | "actualMin" => {
                let minutes = value(raw).map(|text| spans::minutes(text, column.unit.unwrap_or(60))).transpose();
                let fault = |problem: Text| at(&cell(row.line, &column.name), &problem.with(&[("value", &brief(raw))]));
                record.put(column.field, minutes.map_err(fault)?.into());
            }
            field if order::is_date(field) => {
                let chosen = order.and_then(|order| order::pick(&dates::read(&text, reading.locale), order));
                record.put(field, chosen.or_else(|| dates::read_certain(&text, reading.locale)).into());
            }
            field => record.put(field, text.into()),
        }
    }
    record.put("result", result.into());
    record.put("labels", labels.into());
    record.put("dependsOn", depends_on.into());
    Ok((record, alias))
}

/// `None` for the ways in which people and spreadsheets say that there is none.
fn value(cell: &str) -> Option<&str> {
    let text = unguard(cell.trim());
    let blanks = ["", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "nan", "tbd", "unassigned"];
    blanks.iter().all(|blank| !text.eq_ignore_ascii_case(blank)).then_some(text)
}
