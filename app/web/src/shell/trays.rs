//! The files of each session's draft. Like its text, they are stored at once.

use super::{
    change, dispatch,
    effects::{keeping, store},
};
use ganglion_core::{
    console::Input,
    ids::{FileId, RunId, SessionKey},
    outbox::{Attached, Event},
};
use std::{cell::RefCell, collections::BTreeMap};
use wasm_bindgen::JsValue;

#[derive(Clone, PartialEq, Default)]
pub struct Tray {
    pub files: Vec<Attached>,
    /// How many more are being read or scaled.
    pub preparing: usize,
    /// Why files were not taken.
    pub refusals: Vec<String>,
}

thread_local! {
    /// Contents that the store could not take.
    static UNSAVED: RefCell<BTreeMap<FileId, JsValue>> = RefCell::default();
}

pub fn edit<T>(session: &SessionKey, edit: impl FnOnce(&mut Tray) -> T) -> T {
    change(|state| edit(state.trays.entry(session.clone()).or_default()))
}

/// Whether the draft has any.
pub async fn load(session: &SessionKey) -> bool {
    let Some(store) = store() else { return false };
    let stored = store.draft_files(session).await.unwrap_or_default();
    edit(session, |tray| {
        tray.files.retain(|file| UNSAVED.with_borrow(|unsaved| unsaved.contains_key(&file.id)));
        tray.files.extend(stored);
        !tray.files.is_empty()
    })
}

/// For a file of the draft, or of a message that is about to be posted.
pub async fn keep(session: &SessionKey, file: &Attached, content: JsValue) {
    if keeping(async |store| store.keep_file(session, file, &content).await).await.is_none() {
        UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(file.id.clone(), content));
    }
}

pub async fn remove(session: SessionKey, file: FileId) {
    edit(&session, |tray| tray.files.retain(|known| known.id != file));
    UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(&file));
    keeping(async |store| store.drop_draft_file(&session, &file).await).await;
}

pub(super) async fn clear(session: SessionKey) {
    load(&session).await;
    for file in edit(&session, std::mem::take).files {
        remove(session.clone(), file.id).await;
    }
}

pub(super) async fn read_for(message: RunId, files: Vec<FileId>) {
    let reading = async {
        let mut contents = Vec::new();
        for file in &files {
            let content = match UNSAVED.with_borrow(|unsaved| unsaved.get(file).cloned()) {
                Some(content) => content,
                None => store()?.file_content(file).await.ok()??,
            };
            contents.push(content.as_string()?);
        }
        Some(contents)
    };
    dispatch(Input::Outbox(Event::FilesRead(message, reading.await)));
}
