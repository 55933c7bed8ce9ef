//! One row of the tree.

use super::tree::Message;
use crate::ui::{self, Icon, Point};
use ganglion_core::{
    compose::admission::size_of,
    files::{
        Kind, path,
        tree::{Content, Row},
    },
    text::Text,
};
use gloo::{events::EventListener, utils::window};
use yew::prelude::*;

pub fn icon(path: &str) -> Icon {
    match Kind::of(path) {
        Kind::Archive => Icon::Archive,
        Kind::Code => Icon::Code,
        Kind::Data => Icon::Braces,
        Kind::Image => Icon::Image,
        Kind::Playable => Icon::Play,
        Kind::Prose => Icon::FileText,
        Kind::Sheet => Icon::Table,
        Kind::Other => Icon::File,
    }
}

pub fn id(place: usize) -> String {
    format!("file-row-{place}")
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub row: Row,
    pub place: usize,
    /// It is open in the editor.
    pub current: bool,
    pub cursor: bool,
    pub unsaved: bool,
    /// What is being dragged would land in or beside it.
    pub target: bool,
    pub online: bool,
    pub tell: Callback<Message>,
}

#[component]
pub fn Line(props: &Props) -> Html {
    let Props { row, place, tell, .. } = props;
    let place = *place;
    let named = |icon: Icon, path: &str| {
        let name = path::name(path);
        let onclick = tell.reform(move |event: MouseEvent| {
            event.stop_propagation();
            Message::Menu(place, Point::below(&event))
        });
        html! {
            <>
                { icon.view() }
                <span class="name" dir="auto">{ path::legible(name) }</span>
                if props.unsaved { <i class="dot" role="img" aria-label={Text::FilesUnsaved.get()} /> }
                <button type="button" class="icon-button" tabindex="-1" aria-label={Text::FilesActionsFor.with(&[("name", name)])} {onclick}>
                    { Icon::More.view() }
                </button>
            </>
        }
    };
    let remark = |words: &str| html! { <span class="name remark">{ words }</span> };
    let (content, title, open) = match &row.content {
        Content::File { path, bytes } => (named(icon(path), path), Some(format!("{path}\n{}", size_of(*bytes))), None),
        Content::Folder { path, open } => {
            let icon = if **path == *path::TRASH { Icon::Trash } else { Icon::Folder };
            (named(icon, path), Some(path.to_string()), Some(open.to_string()))
        }
        Content::Unread if props.online => {
            (html! { <i class="unread-row" role="img" aria-label={Text::Loading.get()} /> }, None, None)
        }
        Content::Unread => (remark(Text::FilesNotOnDevice.get()), None, None),
        Content::Failed(cause) => {
            (remark(&Text::FilesRowFailed.with(&[("cause", cause)])), Some(cause.to_string()), None)
        }
        Content::Empty => (remark(Text::FilesEmptyFolder.get()), None, None),
    };
    let name = row.path().map(|path| path::legible(path::name(path)));
    let label = name.map(|name| if props.unsaved { Text::FilesUnsavedName.with(&[("name", &name)]) } else { name });
    let menu = tell.clone();
    let oncontextmenu = move |event: MouseEvent| {
        event.prevent_default();
        event.stop_propagation();
        let (menu, message) = (menu.clone(), Message::Menu(place, Point::at(&event)));
        // Some systems raise this while the button is down, and its release would close the menu again.
        match event.buttons() {
            0 => menu.emit(message),
            _ => EventListener::once(&window(), "pointerup", move |_| menu.emit(message)).forget(),
        }
    };
    let activate = tell.clone();
    html! {
        <div id={id(place)} role="treeitem" class={classes!("file-row", props.cursor.then_some("cursor"), props.target.then_some("target"))}
            style={format!("--at:{place};--depth:{}", row.depth)} data-place={place.to_string()} {title} aria-label={label}
            aria-level={(row.depth + 1).to_string()} aria-posinset={row.among.0.to_string()} aria-setsize={row.among.1.to_string()}
            aria-expanded={open.clone()} aria-selected={props.current.to_string()} draggable={row.path().is_some().to_string()}
            onclick={ui::on(move || activate.emit(Message::Activate(place)))} {oncontextmenu}>
            <span class="chevron">if open.is_some() { { Icon::Chevron.view() } }</span>
            { content }
        </div>
    }
}
