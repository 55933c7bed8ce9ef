//! What has been gathered from the files of one import so far.

use super::{Choice, Locale, Note, Preview, Question, Topic};
use crate::{
    Millis,
    board::{Audit, Board, Column, Config, Proposal, Task},
    ids::TaskId,
    text::Text,
};

const EXAMPLES: usize = 3;
const EXAMPLE_CHARS: usize = 40;

pub(super) struct Reading<'a> {
    pub board: &'a Board,
    pub locale: Locale,
    pub now: Millis,
    answers: &'a [(Topic, String)],
    /// The file in hand was written by Ganglion, so its values are taken to the letter.
    pub own: bool,
    pub drafts: Vec<Draft>,
    pub proposals: Vec<Proposal>,
    pub rows: Vec<Row>,
    /// The board's settings with those of the files on top.
    pub wished: Config,
    /// A column for each status that neither the board nor a file's settings have.
    pub implied: Vec<Column>,
    pub preview: Preview,
}

/// A task whose id and links are still those of its file. The id is empty if the file gave none.
pub(super) struct Draft {
    pub task: Task,
    /// A second id by which other rows may name it.
    pub alias: Option<String>,
}

pub(super) struct Row {
    pub task: TaskId,
    pub audit: Audit,
    /// From an export. A board that has the task has this row too, though not as an imported one.
    pub own: bool,
}

impl<'a> Reading<'a> {
    pub fn new(board: &'a Board, answers: &'a [(Topic, String)], locale: Locale, now: Millis) -> Self {
        let (own, drafts, proposals, rows, implied, preview) = Default::default();
        let wished = Config::clone(board.config());
        Self { board, locale, now, answers, own, drafts, proposals, rows, wished, implied, preview }
    }

    pub fn answer(&self, topic: Topic) -> Option<&'a str> {
        self.answers.iter().rfind(|(asked, _)| *asked == topic).map(|(_, answer)| answer.as_str())
    }

    /// Puts a question in the preview, and gives its answer so far. With an empty `default`, the import waits for one.
    pub fn ask(&mut self, topic: Topic, label: String, choices: Vec<Choice>, default: &'static str) -> &'static str {
        let answered = choices.iter().map(|(value, _)| *value).find(|value| Some(*value) == self.answer(topic));
        let chosen = answered.unwrap_or(default);
        if chosen.is_empty() || self.preview.questions.iter().all(|question| question.topic != topic) {
            self.preview.questions.retain(|question| question.topic != topic);
            self.preview.questions.push(Question { topic, label, choices, chosen });
        }
        chosen
    }

    pub fn note(&mut self, what: Text, example: &str) {
        let notes = &mut self.preview.notes;
        if notes.iter().all(|note| note.what != what) {
            notes.push(Note { what, count: 0, examples: vec![], more: false });
        }
        let Some(note) = notes.iter_mut().find(|note| note.what == what) else { return };
        note.count += 1;
        let example = brief(example);
        if !example.is_empty() && !note.examples.contains(&example) {
            note.more = note.examples.len() == EXAMPLES;
            note.examples.extend((!note.more).then_some(example));
        }
    }
}

/// Enough of a value to find it by.
pub(super) fn brief(text: &str) -> String {
    let text = text.trim();
    let start: String = text.chars().take_while(|c| *c != '\n').take(EXAMPLE_CHARS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// A problem, with where it is.
pub(super) fn at(place: &str, problem: &str) -> String {
    Text::ImportAt.with(&[("place", place), ("problem", problem)])
}

pub(super) fn line(number: usize) -> String {
    Text::ImportLine.with(&[("line", &number.to_string())])
}

pub(super) fn cell(line: usize, column: &str) -> String {
    Text::ImportCell.with(&[("line", &line.to_string()), ("column", column)])
}
