//! Finds a sheet's header, and what each of its columns holds.

use super::cells::{Rows, unguard};
use crate::text::Text;

/// How far down the header may be.
const FIRST_ROWS: usize = 50;
/// A tab first: in a list of one column, a comma is more likely part of a title.
const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// A task's field, the header that an export gives it, and the headers that mean it, the surest first.
pub(super) const COLUMNS: [(&str, &str, &str); 18] = [
    (
        "title",
        "Title",
        "title summary cardname taskname tasktitle task name subject todo item card issue tasks titel aufgabe titre tâche título titulo tarea tarefa titolo 标题 任务名称 任务",
    ),
    (
        "status",
        "Status",
        "status state listname list column stage section sectioncolumn bucket bucketname statut état estado stato 状态",
    ),
    ("priority", "Priority", "priority prio priorität priorité prioridad prioridade 优先级"),
    (
        "assignee",
        "Assignee",
        "assignee assignedto assignees owner members responsible who verantwortlich responsable 负责人",
    ),
    ("labels", "Labels", "labels label tags tag étiquettes etiquetas 标签"),
    (
        "dueAt",
        "Due",
        "due duedate dueat dueon dueby deadline targetdate fällig fälligam fälligkeit échéance vencimiento 截止日期 截止时间",
    ),
    (
        "estimateMin",
        "Estimate (min)",
        "estimate estimated originalestimate timeestimate estimatedtime effort duration aufwand 预估用时",
    ),
    ("actualMin", "Time spent (min)", "timespent actual actualtime spent 实际用时"),
    (
        "description",
        "Description",
        "description carddescription desc details notes note body beschreibung notizen descripción descrição 描述 备注",
    ),
    ("result", "Result", "result"),
    ("dependsOn", "Depends on", "dependson dependencies blockedby blockedbydependencies inwardissuelinkblocks"),
    ("parent", "Parent", "parent parentid parentkey parenttask parentissue"),
    ("model", "Model", "model"),
    ("thinking", "Thinking", "thinking"),
    ("createdBy", "Created by", "createdby creator reporter author"),
    ("createdAt", "Created", "created createdat createdon createddate datecreated creationdate erstellt"),
    ("updatedAt", "Updated", "updated updatedat updatedon lastupdated modified lastmodified lastactivitydate"),
    ("id", "ID", "id issuekey key cardid taskid issueid"),
];

/// Holds what is beyond the length of a spreadsheet's cell.
pub(super) const RESULT_CONTINUED: &str = "Result, continued";

/// The endings of a header that name a unit, with its seconds.
const UNITS: [(&str, u32); 4] = [
    ("minutes mins min m 分钟", 60),
    ("hours hrs hr h 小时", 3600),
    ("seconds secs sec s", 1),
    ("days d 天", super::spans::WORKDAY),
];

pub(super) struct Header {
    pub separator: char,
    /// How many rows are above it.
    pub row: usize,
    pub columns: Vec<Heading>,
    /// Ganglion wrote it.
    pub own: bool,
}

impl Header {
    fn has_titles(&self) -> bool {
        self.columns.iter().any(|column| column.field == "title")
    }
}

pub(super) struct Heading {
    pub name: String,
    /// Empty for one that the board does not know.
    pub field: &'static str,
    /// The seconds in one of its numbers, if the header says.
    pub unit: Option<u32>,
}

pub(super) fn find(text: &str) -> Result<Header, String> {
    let first = text.trim_start_matches('"');
    let declared = first.strip_prefix("sep=").or(first.strip_prefix("SEP=")).and_then(|rest| rest.chars().next());
    let mut best = None;
    let mut best_score = (0, false, false);
    for separator in declared.into_iter().chain(SEPARATORS) {
        for (row, cells) in Rows::new(text, separator).take(FIRST_ROWS).map_while(Result::ok).enumerate() {
            let header = read(&cells.cells, separator, row);
            let known = header.columns.iter().filter(|column| !column.field.is_empty()).count();
            // A title above the header may well be "Tasks", but it stands alone in its row.
            let score =
                (known, header.has_titles(), cells.cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1);
            if score > best_score {
                (best, best_score) = (Some(header), score);
            }
        }
    }
    // Not the best of those with titles: under a header that lacks them, a row in "To do" would pass for one.
    best.filter(Header::has_titles).ok_or_else(|| Text::ImportNoHeader.with(&[("rows", &FIRST_ROWS.to_string())]))
}

fn read(cells: &[String], separator: char, row: usize) -> Header {
    let own = cells.iter().map(String::as_str).take(COLUMNS.len()).eq(COLUMNS.iter().map(|(_, name, _)| *name));
    let heading = |cell: &String| Heading { name: unguard(cell.trim()).into(), field: "", unit: None };
    let mut columns: Vec<Heading> = cells.iter().map(heading).collect();
    let plain: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
    // What follows an export's own columns was unknown before, and stays so whatever it is called.
    let plain = plain.get(..COLUMNS.len()).filter(|_| own).unwrap_or(&plain);
    for (field, _, names) in COLUMNS {
        // Jira gives each label and each link a column of its own.
        let repeats = matches!(field, "labels" | "dependsOn");
        let timed = matches!(field, "estimateMin" | "actualMin");
        let mut found = false;
        for name in names.split(' ') {
            for (column, plain) in columns.iter_mut().zip(plain) {
                let Some(rest) = plain.strip_prefix(name).filter(|_| repeats || !found) else { continue };
                let ending = rest.strip_prefix("in").unwrap_or(rest);
                let unit = UNITS.iter().find(|(names, _)| timed && names.split(' ').any(|name| name == ending));
                if column.field.is_empty() && (rest.is_empty() || unit.is_some()) {
                    (column.field, column.unit, found) = (field, unit.map(|(_, seconds)| *seconds), true);
                }
            }
        }
    }
    if plain.iter().any(|name| name == "issuekey") {
        // Jira counts in seconds, and does not say so.
        columns.iter_mut().for_each(|column| column.unit = column.unit.or(Some(1)));
    }
    Header { separator, row, columns, own }
}

pub(super) fn plain(name: &str) -> String {
    name.chars().take(64).filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
}
