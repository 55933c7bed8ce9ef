//! Each session's unsent text. It is written on every change, so a crash loses none of it.

use super::effects::{keeping, store};
use ganglion_core::ids::SessionKey;
use std::{cell::RefCell, collections::BTreeMap};
use wasm_bindgen_futures::spawn_local;

thread_local! {
    /// Drafts that the store could not take.
    static UNSAVED: RefCell<BTreeMap<SessionKey, String>> = RefCell::default();
}

pub async fn load(session: &SessionKey) -> Option<String> {
    match UNSAVED.with_borrow(|unsaved| unsaved.get(session).cloned()) {
        Some(text) => Some(text),
        None => store()?.draft(session).await.ok()?,
    }
}

pub fn save(session: SessionKey, text: String) {
    spawn_local(async move {
        let saved = keeping(async |store| store.save_draft(&session, &text).await).await;
        UNSAVED.with_borrow_mut(
            |unsaved| if saved.is_some() { unsaved.remove(&session) } else { unsaved.insert(session, text) },
        );
    });
}

/// The stored draft is cleared in the transaction that stores the message.
pub fn sent(session: &SessionKey) {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.get_mut(session).map(String::clear));
}
