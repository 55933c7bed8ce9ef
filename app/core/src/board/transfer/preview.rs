//! What an import would do, in words for the user and as intents for the board.

use super::{Reading, identity, identity::Names, links, reading::Row, settings};
use crate::{
    board::{Audit, Config, Import, Intent, ORDER_STEP, Proposal, Setting, Task},
    ids::TaskId,
    text::Text,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// An intent becomes one entry of the log, which is read whole to show any of its tasks' trails.
const BATCH: usize = 50;

#[derive(Debug, Default)]
pub struct Preview {
    /// Each file's name, and what it turned out to be.
    pub files: Vec<(String, Text)>,
    pub questions: Vec<Question>,
    /// The tasks to add.
    pub tasks: Vec<Rc<Task>>,
    /// How many of the files' tasks the board has already.
    pub present: usize,
    pub proposals: usize,
    pub audit_rows: usize,
    /// The names of the columns to add.
    pub columns: Vec<String>,
    /// Each setting that differs in the files, and whether it lets agents do more unasked.
    pub settings: Vec<(String, bool)>,
    pub applies_settings: bool,
    pub notes: Vec<Note>,
    /// The board's settings afterwards.
    pub config: Config,
    /// For one call of `Desk::import`. Empty while a question is open.
    pub intents: Vec<Intent>,
}

/// Something that a file leaves open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Encoding,
    DateOrder,
    Unit,
    /// Whether to take the files' settings: `yes` or `no`.
    Settings,
}

/// An answer, and the words for it.
pub type Choice = (&'static str, String);

#[derive(Debug)]
pub struct Question {
    pub topic: Topic,
    pub label: String,
    pub choices: Vec<Choice>,
    /// Empty until the user has chosen, where no choice is safe to assume.
    pub chosen: &'static str,
}

/// One kind of thing that was filled in, changed or passed over.
#[derive(Debug)]
pub struct Note {
    pub what: Text,
    pub count: usize,
    pub examples: Vec<String>,
    /// There are further examples.
    pub more: bool,
}

impl Preview {
    pub fn awaits_answer(&self) -> bool {
        self.questions.iter().any(|question| question.chosen.is_empty())
    }
}

impl Reading<'_> {
    pub fn finish(mut self) -> Preview {
        let (mut tasks, names) = identity::settle(&mut self);
        self.put_last(&mut tasks);
        let tasks = links::resolve(&mut self, tasks, &names);
        let proposals = self.new_proposals(&names);
        let trails = self.new_trails(&tasks, &names);
        let mut intents: Vec<Intent> = self.configure(&tasks).into_iter().map(Intent::Configure).collect();
        intents.extend(tasks.chunks(BATCH).map(|part| Intent::Import(Import::Tasks(part.into()))));
        intents.extend(proposals.chunks(BATCH).map(|part| Intent::Import(Import::Proposals(part.into()))));
        intents.extend(trails.chunks(BATCH).map(|part| Intent::Import(Import::Audit(part.into()))));
        intents.retain(|_| !self.preview.awaits_answer());
        let audit_rows = trails.iter().map(|(_, rows)| rows.len()).sum();
        Preview { tasks, proposals: proposals.len(), audit_rows, intents, ..self.preview }
    }

    /// New cards go below those on the board.
    fn put_last(&self, tasks: &mut [Task]) {
        let last = self.board.tasks().map(|task| task.fields.order).max();
        let first = tasks.iter().map(|task| task.fields.order).min();
        let shift = last.zip(first).map_or(0, |(last, first)| last.saturating_add(ORDER_STEP).saturating_sub(first));
        tasks.iter_mut().for_each(|task| task.fields.order = task.fields.order.saturating_add(shift));
    }

    fn new_proposals(&mut self, names: &Names) -> Vec<Rc<Proposal>> {
        let (mut seen, mut fresh) = (BTreeSet::new(), Vec::new());
        for mut proposal in std::mem::take(&mut self.proposals) {
            if self.board.proposal(&proposal.id).is_none() && seen.insert(TaskId::from(proposal.id.as_str())) {
                proposal.request.task = proposal.request.task.map(|id| names.get(&id).cloned().unwrap_or(id));
                fresh.push(Rc::new(proposal));
            }
        }
        fresh
    }

    fn new_trails(&mut self, tasks: &[Rc<Task>], names: &Names) -> Vec<(TaskId, Vec<Audit>)> {
        let mut trails: Vec<(TaskId, Vec<Audit>)> = Vec::new();
        let mut places: BTreeMap<TaskId, usize> = BTreeMap::new();
        for Row { task, audit, own } in std::mem::take(&mut self.rows) {
            let (id, next) = (names.get(&task).unwrap_or(&task), trails.len());
            match self.board.task(id) {
                Some(held) if own || held.has_recorded(&audit) => {}
                None if tasks.is_empty() || !names.contains_key(&task) => self.note(Text::NoteRowOfNoTask, id.as_str()),
                _ => match trails.get_mut(*places.entry(id.clone()).or_insert(next)) {
                    Some((_, rows)) => rows.push(audit),
                    None => trails.push((id.clone(), vec![audit])),
                },
            }
        }
        trails
    }

    fn configure(&mut self, tasks: &[Rc<Task>]) -> Vec<Setting> {
        // A file that brings nothing new has been here before, and would undo what the user has set since.
        let applies =
            self.answer(Topic::Settings).map_or(!tasks.is_empty() || self.preview.present == 0, |it| it == "yes");
        let in_use = |key| tasks.iter().any(|task| task.fields.status == key);
        for column in std::mem::take(&mut self.implied) {
            if in_use(column.key.clone()) && self.wished.column(&column.key).is_none() {
                self.wished.set(Setting::Column(column));
            }
        }
        let mut config = Config::clone(self.board.config());
        let mut whole = config.clone();
        let mut settings = Vec::new();
        for column in self.wished.columns.iter().filter(|column| self.board.config().column(&column.key).is_none()) {
            let setting = Setting::Column(column.clone());
            whole.set(setting.clone());
            if applies || in_use(column.key.clone()) {
                self.preview.columns.push(column.name().into());
                settings.push(setting);
            }
        }
        let (changes, words) = settings::changes(whole, &self.wished);
        settings.extend(changes.into_iter().filter(|_| applies));
        settings.iter().for_each(|setting| config.set(setting.clone()));
        (self.preview.settings, self.preview.applies_settings, self.preview.config) = (words, applies, config);
        settings
    }
}
