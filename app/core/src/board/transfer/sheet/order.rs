//! Decides whether a sheet's 01/02/2024 is in January or February.

use super::{cells::Row, header::Header, value};
use crate::{
    board::transfer::{
        Reading, Topic, dates,
        reading::{at, brief, cell},
    },
    text::Text,
};

/// In the order of `dates::Readings`.
const ORDERS: [(&str, Text); 3] = [("day", Text::DayFirst), ("month", Text::MonthFirst), ("year", Text::YearFirst)];

pub(super) fn is_date(field: &str) -> bool {
    matches!(field, "dueAt" | "createdAt" | "updatedAt")
}

/// Which of a date's readings holds in this sheet. `None` until the user has said.
pub(super) fn decide(reading: &mut Reading, header: &Header, rows: &[Row]) -> Result<Option<usize>, String> {
    let mut possible = vec![0, 1, 2];
    let mut unsure = Vec::new();
    for row in rows {
        for (column, text) in header.columns.iter().zip(&row.cells).filter(|(column, _)| is_date(column.field)) {
            let Some(text) = value(text) else { continue };
            let readings = dates::read(text, reading.locale);
            possible.retain(|order| pick(&readings, *order).is_some());
            if possible.is_empty() {
                let problem = if readings == [None; 3] { Text::ImportBadDate } else { Text::ImportMixedDates };
                return Err(at(&cell(row.line, &column.name), &problem.with(&[("value", &brief(text))])));
            }
            if differ(&readings, &possible) {
                unsure.push((text, readings));
            }
        }
    }
    let Some((example, readings)) = unsure.iter().find(|(_, readings)| differ(readings, &possible)) else {
        return Ok(possible.first().copied());
    };
    let choice = |order: &usize| {
        let (name, words) = ORDERS.get(*order)?;
        let date = dates::write(pick(readings, *order)?, reading.locale);
        Some((*name, words.with(&[("date", date.get(..10)?)])))
    };
    let choices = possible.iter().filter_map(choice).collect();
    let chosen = reading.ask(Topic::DateOrder, Text::AskDateOrder.with(&[("value", &brief(example))]), choices, "");
    Ok(ORDERS.iter().position(|(name, _)| *name == chosen))
}

pub(super) fn pick(readings: &dates::Readings, order: usize) -> Option<crate::Millis> {
    *readings.get(order)?
}

fn differ(readings: &dates::Readings, orders: &[usize]) -> bool {
    orders.iter().zip(orders.iter().skip(1)).any(|(one, other)| pick(readings, *one) != pick(readings, *other))
}
