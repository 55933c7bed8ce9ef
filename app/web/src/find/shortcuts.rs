//! The keys that work on every screen, and the dialog that the palette and the sheet of shortcuts share.

use super::{Part, Popup, find_in_chat, is_composing, show};
use crate::{
    later::{self, Later, Progress, Until},
    shell::{self, State, use_view},
    ui,
};
use ganglion_core::{route::Route, text::Text};
use gloo::{
    events::{EventListener, EventListenerOptions, EventListenerPhase},
    utils::{document, window},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

/// Unlike `key`, these are the same in a layout with no Latin letters.
const KEY_F: u32 = 70;
const KEY_K: u32 = 75;
const KEY_P: u32 = 80;

#[component]
pub fn Shortcuts() -> Html {
    use_effect_with((), |()| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        // A browser that fills in a form sends a plain event of this name.
        let keys =
            EventListener::new_with_options(&document(), "keydown", options, |event| _ = event.dyn_ref().map(pressed));
        move || drop(keys)
    });
    let view = use_view(|state| {
        let waiting = state.later != Progress::Loaded && is_typing_ahead(state);
        let typed = state.finding.early.as_ref().filter(|_| waiting).map(|early| early.typed.clone());
        (state.finding.popup, typed, state.later, state.finding.openings)
    });
    let (popup, typed, progress, openings) = (*view).clone();
    if popup.is_none() && typed.is_none() {
        return Html::default();
    }
    let meanwhile = match progress {
        Progress::Failed => html! { <p class="edge" role="alert">{ Text::PartMissingHint.get() }</p> },
        _ => ui::skeleton(),
    };
    let until = Until::Showing(html! { <><p class="palette-field" dir="auto">{ typed }</p>{ meanwhile }</> });
    // With no popup it waits for the find bar, and is gone by the time that has loaded.
    let part = later::Part::Find(Part::Popup(popup.unwrap_or(Popup::Palette)));
    let name = match popup {
        Some(Popup::Sheet) => Text::KeyboardShortcuts,
        Some(Popup::QuickOpen) => Text::FilesGoTo,
        _ => Text::Commands,
    };
    html! { <Modal key={openings} {name}><Later {part} {until} /></Modal> }
}

pub(super) fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac"))
}

fn pressed(event: &KeyboardEvent) -> Option<()> {
    let within = |selector| event.target_dyn_into::<Element>().and_then(|at| at.closest(selector).ok()?).is_some();
    // On a Mac, Ctrl+K and Ctrl+F edit text.
    let command = !event.alt_key() && (event.meta_key() || (event.ctrl_key() && !is_apple()));
    let (open, ahead, route) = shell::read(|state| (state.finding.popup, is_typing_ahead(state), state.route.clone()));
    let toggle = |popup| if open == Some(popup) { leave() } else { show(popup) };
    match (command, event.key().as_str(), event.key_code(), route) {
        _ if is_composing(event) || within("dialog:not(.palette)") => return None,
        (_, "Escape", ..) if ahead || open.is_some() => leave(),
        (false, key, ..) if ahead => type_ahead(key)?,
        (true, "/", ..) => toggle(Popup::Sheet),
        (false, "?", ..) if !within("input, textarea, select, [contenteditable]") => toggle(Popup::Sheet),
        _ if event.shift_key() => return None,
        (true, _, KEY_K, _) => toggle(Popup::Palette),
        (true, _, KEY_P, _) => toggle(Popup::QuickOpen),
        // Pressed again, it is the browser's own.
        (true, _, KEY_F, Route::Chat(key)) if !within("dialog, .find-bar input") => find_in_chat(&key),
        _ => return None,
    }
    event.prevent_default();
    event.stop_propagation();
    Some(())
}

/// A field gets the focus only once the later part has loaded and the page is drawn.
fn is_typing_ahead(State { finding, route, .. }: &State) -> bool {
    let in_chat = matches!((&finding.in_chat, route), (Some(request), Route::Chat(key)) if request.session == *key);
    finding.early.is_some() && (in_chat || finding.popup.is_some())
}

/// Keeps a key for that field, so that it does not land in the composer.
fn type_ahead(key: &str) -> Option<()> {
    shell::change(|state| {
        let early = state.finding.early.as_mut()?;
        match key {
            "Enter" => early.entered = true,
            "Backspace" => _ = early.typed.pop(),
            _ if key.chars().count() == 1 => early.typed.push_str(key),
            _ => return None,
        }
        Some(())
    })
}

#[derive(Properties, PartialEq)]
struct ModalProps {
    name: Text,
    children: Html,
}

#[component]
fn Modal(ModalProps { name, children }: &ModalProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let dialog = dialog.cast::<HtmlDialogElement>();
        _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // Only closing gives the focus back; removing does not.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let onclick = |event: MouseEvent| {
        if event.target_unchecked_into::<Element>().tag_name() == "DIALOG" {
            leave();
        }
    };
    html! {
        <dialog ref={dialog} class="palette" aria-label={name.get()} oncancel={ui::on(leave)} {onclick}>
            { children.clone() }
        </dialog>
    }
}

/// Gives the focus back at once, for whatever follows to move it, or to return to it in its turn.
pub(super) fn leave() {
    if let Ok(Some(dialog)) = document().query_selector("dialog.palette") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
    shell::change(|State { finding, .. }| {
        finding.early = None;
        if finding.popup.take().is_none() {
            finding.in_chat = None;
        }
    });
}
