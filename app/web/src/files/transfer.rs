//! Uploads and downloads. They go on when the pane is left.

use super::{
    actions::{Actions, asked},
    touch, workspace,
};
use crate::{
    platform::{files, intl},
    shell::{self, toasts},
    tools,
};
use ganglion_core::{
    chat::media,
    files::{
        path,
        transfer::{self, Clash, Content, Dock, Download, INLINE_BYTES, MOST_FILES, PIECE_BYTES, Parcel},
    },
    gateway::Failure,
    ids::{AgentId, SessionKey},
    text::Text,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

const FAILURES_TOLD: usize = 3;

pub fn download(agent: &AgentId, path: &str) {
    let (session, exists) = shell::read(|state| {
        let roster = state.console.roster();
        let main = roster.catalog().agents.0.iter().find(|listed| listed.id == *agent).map(|agent| agent.main.clone());
        let main = main.unwrap_or_else(|| SessionKey::from(format!("agent:{agent}:main").as_str()));
        let exists = roster.get(&main).is_some();
        (main, exists)
    });
    let name = path::name(path).to_owned();
    shell::ask(workspace(agent).download(path.into(), (!exists).then(|| session.clone())), move |found| {
        let refuse = |cause: &str| toasts::show(Text::MediaNotSaved.with(&[("name", &name), ("cause", cause)]));
        match found {
            // With its own type it could be a page of this origin.
            Ok(Download::Bytes(bytes)) => files::save(&name, "application/octet-stream", &bytes)
                .unwrap_or_else(|_| refuse(Text::MediaUnreadable.get())),
            Ok(Download::Served(whole)) => tools::download(&session, &media::File::at(&whole)),
            Err(failure) => refuse(failure.message()),
        }
    });
}

/// Of the paths in use, only those in `replaced` give way.
pub fn upload(actions: Actions, folder: &str, files: Vec<File>, replaced: Vec<String>) {
    if files.len() > MOST_FILES {
        return toasts::show(Text::FilesTooManyUploads.with(&[("limit", &intl::count(MOST_FILES as u64))]));
    }
    let mut upload = Upload { actions, replaced, dock: None, done: vec![], failures: 0, begun: 0, total: files.len() };
    let mut admitted = Vec::new();
    for file in files {
        let path = path::join(folder, &file.name());
        match transfer::objection(&path, file.size() as u64) {
            Some(cause) => upload.fail(&path, &cause),
            None => admitted.push((path, file)),
        }
    }
    spawn_local(upload.run(admitted));
}

struct Upload {
    actions: Actions,
    replaced: Vec<String>,
    dock: Option<Dock>,
    /// The path that each file asked for, and the one it got.
    done: Vec<(String, String)>,
    failures: usize,
    begun: usize,
    total: usize,
}

impl Upload {
    async fn run(mut self, mut files: Vec<(String, File)>) {
        while !files.is_empty() {
            let count = transfer::batch(files.iter().map(|(_, file)| file.size() as u64));
            self.send(files.drain(..count).collect()).await;
        }
        if let Some(dock) = self.dock.take() {
            asked(dock.close()).await;
        }
        let words = match self.done.as_slice() {
            [] => return,
            [(asked, given)] if self.total == 1 && asked == given => {
                Text::FilesUploaded.with(&[("name", path::name(given))])
            }
            [(_, given)] if self.total == 1 => Text::FilesUploadedAs.with(&[("name", path::name(given))]),
            done => {
                let [count, total] = [done.len(), self.total].map(|count| intl::count(count as u64));
                let is_renamed = done.iter().any(|(asked, given)| asked != given);
                if is_renamed { Text::FilesUploadedNumbered } else { Text::FilesUploadedMany }
                    .with(&[("count", &count), ("total", &total)])
            }
        };
        toasts::show(words);
        self.done.first().inspect(|(_, given)| self.actions.show(given));
    }

    async fn send(&mut self, batch: Vec<(String, File)>) {
        let (mut parcels, mut spare, mut last) = (Vec::new(), Vec::new(), String::new());
        for (path, file) in batch {
            self.begun += 1;
            let mut staged = Vec::new();
            match self.content(&file, &mut staged).await {
                Ok(content) => {
                    let clash = if self.replaced.contains(&path) { Clash::Replace } else { Clash::KeepBoth };
                    parcels.push(Parcel { path, clash, content });
                }
                Err(failure) => {
                    spare.append(&mut staged);
                    self.fail(&path, failure.message());
                }
            }
            last = file.name();
        }
        if parcels.is_empty() && spare.is_empty() {
            return;
        }
        let _working = self.actions.announce(self.progress(&last, 100));
        let paths: Vec<_> = parcels.iter().map(|parcel| parcel.path.clone()).collect();
        let outcomes = asked(workspace(&self.actions.agent).upload(parcels, spare)).await;
        touch(&self.actions.agent);
        for (path, outcome) in paths.into_iter().zip(outcomes) {
            match outcome {
                Ok(given) => self.done.push((path, given)),
                Err(failure) => self.fail(&path, failure.message()),
            }
        }
    }

    async fn content(&mut self, file: &File, staged: &mut Vec<String>) -> Result<Content, Failure> {
        let (size, unreadable) = (file.size() as u64, || Failure::saying(Text::FilesUnreadable.get()));
        if size <= INLINE_BYTES {
            return files::read(file).await.map(Content::Bytes).ok_or_else(unreadable);
        }
        for start in (0..size).step_by(PIECE_BYTES as usize) {
            let _working = self.actions.announce(self.progress(&file.name(), start * 100 / size));
            let dock = match self.dock.take() {
                Some(dock) => dock,
                None => asked(workspace(&self.actions.agent).dock()).await?,
            };
            self.dock = Some(dock.clone());
            let piece =
                file.slice_with_f64_and_f64(start as f64, (start + PIECE_BYTES) as f64).map_err(|_| unreadable())?;
            let piece = asked(dock.stage(files::read(&piece).await.ok_or_else(unreadable)?)).await;
            // A terminal belongs to its socket.
            self.dock.take_if(|_| piece == Err(Failure::Disconnected));
            staged.push(piece?);
        }
        Ok(Content::Staged(staged.clone()))
    }

    fn progress(&self, name: &str, percent: u64) -> String {
        let [place, total, percent] = [self.begun as u64, self.total as u64, percent].map(intl::count);
        Text::FilesUploading.with(&[("name", name), ("place", &place), ("total", &total), ("percent", &percent)])
    }

    fn fail(&mut self, path: &str, cause: &str) {
        self.failures += 1;
        if self.failures <= FAILURES_TOLD {
            toasts::show(Text::FilesNotUploaded.with(&[("name", path::name(path)), ("cause", cause)]));
        }
    }
}
