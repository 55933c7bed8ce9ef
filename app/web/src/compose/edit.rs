//! Sends a prompt again, changed or not, in place of itself and all that followed.

use super::{Sheet, attach, deeds, sheets};
use crate::{
    chat::focus_composer,
    platform::{page, random},
    shell,
    ui::{self, Dialog},
};
use ganglion_core::{
    chat::Loading,
    compose::trimmed,
    console::Command,
    ids::SessionKey,
    lineage::rewind::{Turn, Unsent},
    outbox::Outgoing,
    text::Text,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub fn resend(session: SessionKey, turn: Turn, words: &str, done: impl FnOnce(Result<(), String>) + 'static) {
    let text = turn.reworded(words);
    let (objection, taken_off) = shell::read(|state| {
        let is_gone =
            state.console.conversation(&session).is_some_and(|chat| chat.transcript().get(&turn.prompt).is_none());
        (state.console.objection(&text), is_gone)
    });
    if let Some(objection) =
        objection.or_else(|| (text.is_empty() && !turn.has_pictures).then(|| Text::EditEmpty.get().into()))
    {
        return done(Err(objection));
    }
    // An earlier try may have worked, with only its answer lost.
    let subject = deeds::subject(&session);
    let rewinding = async move { if taken_off { Ok(Unsent::default()) } else { subject.rewind(turn.prompt).await } };
    shell::ask(rewinding, move |rewound| match rewound {
        Ok(unsent) => spawn_local(async move {
            let files = attach::keep_again(&session, unsent.pictures).await;
            deeds::refresh(&session);
            shell::command(Command::Post(Outgoing {
                files,
                ..Outgoing::words(random::run_id(), session, text.into(), false)
            }));
            done(Ok(()));
            focus_composer();
        }),
        Err(failure) => done(Err(Text::EditFailedBecause.with(&[("cause", failure.message())]))),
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
    let submit = {
        let (session, turn, area, progress, close) =
            (session.clone(), turn.clone(), area.clone(), progress.clone(), close.clone());
        ui::on(move || {
            if *progress == Loading::Busy {
                return;
            }
            progress.set(Loading::Busy);
            let (progress, close) = (progress.setter(), close.clone());
            let done = move |result: Result<(), String>| {
                result.map_or_else(|cause| progress.set(Loading::Failed(cause)), |()| close.emit(()))
            };
            resend(session.clone(), turn.clone(), trimmed(&ui::value_of(&area)), done);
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
            if turn.has_documents { <p class="hint">{ Text::EditLosesFiles.get() }</p> }
            if let Loading::Failed(cause) = &*progress { <p class="form-error" role="alert">{ cause }</p> }
        </Dialog>
    }
}
