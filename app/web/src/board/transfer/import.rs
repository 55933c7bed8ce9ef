//! The file input, and the dialogs that follow a choice.

use super::{locale, preview};
use crate::{
    platform::{self, files, intl},
    shell::{self, toasts},
    ui::{self, Dialog, Icon},
};
use ganglion_core::{
    board::transfer::{self, MOST_MEGABYTES, Preview, Source, Topic},
    text::Text,
};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlElement};
use yew::prelude::*;

/// The chosen files, and what would come of them with the answers so far.
struct Attempt {
    sources: Rc<Vec<Source>>,
    answers: Vec<(Topic, String)>,
    outcome: Result<Preview, String>,
}

impl Attempt {
    fn new(sources: Rc<Vec<Source>>, answers: Vec<(Topic, String)>) -> Self {
        let board = shell::read(|state| state.console.board().log().shown());
        let outcome = transfer::preview(&board, &sources, &answers, locale(), platform::now());
        Self { sources, answers, outcome }
    }

    async fn read(chosen: Vec<File>) -> Result<Self, String> {
        transfer::check_size(chosen.iter().map(|file| file.size() as u64).sum())?;
        let mut sources = Vec::new();
        for file in chosen {
            let name = file.name();
            let bytes = files::read(&file).await.ok_or_else(|| Text::ImportUnreadable.with(&[("file", &name)]))?;
            sources.push(Source { name, bytes });
        }
        Ok(Self::new(Rc::new(sources), vec![]))
    }

    fn refused(problem: String) -> Self {
        Self { sources: Rc::default(), answers: vec![], outcome: Err(problem) }
    }
}

type Setter = UseStateSetter<Option<Rc<Attempt>>>;

#[component]
pub fn Import() -> Html {
    let attempt = use_state(|| None::<Rc<Attempt>>);
    let input = use_node_ref();
    let set = attempt.setter();
    let onchange = move |event: Event| {
        let (chosen, set) = (files::take_chosen(&event.target_unchecked_into()), set.clone());
        if chosen.is_empty() {
            return;
        }
        // Until the board is read, there is no telling what it has already.
        let (log, port) = shell::read(|state| (state.console.board().log().clone(), state.console.port()));
        shell::ask(async move { port.until(|| log.is_loaded()).await }, |()| {
            spawn_local(
                async move { set.set(Some(Attempt::read(chosen).await.unwrap_or_else(Attempt::refused).into())) },
            );
        });
    };
    html! {
        <>
            <span class="icon-button file-button">
                { Icon::Upload.view() }
                <input ref={&input} type="file" multiple=true aria-label={Text::ImportBoard.get()} title={Text::ImportBoard.get()} {onchange} />
            </span>
            if let Some(shown) = &*attempt { { dialog(shown, attempt.setter(), input) } }
        </>
    }
}

fn dialog(attempt: &Rc<Attempt>, set: Setter, input: NodeRef) -> Html {
    let (close, held) = (set.clone(), attempt.clone());
    let onclose = ui::on(move || close.set(None));
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        ui::dismiss(&event);
        match &held.outcome {
            Ok(preview) => submit(preview),
            Err(_) => _ = input.cast::<HtmlElement>().map(|input| input.click()),
        }
    });
    let held = attempt.clone();
    let onanswer = Callback::from(move |answer| {
        let answers = held.answers.iter().cloned().chain([answer]).collect();
        set.set(Some(Attempt::new(held.sources.clone(), answers).into()));
    });
    let (title, action, busy, body) = match &attempt.outcome {
        Ok(shown) => (Text::ImportPreview, Text::Import, shown.awaits_answer(), preview::view(shown, &onanswer)),
        Err(problem) => (Text::ImportRefused, Text::ImportOtherFile, false, refusal(problem)),
    };
    html! { <Dialog {title} {action} {busy} {onsubmit} {onclose}>{ body }</Dialog> }
}

fn refusal(problem: &str) -> Html {
    html! {
        <>
            <p class="import-fault" role="alert">{ Icon::Alert.view() }{ problem }</p>
            <p class="hint">{ Text::ImportAccepts.with(&[("limit", &MOST_MEGABYTES.to_string())]) }</p>
        </>
    }
}

fn submit(preview: &Preview) {
    let words = match preview.tasks.len() {
        _ if preview.intents.is_empty() => return toasts::show(Text::ImportNothingNew.get().into()),
        0 => Text::ImportDone,
        1 => Text::ImportDoneOne,
        _ => Text::ImportDoneMany,
    };
    shell::act(|console| console.board().import(preview.intents.clone()));
    toasts::show(words.with(&[("count", &intl::count(preview.tasks.len() as u64))]));
}
