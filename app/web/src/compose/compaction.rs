//! The dialog that previews a compaction, and sees it through.

use super::{Sheet, deeds, sheets};
use crate::{
    platform::intl,
    reading::use_reading,
    shell::{self, toasts},
    ui::{self, Dialog},
};
use ganglion_core::{
    chat::Loading,
    ids::SessionKey,
    lineage::compaction::{Preview, Stretch},
    text::Text,
};
use yew::prelude::*;

fn is_own(sheet: &Sheet) -> bool {
    matches!(sheet, Sheet::Compaction(_))
}

pub fn preview() {
    sheets::open(Sheet::Compaction(Loading::Idle));
}

pub fn apply(session: &SessionKey) {
    sheets::open(Sheet::Compaction(Loading::Busy));
    let session = session.clone();
    shell::ask(deeds::subject(&session).compact(), move |result| {
        let is_shown = shell::read(|state| state.sheet == Some(Sheet::Compaction(Loading::Busy)));
        match result {
            Ok(_) => {
                sheets::close(|sheet| *sheet == Sheet::Compaction(Loading::Busy)).emit(());
                deeds::refresh(&session);
                toasts::show(Text::CompactDone.get().into());
                if is_shown {
                    crate::chat::focus_composer();
                }
            }
            Err(cause) if is_shown => sheets::open(Sheet::Compaction(Loading::Failed(cause))),
            Err(cause) => toasts::show(cause),
        }
    });
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub progress: Loading,
}

#[component]
pub fn Compaction(Props { session, progress }: &Props) -> Html {
    let key = session.clone();
    let reading = use_reading((), move || {
        let used = shell::read(|state| state.console.roster().get(&key)?.tokens);
        deeds::subject(&key).preview_compaction(used)
    });
    let busy = *progress == Loading::Busy;
    let session = session.clone();
    html! {
        <Dialog title={Text::CompactSession} action={Text::CompactNow} busy={busy || reading.value().is_some_and(Preview::is_empty)}
            onsubmit={ui::on(move || apply(&session))} onclose={sheets::close(is_own)}>
            if busy {
                <p class="tag" role="status"><i class="pulse" />{ Text::CompactBusy.get() }</p>
            } else {
                { reading.view(figures) }
            }
            if let Loading::Failed(cause) = progress { <p class="form-error" role="alert">{ cause }</p> }
        </Dialog>
    }
}

fn figures(preview: &Preview) -> Html {
    if preview.is_empty() {
        return html! { <p>{ Text::NothingToCompact.get() }</p> };
    }
    let stretch = |Stretch { messages, tokens }| {
        Text::CompactStretch.with(&[("count", &intl::count(messages as u64)), ("tokens", &intl::count(tokens))])
    };
    let fact = |name: Text, value: String| html! { <div><dt>{ name.get() }</dt><dd dir="auto">{ value }</dd></div> };
    let change = Text::CompactContext
        .with(&[("before", &intl::count(preview.tokens_before)), ("after", &intl::count(preview.tokens_after))]);
    html! {
        <>
            <dl class="facts">
                { fact(Text::CompactCondensed, stretch(preview.condensed)) }
                { preview.last_condensed.as_ref().map(|prompt| fact(Text::CompactUpTo, format!("“{prompt}”"))) }
                { fact(Text::CompactKept, stretch(preview.kept)) }
                { fact(Text::Context, if preview.tokens_after < preview.tokens_before { change } else { Text::CompactNoGain.get().into() }) }
            </dl>
            <p class="hint">{ Text::CompactExplained.get() }</p>
        </>
    }
}
