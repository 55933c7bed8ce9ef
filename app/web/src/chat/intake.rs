//! The three ways in which files reach the composer: chosen, pasted and dropped.

use crate::{
    platform::files,
    ui::{self, Icon},
};
use ganglion_core::text::Text;
use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::document,
};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, File, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub onfiles: Callback<Vec<File>>,
}

/// The button. While it is on screen, files can also be dropped anywhere in the window.
#[component]
pub fn Intake(Props { onfiles }: &Props) -> Html {
    let hovering = use_state_eq(|| false);
    let (set, dropped) = (hovering.setter(), onfiles.clone());
    use_effect_with((), move |()| {
        let listen = |name: &'static str| {
            let (set, dropped) = (set.clone(), dropped.clone());
            EventListener::new_with_options(
                &document(),
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let event: &DragEvent = event.unchecked_ref();
                    let Some(load) = event.data_transfer().filter(|load| has_type(load, "Files")) else { return };
                    event.prevent_default();
                    set.set(name == "dragover" || (name == "dragleave" && event.related_target().is_some()));
                    if name == "drop" {
                        dropped.emit(files_of(&load));
                    }
                },
            )
        };
        let listeners = ["dragover", "dragleave", "drop"].map(listen);
        move || drop(listeners)
    });
    let onchange = onfiles.reform(|event: Event| files::take_chosen(&event.target_unchecked_into()));
    html! {
        <>
            { ui::icon_button(Icon::Clip, Text::AttachFiles.get(), ui::on(choose_files)) }
            <input type="file" multiple=true hidden=true {onchange} />
            if *hovering { <p class="drop-zone">{ Icon::Clip.view() }{ Text::DropToAttach.get() }</p> }
        </>
    }
}

pub fn choose_files() {
    if let Ok(Some(input)) = document().query_selector(".composer input[type=file]") {
        input.unchecked_into::<HtmlElement>().click();
    }
}

/// Cells from a spreadsheet come with a picture of themselves, and it is the text that is meant.
pub fn pasted(event: &Event) -> Option<Vec<File>> {
    let load = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    let is_text = has_type(&load, "text/plain") && has_type(&load, "text/html");
    let files = Some(files_of(&load)).filter(|files| !files.is_empty() && !is_text)?;
    event.prevent_default();
    Some(files)
}

fn has_type(load: &DataTransfer, name: &str) -> bool {
    load.types().includes(&name.into(), 0)
}

fn files_of(load: &DataTransfer) -> Vec<File> {
    load.files().map(|list| (0..list.length()).filter_map(|index| list.item(index)).collect()).unwrap_or_default()
}
