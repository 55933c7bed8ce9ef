//! Short notices that go away by themselves.

use super::{change, read};
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use yew::Callback;

const LIFE_MS: u32 = 8000;

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub id: u32,
    pub text: String,
    /// Told whether the user chose Undo, when the toast goes.
    pub settle: Option<Callback<bool>>,
}

pub fn show(text: String) {
    if !read(|state| state.toasts.iter().any(|toast| toast.text == text)) {
        add(text, None);
    }
}

pub fn offer_undo(text: String, settle: Callback<bool>) {
    add(text, Some(settle));
}

pub fn close(id: u32, undo: bool) {
    let closed = change(|state| state.toasts.extract_if(.., |toast| toast.id == id).next());
    if let Some(settle) = closed.and_then(|toast| toast.settle) {
        settle.emit(undo);
    }
}

/// A page that is going away does what it has not been told to undo.
pub(super) fn settle_all() {
    read(|state| state.toasts.iter().map(|toast| toast.id).collect::<Vec<_>>())
        .into_iter()
        .for_each(|id| close(id, false));
}

fn add(text: String, settle: Option<Callback<bool>>) {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    let id = LAST.replace(LAST.get() + 1);
    change(|state| state.toasts.push(Toast { id, text, settle }));
    Timeout::new(LIFE_MS, move || close(id, false)).forget();
}
