//! A board with its trails, without storage or a gateway.

use ganglion_core::{
    Millis,
    board::{
        Audit, Board, Intent, Task,
        transfer::{self, Locale, Preview, Source, Topic},
    },
    ids::TaskId,
    sync::{Entry, Fold, Stamp},
    text::Text,
};

pub const NERVE: &str = include_str!("files/tasks.json");
pub const AUDIT: &str = include_str!("files/audit.log");
pub const SHEET: &str = include_str!("files/sheet.csv");

pub const HOUR: Millis = 3_600_000;
/// 2025-03-14, noon in UTC.
pub const MARCH_14: Millis = 1_741_953_600_000;
pub const NOW: Millis = 1_760_000_000_000;

/// Latin-1 stands in for the browser's decoders.
pub const UTC: Locale = Locale {
    decode: |label, bytes| (label == "windows-1252").then(|| bytes.iter().copied().map(char::from).collect()),
    offset: |_| 0,
    separator: ',',
};

pub struct Bench {
    pub board: Board,
    pub trails: Vec<(TaskId, Audit)>,
    pub answers: Vec<(Topic, String)>,
    pub locale: Locale,
    entries: u32,
}

impl Bench {
    pub fn new() -> Self {
        Self { board: Board::default(), trails: vec![], answers: vec![], locale: UTC, entries: 0 }
    }

    pub fn with(file: impl AsRef<[u8]>) -> Self {
        let mut bench = Self::new();
        bench.import(file);
        bench
    }

    fn now(&self) -> Millis {
        NOW + Millis::from(self.entries) * 1000
    }

    pub fn commit(&mut self, intent: &Intent) {
        let stamp = Stamp { index: self.entries, at: self.now(), by: "operator".into() };
        let changes = self.board.decide(intent, &stamp).unwrap();
        changes.iter().for_each(|change| self.board.apply(change.clone(), &stamp));
        self.trails.extend(Audit::of(&Entry { stamp, changes }, self.board.config()));
        self.entries += 1;
    }

    pub fn preview(&self, files: &[&[u8]]) -> Result<Preview, String> {
        let sources: Vec<_> = files.iter().map(|bytes| Source { name: "file".into(), bytes: bytes.to_vec() }).collect();
        transfer::preview(&self.board, &sources, &self.answers, self.locale, self.now())
    }

    pub fn import_all(&mut self, files: &[&[u8]]) -> Preview {
        let preview = self.preview(files).unwrap();
        preview.intents.iter().for_each(|intent| self.commit(intent));
        preview
    }

    pub fn import(&mut self, file: impl AsRef<[u8]>) -> Preview {
        self.import_all(&[file.as_ref()])
    }

    pub fn task(&self, title: &str) -> &Task {
        self.board.tasks().find(|task| *task.fields.title == *title).unwrap_or_else(|| panic!("no task {title:?}"))
    }

    pub fn json(&self) -> String {
        transfer::to_json(&self.board, &self.trails, NOW)
    }

    pub fn csv(&self) -> String {
        transfer::to_csv(&self.board, self.locale)
    }
}

pub fn refusal(file: impl AsRef<[u8]>) -> String {
    Bench::new().preview(&[file.as_ref()]).expect_err("the file was accepted")
}

pub fn noted(preview: &Preview, what: Text) -> usize {
    preview.notes.iter().filter(|note| note.what == what).map(|note| note.count).sum()
}

pub fn titles(preview: &Preview) -> Vec<&str> {
    preview.tasks.iter().map(|task| &*task.fields.title).collect()
}
