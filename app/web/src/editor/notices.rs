//! What the user should know of a document, each with what can be done about it.

use super::{act, on};
use crate::{
    cached::{self, Trouble},
    platform::{files, intl},
    shell::toasts,
    ui::{self, Icon},
};
use ganglion_core::{
    editor::{Aside, Document, Draft, Saving, disk::Content},
    text::Text,
};
use yew::prelude::*;

/// Why what is shown may not be what the gateway has.
pub fn freshness(document: &Document, reachable: bool) -> Option<Trouble> {
    let file = document.file.clone();
    let again = ui::on(move || act(|desk| desk.refresh(&file)));
    if reachable { document.unread.clone().map(|cause| Trouble::Failed(cause, again)) } else { Some(Trouble::Offline) }
}

pub fn notices(document: &Document, storage_failed: bool, reachable: bool) -> Html {
    html! {
        <>
            if let Some((at, _)) = &document.disk { { cached::note(*at, freshness(document, reachable)) } }
            if let Some(draft) = &document.draft {
                if document.is_behind() { { change(document, draft) } }
                if let Saving::Failed(cause) = &document.saving {
                    { warning("bad", Text::EditorNotSaved.with(&[("cause", cause)]), download(draft)) }
                }
                if storage_failed { { warning("bad", Text::EditorNotStored.get().into(), download(draft)) } }
            }
            // Each that is dealt with uncovers the one before it.
            { for document.others.iter().max_by_key(|other| other.at).map(other) }
        </>
    }
}

fn change(document: &Document, draft: &Draft) -> Html {
    let (words, action) = match document.content() {
        Some(Content::Text(_)) => {
            let compare = on(&document.file, |document| document.comparing = true);
            (Text::EditorChanged, ui::button(Text::EditorCompare, "small", compare))
        }
        Some(Content::Missing) => (Text::EditorDeleted, Html::default()),
        _ => (Text::EditorNoLongerText, download(draft)),
    };
    warning("warn", words.get().into(), action)
}

fn warning(tone: &'static str, words: String, action: Html) -> Html {
    html! { <div class={classes!("editor-notice", tone)} role="alert">{ Icon::Alert.view() }<p>{ words }</p>{ action }</div> }
}

fn other(other: &Draft) -> Html {
    let (words, tone) = match other.aside {
        None => (Text::EditorOtherTab, None),
        Some(Aside::Discarded) => (Text::EditorAsideDiscarded, None),
        Some(Aside::Replaced) => (Text::EditorAsideReplaced, None),
        Some(Aside::Overwritten) => (Text::EditorAsideOverwritten, Some("warn")),
    };
    let (wanted, unwanted) = (other.id.clone(), other.clone());
    let bring_back = on(&other.file, move |document| document.bring_back(&wanted));
    html! {
        <div class={classes!("editor-notice", tone)} role="status">
            { Icon::Clock.view() }
            <p>{ words.with(&[("when", &intl::moment(other.at))]) }</p>
            { ui::button(Text::EditorBringBack, "small", bring_back) }
            { ui::button(Text::EditorForget, "small", ui::on(move || forget(unwanted.clone()))) }
        </div>
    }
}

fn forget(version: Draft) {
    act(|desk| desk.work(&version.file, |document| document.others.retain(|other| other.id != version.id)));
    let settle = move |undo: bool| {
        if undo {
            act(|desk| desk.work(&version.file, |document| document.others.push(version.clone())));
        }
    };
    toasts::offer_undo(Text::EditorForgotten.get().into(), settle.into());
}

fn download(draft: &Draft) -> Html {
    let draft = draft.clone();
    let save = move || {
        if files::save(draft.file.name(), "application/octet-stream", draft.exact().as_bytes()).is_err() {
            toasts::show(Text::EditorDownloadFailed.get().into());
        }
    };
    ui::button(Text::EditorDownloadText, "small", ui::on(save))
}
