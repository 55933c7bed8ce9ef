//! The questions that changes to files ask. A dialog stays open until its change is made, so a refusal loses no typing.

use super::{actions::Actions, transfer};
use crate::{
    platform::intl,
    ui::{self, Dialog},
};
use futures_util::{FutureExt, future::LocalBoxFuture};
use ganglion_core::{
    files::{path, transfer::Clash},
    gateway::Failure,
    text::Text,
};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

const FOLDERS_OFFERED: usize = 300;
const CLASHES_LISTED: usize = 8;

#[derive(Clone, PartialEq)]
pub enum Question {
    /// In this folder.
    NewFile(Rc<str>),
    NewFolder(Rc<str>),
    Rename(Rc<str>),
    Move(Rc<str>),
    Erase(Rc<str>),
}

impl Question {
    /// The title, the action, the field's label and what the field starts with.
    fn form(&self) -> (Text, Text, Option<Text>, &str) {
        match self {
            Self::NewFile(_) => (Text::FilesNewFile, Text::FilesCreate, Some(Text::Name), ""),
            Self::NewFolder(_) => (Text::FilesNewFolder, Text::FilesCreate, Some(Text::Name), ""),
            Self::Rename(path) => (Text::FilesRename, Text::FilesRename, Some(Text::Name), path::name(path)),
            Self::Move(path) => (Text::FilesMove, Text::FilesMove, Some(Text::FilesFolder), path::parent(path)),
            Self::Erase(_) => (Text::FilesErase, Text::FilesErase, None, ""),
        }
    }

    fn hint(&self) -> String {
        match self {
            Self::NewFile(folder) | Self::NewFolder(folder) if folder.is_empty() => Text::FilesNewAtTop.get().into(),
            Self::NewFile(folder) | Self::NewFolder(folder) => Text::FilesNewIn.with(&[("folder", folder)]),
            Self::Rename(_) => String::new(),
            Self::Move(path) => Text::FilesMoveHint.with(&[("name", path::name(path))]),
            Self::Erase(path) if **path == *path::TRASH => Text::FilesEraseTrashWarning.get().into(),
            Self::Erase(path) => Text::FilesEraseWarning.with(&[("name", path::name(path))]),
        }
    }

    fn answer(&self, actions: Actions, typed: &str) -> LocalBoxFuture<'static, Result<(), Failure>> {
        let within = |folder| path::join(folder, typed.trim());
        match self {
            Self::NewFile(folder) => actions.create(within(folder)).boxed_local(),
            Self::NewFolder(folder) => actions.create_folder(within(folder)).boxed_local(),
            Self::Erase(path) => actions.erase(path.to_string()).boxed_local(),
            // A field drops line breaks, which a name may have.
            _ if [typed, typed.trim()].contains(&&*self.form().3.replace(['\n', '\r'], "")) => {
                async { Ok(()) }.boxed_local()
            }
            Self::Rename(path) => actions.rename(path.to_string(), within(path::parent(path))).boxed_local(),
            Self::Move(path) => {
                actions.move_into(path.to_string(), typed.trim().trim_matches('/').into()).boxed_local()
            }
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct AskProps {
    pub actions: Actions,
    pub question: Question,
    pub onclose: Callback<()>,
}

#[component]
pub fn Ask(AskProps { actions, question, onclose }: &AskProps) -> Html {
    let (input, body) = (use_node_ref(), use_node_ref());
    let (busy, error) = (use_state(|| false), use_state(|| None::<String>));
    let (title, action, label, start) = question.form();
    let folders = use_memo((), |()| if let Question::Move(path) = question { folders(actions, path) } else { vec![] });
    // As `value`, it would be put back whenever the dialog is drawn again.
    use_effect_with(
        (input.clone(), start.to_owned(), matches!(question, Question::Rename(_))),
        |(input, start, stem)| {
            if let Some(input) = input.cast::<HtmlInputElement>() {
                input.set_value(start);
                let chosen = start.rsplit_once('.').map(|(stem, _)| stem).filter(|name| *stem && !name.is_empty());
                _ = input.set_selection_range(0, chosen.unwrap_or(start).encode_utf16().count() as u32);
            }
        },
    );
    let onsubmit = {
        let (actions, question, input, body) = (actions.clone(), question.clone(), input.clone(), body.clone());
        let (busy, error) = (busy.setter(), error.setter());
        move |event: SubmitEvent| {
            let change = question.answer(actions.clone(), &ui::value_of(&input));
            let (busy, error, input, body) = (busy.clone(), error.clone(), input.clone(), body.clone());
            busy.set(true);
            error.set(None);
            spawn_local(async move {
                match change.await {
                    Ok(()) => ui::dismiss(&event),
                    Err(failure) if body.get().is_some_and(|body| body.is_connected()) => {
                        error.set(Some(failure.message().into()));
                        ui::focus(&input);
                    }
                    Err(failure) => crate::shell::toasts::show(failure.message().into()),
                }
                busy.set(false);
            });
        }
    };
    let control = html! {
        <input ref={&input} list="files-folders" dir="auto" autocomplete="off" autocapitalize="off" spellcheck="false"
            aria-invalid={error.is_some().to_string()} aria-describedby="files-dialog-note" />
    };
    html! {
        <Dialog {title} {action} dangerous={label.is_none()} busy={*busy} {onclose} {onsubmit}>
            if let Some(label) = label { { ui::field(label, control) } }
            <datalist id="files-folders">{ for folders.iter().map(|value| html! { <option value={value.clone()} /> }) }</datalist>
            <div ref={body} id="files-dialog-note">
                if let Some(error) = &*error {
                    <p class="form-error" role="alert">{ error }</p>
                } else {
                    <p class={label.map(|_| "hint")}>{ question.hint() }</p>
                }
            </div>
        </Dialog>
    }
}

/// Those that the tree has read, and that `moving` could go to.
fn folders(actions: &Actions, moving: &str) -> Vec<Rc<str>> {
    actions.look(|tree| {
        let folders = tree.entries().into_iter().filter(|entry| entry.bytes.is_none()).map(|entry| entry.path.clone());
        folders.filter(|folder| !path::is_within(folder, moving)).take(FOLDERS_OFFERED).collect()
    })
}

/// Files to upload into a folder, and those of their paths that are in use.
#[derive(Clone, PartialEq)]
pub struct Clashing {
    pub folder: Rc<str>,
    pub files: Vec<File>,
    pub taken: Vec<String>,
}

#[derive(Properties, PartialEq)]
pub struct ClashProps {
    pub actions: Actions,
    pub clashing: Clashing,
    pub onclose: Callback<()>,
}

#[component]
pub fn AskAboutClash(ClashProps { actions, clashing, onclose }: &ClashProps) -> Html {
    let choose = |clash| {
        let (actions, Clashing { folder, files, taken }) = (actions.clone(), clashing.clone());
        let replaced = if clash == Clash::Replace { taken } else { vec![] };
        move |event: &Event| {
            ui::dismiss(event);
            transfer::upload(actions.clone(), &folder, files.clone(), replaced.clone());
        }
    };
    let (replace, keep) = (choose(Clash::Replace), choose(Clash::KeepBoth));
    let other = ui::button(Text::FilesReplace, "", Callback::from(move |event: MouseEvent| replace(&event)));
    let unlisted = clashing.taken.len().saturating_sub(CLASHES_LISTED) as u64;
    html! {
        <Dialog title={Text::FilesClash} action={Text::FilesKeepBoth} {other} {onclose} onsubmit={move |event: SubmitEvent| keep(&event)}>
            <ul class="files-clashes">
                { for clashing.taken.iter().take(CLASHES_LISTED).map(|path| html! { <li dir="auto">{ path }</li> }) }
                if unlisted > 0 { <li>{ Text::FilesMoreNames.with(&[("count", &intl::count(unlisted))]) }</li> }
            </ul>
            <p class="hint">{ Text::FilesClashHint.get() }</p>
        </Dialog>
    }
}
