//! What stands above the draft: its files, its references, and what it recalls.

use super::caret;
use crate::{
    chat::{SessionProps, file_chip, focus_composer},
    platform::intl,
    shell::{trays, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    budget,
    compose::{Drafting, Recalled, Recollection, Reference, Standing},
    outbox::Attached,
    text::Text,
};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[component]
pub fn Around(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let view = use_view(move |state| {
        let drafting = state.console.area::<Drafting>();
        let outlook = drafting.outlook(&key);
        let recalled = drafting.is_recalling().then(|| outlook.recalled.clone());
        (
            state.trays.get(&key).cloned().unwrap_or_default(),
            outlook.references.clone(),
            recalled,
            state.console.is_online(),
        )
    });
    let (tray, references, recalled, online) = &*view;
    let chip = |file: &Attached| {
        let (session, id) = (session.clone(), file.id.clone());
        let remove = ui::on(move || {
            spawn_local(trays::remove(session.clone(), id.clone()));
            focus_composer();
        });
        file_chip(file, ui::icon_button(Icon::Close, Text::RemoveAttachment.with(&[("name", &file.name)]), remove))
    };
    let key = session.clone();
    let dismiss = ui::on(move || trays::edit(&key, |tray| tray.refusals.clear()));
    html! {
        <div class="around">
            if let Some(recalled) = recalled { { recall(recalled, *online) } }
            if !tray.refusals.is_empty() {
                <div class="refusals">
                    <div role="alert">{ for tray.refusals.iter().map(|refusal| html! { <p>{ refusal }</p> }) }</div>
                    { ui::icon_button(Icon::Close, Text::Dismiss.get(), dismiss) }
                </div>
            }
            if tray.files.len() + tray.preparing > 0 {
                <ul class="file-chips" aria-label={Text::Attachments.get()}>
                    { for tray.files.iter().map(chip) }
                    if tray.preparing > 0 { <li class="file-chip"><i class="pulse" />{ Text::PreparingFiles.get() }</li> }
                </ul>
            }
            if !references.is_empty() {
                <ul class="references" aria-label={Text::References.get()}>{ for references.iter().map(|it| reference(it, *online)) }</ul>
            }
        </div>
    }
}

fn reference(Reference { label, standing }: &Reference, online: bool) -> Html {
    let name = html! { <>{ Icon::File.view() }<bdi class="gist">{ label }</bdi></> };
    let unattached =
        |class: &'static str, words: &str| html! { <p>{ name.clone() }<small {class}>{ words }</small></p> };
    let content = match standing {
        Standing::Unread if online => unattached("", Text::ReferenceReading.get()),
        Standing::Unread => unattached("left", Text::ReferenceOffline.get()),
        Standing::Left(reason) => unattached("left", reason),
        Standing::Ready { content, cut } => html! {
            <details class="fold">
                <summary>
                    { name.clone() }
                    if *cut { <small class="left">{ Text::ReferenceCut.get() }</small> }
                    <small>{ Text::BudgetUsedAlone.with(&[("used", &intl::count(budget::of_text(content)))]) }</small>
                    <span class="chevron">{ Icon::Chevron.view() }</span>
                </summary>
                <pre class="excerpt" tabindex="0" dir="ltr">{ &**content }</pre>
            </details>
        },
    };
    html! { <li>{ content }</li> }
}

fn recall(recalled: &Recalled, online: bool) -> Html {
    let note = |words: &str| html! { <p class="hint">{ words }</p> };
    let content = match recalled {
        _ if !online => note(Text::RecallOffline.get()),
        Recalled::NoDraft => note(Text::RecallNoDraft.get()),
        Recalled::Searching => note(Text::RecallSearching.get()),
        Recalled::Failed(cause) => note(&Text::RecallFailed.with(&[("cause", cause)])),
        Recalled::Found(found) if found.is_empty() => note(Text::RecallNothing.get()),
        Recalled::Found(found) => html! { <ul>{ for found.iter().map(recollection) }</ul> },
    };
    html! { <section class="recall" aria-label={Text::RecallToggle.get()}>{ content }</section> }
}

fn recollection(Recollection { path, passage, mention }: &Recollection) -> Html {
    let attach = mention.clone().map(|mention| {
        ui::button(Text::RecallAttach, "small", ui::on(move || caret::append(" ", &format!("{mention} "))))
    });
    html! {
        <li>
            { if passage.is_empty() { Icon::File } else { Icon::Thought }.view() }
            <div><bdi>{ path }</bdi>if !passage.is_empty() { <p dir="auto">{ passage }</p> }</div>
            { attach }
        </li>
    }
}
