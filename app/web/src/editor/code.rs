//! The text itself: in CodeMirror or, where that cannot be had, in a plain field.

use super::{act, desk};
use crate::{
    platform::{
        codemirror::{self, Editor},
        page,
    },
    shell::use_view,
    ui,
};
use ganglion_core::{editor::disk::File, text::Text};
use gloo::utils::document;
use serde_json::{Map, Value, json};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

/// CodeMirror's own words, by the names that it has for them.
const PHRASES: [(&str, Text); 19] = [
    ("Find", Text::EditorFindField),
    ("Replace", Text::EditorReplaceField),
    ("next", Text::EditorNext),
    ("previous", Text::EditorPrevious),
    ("all", Text::EditorSelectAll),
    ("match case", Text::EditorMatchCase),
    ("regexp", Text::EditorPattern),
    ("by word", Text::EditorWholeWords),
    ("replace", Text::EditorReplace),
    ("replace all", Text::EditorReplaceAll),
    ("close", Text::Close),
    ("current match", Text::EditorCurrentMatch),
    ("on line", Text::EditorOnLine),
    ("replaced match on line $", Text::EditorReplacedOne),
    ("replaced $ matches", Text::EditorReplacedMany),
    ("Go to line", Text::EditorGoToLine),
    ("go", Text::EditorGo),
    ("Control character", Text::EditorControlCharacter),
    ("Selection deleted", Text::EditorSelectionDeleted),
];

/// Holds the editor while there is one.
pub type Slot = UseStateHandle<Option<Rc<Editor>>>;

#[derive(Properties)]
pub struct Props {
    pub file: File,
    pub text: Rc<str>,
    pub slot: Slot,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && self.text == other.text && self.slot.is_some() == other.slot.is_some()
    }
}

#[component]
pub fn Code(Props { file, text, slot }: &Props) -> Html {
    let loaded = use_state_eq(|| codemirror::is_loaded().then_some(true));
    let online = *use_view(|state| state.console.is_online());
    use_effect_with(online, {
        let loaded = loaded.setter();
        move |_| spawn_local(async move { loaded.set(Some(codemirror::load().await)) })
    });

    let (parent, shown) = (use_node_ref(), use_mut_ref(|| text.clone()));
    let label = Text::EditorTextOf.with(&[("name", file.name())]);
    use_effect_with(*loaded, {
        let (file, parent, shown, slot, label) =
            (file.clone(), parent.clone(), shown.clone(), slot.setter(), label.clone());
        move |_| {
            let (options, text) = (options(&file, &label), shown.borrow().clone());
            let typed = move |text| typed(&file, &shown, text);
            let editor = parent.cast::<Element>().and_then(|parent| Editor::open(&parent, &options, &text, typed));
            editor.iter().filter(|_| is_focus_free()).for_each(Editor::focus);
            slot.set(editor.map(Rc::new));
            move || slot.set(None)
        }
    });
    use_effect_with((text.clone(), slot.is_some()), {
        let (file, shown, editor) = (file.clone(), shown.clone(), (**slot).clone());
        // More may have been typed since this was drawn.
        move |_| {
            let text = desk().document(&file).and_then(|document| document.text()).unwrap_or_default();
            editor.iter().for_each(|editor| editor.show(&text));
            shown.replace(text);
        }
    });

    let file = file.clone();
    let oninput =
        move |event: InputEvent| typed(&file, &shown, event.target_unchecked_into::<HtmlTextAreaElement>().value());
    match *loaded {
        None => ui::skeleton(),
        Some(true) => html! { <div class="editor-code" ref={parent} /> },
        Some(false) => html! {
            <textarea class="editor-plain" aria-label={label} spellcheck="false" autocapitalize="off" value={text.clone()} {oninput} />
        },
    }
}

fn typed(file: &File, shown: &RefCell<Rc<str>>, text: String) {
    let text: Rc<str> = text.into();
    let before = shown.replace(text.clone());
    act(|desk| desk.work(file, |document| document.edit(&before, text)));
}

fn options(file: &File, label: &str) -> Value {
    let phrase = |(name, words): (&str, Text)| (name.to_owned(), words.with(&[("line", "$"), ("count", "$")]).into());
    let phrases: Map<String, Value> = PHRASES.into_iter().map(phrase).collect();
    json!({ "key": json!(file).to_string(), "name": file.name(), "label": label, "phrases": phrases })
}

/// Whoever is walking the tree by keyboard stays there, and a phone keeps its keyboard down.
fn is_focus_free() -> bool {
    let is_free = |focused: Element| focused.matches("body, .editor-tabs *, .editor-bar *").unwrap_or(false);
    !page::is_touch() && document().active_element().is_none_or(is_free)
}
