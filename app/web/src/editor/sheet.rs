//! What is shown of a file: its text, a preview, its picture, or why there is none.

use super::code::{Code, Slot};
use crate::{
    cached::{self, Trouble},
    markdown::Markdown,
    ui::{self, Icon},
};
use ganglion_core::{
    compose::admission::size_of,
    editor::{
        Document,
        disk::{Content, File},
    },
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Preview {
    Markdown,
    Drawing,
}

impl Preview {
    pub fn of(file: &File) -> Option<Self> {
        match file.name().rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdx" => Some(Self::Markdown),
            "svg" => Some(Self::Drawing),
            _ => None,
        }
    }
}

pub fn sheet(
    document: &Document,
    text: Option<Rc<str>>,
    preview: Option<Preview>,
    slot: &Slot,
    trouble: Option<Trouble>,
) -> Html {
    let file = document.file.clone();
    match (text, preview, document.content()) {
        (Some(text), None, _) => html! { <Code {file} {text} slot={slot.clone()} /> },
        (Some(text), Some(Preview::Markdown), _) => html! {
            <section class="editor-preview" tabindex="0" aria-label={Text::EditorPreviewOf.with(&[("name", file.name())])}>
                <Markdown {text} />
            </section>
        },
        // As an image, it runs no script and fetches nothing.
        (Some(text), Some(Preview::Drawing), _) => {
            let address = format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(&text)));
            html! { <Picture {file} {address} /> }
        }
        (.., Some(Content::Image(address))) => html! { <Picture {file} address={address.clone()} /> },
        (.., Some(Content::NotText)) => unshown(&file, Text::EditorNotText, Text::EditorNotTextHint.get()),
        (.., Some(Content::TooLarge { size, limit })) => {
            let hint = Text::EditorTooLargeHint.with(&[("size", &size_of(*size)), ("limit", &size_of(*limit))]);
            unshown(&file, Text::EditorTooLarge, &hint)
        }
        (.., Some(_)) => {
            ui::empty_state(Icon::File, Text::EditorMissing.get(), Text::EditorMissingHint.get(), Html::default())
        }
        (.., None) => cached::absence(trouble.filter(|_| document.recalled)),
    }
}

fn unshown(file: &File, title: Text, hint: &str) -> Html {
    let file = file.clone();
    let download = ui::button(Text::FilesDownload, "", ui::on(move || crate::files::download(&file.agent, &file.path)));
    ui::empty_state(Icon::File, title.get(), hint, download)
}

#[derive(Properties, PartialEq)]
struct PictureProps {
    file: File,
    address: AttrValue,
}

#[component]
fn Picture(PictureProps { file, address }: &PictureProps) -> Html {
    let broken = use_state(|| None);
    if broken.as_ref() == Some(address) {
        return unshown(file, Text::EditorImageBroken, Text::EditorImageBrokenHint.get());
    }
    let failed = address.clone();
    let onerror = ui::on(move || broken.set(Some(failed.clone())));
    html! { <div class="editor-picture"><img src={address} alt={file.name().to_owned()} {onerror} /></div> }
}
