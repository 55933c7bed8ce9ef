//! Reads Nerve's `tasks.json` and `audit.log`, and Ganglion's export, which has the shape of both.

use super::{
    FORMAT, FORMAT_VERSION, Reading,
    reading::{Row, at, brief, cell, line},
    record::{Record, plain, wrong},
    settings, task,
};
use crate::{
    board::{Audit, Proposal, Request, Verdict},
    digest,
    gateway::json::{self, Fields as _},
    text::Text,
};
use serde_json::Value;

/// What `Request` reads of a payload.
const REQUESTED: &str =
    "id title description status priority assignee labels dependsOn parent dueAt estimateMin result";

/// A sheet may begin with a title such as "[Q1] Plan". JSON under a comment is bad JSON, and no sheet.
pub(super) fn is_json(text: &str) -> bool {
    let lines = text.lines().skip_while(|line| line.starts_with(['#', '/']));
    let mut marks = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | ']') | None))
}

/// Returns the kind of file that it was.
pub(super) fn read(reading: &mut Reading, text: &str) -> Result<Text, String> {
    reading.own = false;
    let is_row = |value: &Value| value.get("tasks").is_none() && value.get("action").is_some();
    let lines = || text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..);
    let filled = || lines().filter(|(text, _)| !text.trim().is_empty());
    let is_log_line = |text: &str| text.starts_with('{') && json::parse(text).is_some_and(|row| is_row(&row));
    // Either of the first two, since the first may be the damaged one.
    if !text.trim_start().starts_with('[') && filled().take(2).any(|(text, _)| is_log_line(text.trim_start())) {
        for (text, number) in filled() {
            audit(reading, parse(text, number)?).map_err(|problem| at(&line(number), &problem))?;
        }
        return Ok(Text::KindAudit);
    }
    match parse(text, 1)? {
        Value::Array(rows) if rows.first().is_some_and(|row| is_row(row) && row.get("ts").is_some()) => {
            each(reading, rows, Text::ImportAuditRow, audit).map(|()| Text::KindAudit)
        }
        Value::Array(tasks) => each(reading, tasks, Text::ImportTask, read_task).map(|()| Text::KindTaskList),
        file if file.get("tasks").is_some() => board(reading, file),
        _ => Err(Text::ImportNotBoard.get().into()),
    }
}

fn parse(text: &str, first_line: usize) -> Result<Value, String> {
    json::parse(text).map_or_else(|| serde_json::from_str(text), Ok).map_err(|fault| {
        let before = fault.line().saturating_sub(1);
        // The parser counts bytes, and an editor characters.
        let letters = text.split('\n').nth(before).unwrap_or_default().char_indices();
        let column = letters.take_while(|(byte, _)| *byte < fault.column()).count().max(1);
        let problem = if fault.is_eof() { Text::ImportCutShort } else { Text::ImportBadJson };
        at(&cell(first_line + before, &column.to_string()), problem.get())
    })
}

fn board(reading: &mut Reading, file: Value) -> Result<Text, String> {
    reading.own = file.text("format") == Some(FORMAT);
    let (version, known) = match reading.own {
        true => (file.count("version"), FORMAT_VERSION),
        false => (file.field("meta").count("schemaVersion"), 1),
    };
    match version.filter(|version| *version > known).map(|version| version.to_string()) {
        Some(version) if reading.own => return Err(Text::ImportNewer.with(&[("version", &version)])),
        Some(version) => reading.note(Text::NoteNewerNerve, &version),
        None => {}
    }
    let mut file = Record::new(file)?;
    let (tasks, proposals, rows) = (file.list("tasks")?, file.list("proposals")?, file.list("audit")?);
    let mut config = file.object("config")?.unwrap_or_default();
    for about_the_file in ["format", "version", "exportedAt", "meta"] {
        file.take(about_the_file);
    }
    config.keep("file", file.rest().into());
    settings::read(reading, config).map_err(|problem| at(Text::ImportConfig.get(), &problem))?;
    each(reading, tasks, Text::ImportTask, read_task)?;
    each(reading, proposals, Text::ImportProposal, proposal)?;
    each(reading, rows, Text::ImportAuditRow, audit)?;
    Ok(if reading.own { Text::KindExport } else { Text::KindNerve })
}

type Reader = fn(&mut Reading, Value) -> Result<(), String>;

fn each(reading: &mut Reading, items: Vec<Value>, place: Text, read: Reader) -> Result<(), String> {
    for (item, number) in items.into_iter().zip(1_usize..) {
        let name = item.text("title").or(item.text("id")).map(brief);
        read(reading, item).map_err(|problem| {
            let place = place.with(&[("number", &number.to_string())]);
            let named = name.map(|name| Text::ImportNamed.with(&[("place", &place), ("name", &name)]));
            at(&named.unwrap_or(place), &problem)
        })?;
    }
    Ok(())
}

fn read_task(reading: &mut Reading, task: Value) -> Result<(), String> {
    if ["id", "title", "description"].iter().all(|name| task.field(name).is_null()) && task.is_object() {
        return Err(Text::ImportNotTask.get().into());
    }
    task::read(reading, Record::new(task)?, None)
}

fn proposal(reading: &mut Reading, given: Value) -> Result<(), String> {
    let derived = digest::short(&[given.to_string().as_bytes()]);
    let mut record = Record::new(given)?;
    let id = record.text("id")?.unwrap_or(derived.into());
    let payload = record.take("payload").unwrap_or_default();
    let updates =
        record.text("type")?.map_or(payload.text("id").is_some(), |kind| kind.trim().eq_ignore_ascii_case("update"));
    // An agent wrote it, so a bad one is no fault of the file.
    let Ok(request) = (if updates { Request::update(&payload) } else { Request::create(&payload) }) else {
        reading.note(Text::NoteBadProposal, payload.text("title").unwrap_or(&id));
        return Ok(());
    };
    let mut payload = Record::new(payload)?;
    REQUESTED.split(' ').for_each(|name| drop(payload.take(name)));
    record.keep("payload", payload.rest().into());
    let verdict = match record.text("status")?.map(|status| status.trim().to_ascii_lowercase()).as_deref() {
        Some("pending") | None => Verdict::Pending,
        Some("approved") => Verdict::Approved,
        Some("rejected") => Verdict::Rejected,
        Some(other) => return Err(wrong("status", &other.into(), Text::WantedVerdict)),
    };
    reading.proposals.push(Proposal {
        id: id.trim().into(),
        request,
        by: record.text("proposedBy")?.unwrap_or("agent:main".into()),
        at: record.time("proposedAt", reading)?.unwrap_or(reading.now),
        source: record.text("sourceSessionKey")?.as_deref().map(Into::into),
        verdict,
        unknown: record.unknown(),
    });
    Ok(())
}

fn audit(reading: &mut Reading, row: Value) -> Result<(), String> {
    let mut row = Record::new(row)?;
    let action = row.text("action")?.unwrap_or_default();
    let Some(task) = row.text("taskId")? else {
        reading.note(Text::NoteRowWithoutTask, &action);
        return Ok(());
    };
    // Not the present time, by which a second import would take it for a new row.
    let at = row.time("ts", reading)?.unwrap_or(0);
    let actor = row.text("actor")?.unwrap_or_default();
    let detail = row.take("detail").as_ref().map(plain).unwrap_or_default();
    let detail = match row.unknown() {
        Some(unknown) => [&*detail, &unknown].join(" ").trim_start().into(),
        None => detail.into(),
    };
    reading.rows.push(Row { task: task.trim().into(), audit: Audit { at, actor, action, detail }, own: reading.own });
    Ok(())
}
