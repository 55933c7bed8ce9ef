//! Sends a prompt again, changed or not, in place of itself and all that followed.

use super::{Sheet, attach, deeds, sheets};
use crate::{
    chat::focus_composer,
    platform::{page, random},
    shell::{self, toasts},
    ui::{self, Dialog},
};
use ganglion_core::{
    chat::Loading,
    compose::trimmed,
    console::Command,
    ids::{MessageId, SessionKey},
    lineage::rewind::Turn,
    outbox::Outgoing,
    text::{self, Text},
};
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlTextAreaElement};
use yew::prelude::*;

thread_local! {
    /// A double click on Regenerate must not send twice.
    static BUSY: Cell<bool> = const { Cell::new(false) };
}

enum Hitch {
    Failed(String),
    FilesMissing(String),
}

pub fn regenerate(session: SessionKey, turn: Turn) {
    let again = turn.clone();
    resend(session, turn.clone(), &turn.words, false, move |hitch| match hitch {
        Some(Hitch::Failed(cause)) => toasts::show(cause),
        Some(Hitch::FilesMissing(_)) => sheets::open(Sheet::Edit(again)),
        None => {}
    });
}

/// The files are fetched first, so that nothing is taken off that could not be sent again, unless `lenient`.
fn resend(session: SessionKey, turn: Turn, words: &str, lenient: bool, done: impl FnOnce(Option<Hitch>) + 'static) {
    if BUSY.replace(true) {
        return;
    }
    let done = move |hitch| {
        BUSY.set(false);
        done(hitch);
    };
    let (key, text) = (session.clone(), turn.reworded(words));
    let fetched = move |files: Vec<File>, misses: Vec<String>| match shell::read(|state| state.console.objection(&text))
    {
        Some(objection) => done(Some(Hitch::Failed(objection))),
        None if !misses.is_empty() && !lenient => done(Some(Hitch::FilesMissing(text::sentences(&misses)))),
        None if text.is_empty() && files.is_empty() => done(Some(Hitch::Failed(Text::EditEmpty.get().into()))),
        None => replace(key, turn.prompt, text, files, done),
    };
    attach::fetch_again(session, turn.files, Box::new(fetched));
}

fn replace(
    session: SessionKey,
    prompt: MessageId,
    text: String,
    fetched: Vec<File>,
    done: impl FnOnce(Option<Hitch>) + 'static,
) {
    // An earlier try may have worked, with only its answer lost.
    let taken_off = shell::read(|state| {
        state.console.conversation(&session).is_some_and(|chat| chat.transcript().get(&prompt).is_none())
    });
    let subject = deeds::subject(&session);
    let rewinding = async move { if taken_off { Ok(()) } else { subject.rewind(prompt).await } };
    shell::ask(rewinding, move |rewound| match rewound {
        Ok(()) => spawn_local(async move {
            let mut files = Vec::new();
            for file in &fetched {
                attach::prepare(&session, file, &files).await.map_or_else(toasts::show, |file| files.push(file));
            }
            deeds::refresh(&session);
            shell::command(Command::Post(Outgoing {
                files,
                ..Outgoing::words(random::run_id(), session, text.into(), false)
            }));
            done(None);
            focus_composer();
        }),
        Err(failure) => done(Some(Hitch::Failed(Text::EditFailedBecause.with(&[("cause", failure.message())])))),
    });
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub turn: Turn,
}

#[component]
pub fn Edit(Props { session, turn }: &Props) -> Html {
    let (area, progress) = (use_node_ref(), use_state(Loading::default));
    use_effect_with((area.clone(), turn.words.clone()), |(area, words)| {
        area.cast::<HtmlTextAreaElement>().iter().for_each(|area| area.set_value(words))
    });
    let close = sheets::close(|sheet| matches!(sheet, Sheet::Edit(_)));
    let warned = use_mut_ref(|| false);
    let submit = {
        let (session, turn, area, progress, close) =
            (session.clone(), turn.clone(), area.clone(), progress.clone(), close.clone());
        ui::on(move || {
            if *progress == Loading::Busy {
                return;
            }
            progress.set(Loading::Busy);
            let (progress, close) = (progress.setter(), close.clone());
            let (lenient, warned) = (*warned.borrow(), warned.clone());
            resend(session.clone(), turn.clone(), trimmed(&ui::value_of(&area)), lenient, move |hitch| match hitch {
                None => close.emit(()),
                Some(Hitch::Failed(cause)) => progress.set(Loading::Failed(cause)),
                Some(Hitch::FilesMissing(which)) => {
                    warned.replace(true);
                    progress.set(Loading::Failed(text::sentences([&which, Text::EditLosesFiles.get()])));
                }
            });
        })
    };
    let onkeydown = submit.filter_reform(|event: KeyboardEvent| {
        let sends = event.key() == "Enter" && !event.shift_key() && !ui::is_composing(&event) && !page::is_touch();
        sends.then(|| event.prevent_default())
    });
    html! {
        <Dialog title={Text::EditMessage} action={Text::Send} busy={*progress == Loading::Busy} onsubmit={submit.reform(drop)} onclose={close}>
            <label class="field edited">
                <textarea ref={area} dir="auto" rows="4" aria-label={Text::EditMessage.get()} onkeydown={move |event| _ = onkeydown.emit(event)} />
            </label>
            <p class="hint">{ Text::EditKeepsVersion.get() }</p>
            if let Loading::Failed(cause) = &*progress { <p class="form-error" role="alert">{ cause }</p> }
        </Dialog>
    }
}
