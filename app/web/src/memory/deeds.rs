//! What the buttons do, and how each can be undone.

use crate::{
    reading::attempt,
    shell::{self, toasts},
};
use ganglion_core::{
    editor::disk::File,
    files::{Changes, Workspace},
    memory::{Anchor, Draft, Drafts, Writer},
    text::Text,
};
use std::cell::Cell;
use yew::Callback;

pub fn with_drafts<T>(work: impl FnOnce(Drafts) -> T) -> T {
    shell::act(|console| work(console.area()))
}

pub fn writer() -> Writer {
    shell::read(|state| Writer::of(&state.console))
}

pub fn title(heading: &str) -> &str {
    if heading.is_empty() { Text::MemoryOpening.get() } else { heading }
}

pub fn discard(draft: Draft) {
    with_drafts(|drafts| drafts.end(&draft.id));
    if !draft.edit.is_idle() {
        offer_undo(Text::MemoryDiscarded.get().into(), move || with_drafts(|drafts| drafts.put(draft)));
    }
}

pub fn delete_section(file: File, anchor: Anchor) {
    let done = Text::MemoryDeleted.with(&[("title", title(&anchor.title))]);
    shell::ask(writer().delete(file, anchor), |outcome| match outcome {
        Err(fault) => toasts::show(Text::MemoryNotDeleted.with(&[("cause", fault.message())])),
        Ok(deletion) => offer_undo(done, || {
            shell::ask(writer().undo(deletion), |outcome| {
                if let Err(fault) = outcome {
                    toasts::show(Text::MemoryNotRestored.with(&[("cause", fault.message())]));
                }
            });
        }),
    });
}

pub fn delete_day(File { agent, path, .. }: File) {
    let workspace = shell::read(|state| Workspace::new(&state.console.port(), &agent));
    let touch = move || shell::act(|console| console.area::<Changes>().touch(&agent));
    attempt(workspace.clone().remove(path.clone()), move |trashed| {
        touch();
        offer_undo(Text::MemoryDeleted.with(&[("title", &path)]), move || {
            attempt(workspace.rename(trashed, path), move |()| touch())
        });
    });
}

fn offer_undo(words: String, undo: impl FnOnce() + 'static) {
    let undo = Cell::new(Some(undo));
    toasts::offer_undo(
        words,
        Callback::from(move |chosen: bool| undo.take().filter(|_| chosen).map_or((), |undo| undo())),
    );
}
