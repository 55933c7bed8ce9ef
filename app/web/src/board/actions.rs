//! Passes gestures to the core, and tells the user what came of them.

use crate::{
    platform::store::Store,
    shell::{self, toasts},
    ui,
};
use ganglion_core::{
    board::{Fields, Gesture, Place, Status, Task},
    ids::{SessionKey, TaskId},
    text::Text,
};
use std::cell::Cell;
use yew::prelude::*;

/// Returns what undoes it, or the words of a refusal.
pub fn attempt(gesture: Gesture) -> Result<Option<Gesture>, String> {
    // Some browsers ask the user, so this waits until there is something to lose.
    thread_local!(static ASKED: Cell<bool> = const { Cell::new(false) });
    if !shell::read(|state| state.console.is_online()) && !ASKED.replace(true) {
        Store::persist();
    }
    shell::act(|console| console.board().perform(gesture))
}

/// Whether it was done. A refusal is shown.
pub fn perform(gesture: Gesture) -> bool {
    attempt(gesture).map_err(toasts::show).is_ok()
}

pub fn on<E>(gesture: Gesture) -> Callback<E> {
    ui::on(move || _ = perform(gesture.clone()))
}

/// For a gesture whose result may be out of sight.
pub fn perform_and_say(gesture: Gesture, words: String) -> bool {
    match attempt(gesture) {
        Ok(Some(reverse)) => {
            toasts::offer_undo(words, Callback::from(move |chosen: bool| _ = chosen.then(|| undo(&reverse))))
        }
        Ok(None) => {}
        Err(refusal) => {
            toasts::show(refusal);
            return false;
        }
    }
    true
}

pub fn undo_last() {
    match shell::read(|state| state.console.board().last_undo()) {
        Some(reverse) => undo(&reverse),
        None => toasts::show(Text::NothingToUndo.get().into()),
    }
}

fn undo(reverse: &Gesture) {
    if let Err(refusal) = shell::act(|console| console.board().undo(reverse)) {
        toasts::show(refusal);
    }
}

pub fn add(fields: Fields, source: Option<SessionKey>) -> Gesture {
    Gesture::Add { id: shell::read(|state| state.console.board().fresh_task_id()), fields: fields.into(), source }
}

pub fn move_to(task: &TaskId, to: Status) -> Gesture {
    Gesture::Move { task: task.clone(), to, place: Place::Top }
}

pub fn delete(task: &Task) -> bool {
    perform_and_say(move_to(&task.id, Status::Deleted), Text::TaskDeleted.with(&[("task", &task.fields.title)]))
}

pub fn execute<E>(task: &TaskId) -> Callback<E> {
    let task = task.clone();
    ui::on(move || {
        let agent = shell::read(|state| state.console.main_session()?.agent()).unwrap_or("main".into());
        perform(Gesture::Execute { task: task.clone(), agent });
    })
}

pub fn make_task(session: &SessionKey, message: &str) {
    let fields = Fields::from_message(message);
    let words = Text::AddedToBoard.with(&[("task", &fields.title)]);
    perform_and_say(add(fields, Some(session.clone())), words);
}
