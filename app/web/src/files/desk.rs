//! Carries out what the tree, its toolbar and its menus ask for.

use super::{
    actions::{Actions, attempt},
    dialogs::{Clashing, Question},
    touch, transfer,
};
use crate::{
    platform::clipboard,
    shell::{self, toasts},
    ui::{self, Icon, MenuItem, Point},
};
use ganglion_core::{
    files::{
        path,
        tree::{Content, Row},
    },
    text::Text,
};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlElement};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Request {
    /// The cursor is in this folder.
    Point(Rc<str>),
    /// With no row, for the workspace itself.
    Menu(Option<Row>, Point),
    Ask(Question),
    Delete(Rc<str>),
    ChooseFiles(Rc<str>),
    Upload(Rc<str>, Vec<File>),
}

#[derive(Clone, PartialEq)]
pub enum Overlay {
    Menu(Vec<MenuItem>, Point),
    Ask(Question),
    Clash(Clashing),
}

#[derive(Clone)]
pub struct Desk {
    pub actions: Actions,
    pub overlay: UseStateSetter<Option<Overlay>>,
    pub chooser: NodeRef,
    /// Where the toolbar and the file chooser put things.
    pub folder: Rc<RefCell<Rc<str>>>,
}

impl Desk {
    pub fn serve(&self, request: Request) {
        match request {
            Request::Point(folder) => *self.folder.borrow_mut() = folder,
            Request::Menu(row, at) => self.overlay.set(Some(Overlay::Menu(self.menu(row.as_ref()), at))),
            Request::Ask(question) => self.overlay.set(Some(Overlay::Ask(question))),
            Request::Delete(path) if path::is_within(&path, path::TRASH) => {
                self.serve(Request::Ask(Question::Erase(path)))
            }
            Request::Delete(path) => attempt(self.actions.clone().remove(path.to_string())),
            Request::ChooseFiles(folder) => {
                self.serve(Request::Point(folder));
                self.chooser.cast::<HtmlElement>().inspect(|chooser| chooser.click());
            }
            Request::Upload(folder, files) => {
                let paths = files.iter().map(|file| path::join(&folder, &file.name()));
                let taken: Vec<_> = self.actions.look(|tree| paths.filter(|path| tree.entry(path).is_some()).collect());
                if taken.is_empty() {
                    transfer::upload(self.actions.clone(), &folder, files, vec![]);
                } else {
                    self.overlay.set(Some(Overlay::Clash(Clashing { folder, files, taken })));
                }
            }
        }
    }

    /// The cursor's folder, unless that has gone.
    pub fn here(&self) -> Rc<str> {
        let folder = self.folder.borrow().clone();
        if self.actions.look(|tree| tree.entry(&folder).is_some()) { folder } else { "".into() }
    }

    pub fn on<E>(&self, request: impl Fn(&Self) -> Request + 'static) -> Callback<E> {
        let desk = self.clone();
        ui::on(move || desk.serve(request(&desk)))
    }

    fn menu(&self, row: Option<&Row>) -> Vec<MenuItem> {
        let enabled = shell::read(|state| state.console.is_online());
        let item = |icon, label, request: Request| MenuItem {
            icon,
            label,
            enabled,
            action: self.on(move |_| request.clone()),
        };
        let folder = row.map_or_else(|| "".into(), |row| row.folder().clone());
        let mut items = match row.map(|row| &row.content) {
            Some(Content::File { path, .. }) => {
                let (agent, path) = (self.actions.agent.clone(), path.clone());
                let action = ui::on(move || transfer::download(&agent, &path));
                vec![MenuItem { icon: Icon::Download, label: Text::FilesDownload, enabled, action }]
            }
            _ if path::is_within(&folder, path::TRASH) => vec![],
            _ => vec![
                item(Icon::FilePlus, Text::FilesNewFile, Request::Ask(Question::NewFile(folder.clone()))),
                item(Icon::FolderPlus, Text::FilesNewFolder, Request::Ask(Question::NewFolder(folder.clone()))),
                item(Icon::Upload, Text::FilesUpload, Request::ChooseFiles(folder)),
            ],
        };
        match row.and_then(Row::path) {
            Some(path) if **path == *path::TRASH => {
                items.push(item(Icon::Trash, Text::FilesEmptyTrash, Request::Delete(path.clone())))
            }
            Some(path) => {
                let (copied, is_trashed) = (path.clone(), path::is_within(path, path::TRASH));
                items.extend([
                    MenuItem {
                        icon: Icon::Copy,
                        label: Text::FilesCopyPath,
                        enabled: true,
                        action: ui::on(move || copy(copied.clone())),
                    },
                    item(Icon::Pencil, Text::FilesRename, Request::Ask(Question::Rename(path.clone()))),
                    item(Icon::Branch, Text::FilesMove, Request::Ask(Question::Move(path.clone()))),
                    item(
                        Icon::Trash,
                        if is_trashed { Text::FilesErase } else { Text::FilesDelete },
                        Request::Delete(path.clone()),
                    ),
                ]);
            }
            None => {
                let (closing, agent) = (self.actions.clone(), self.actions.agent.clone());
                let collapse = ui::on(move || closing.arrange(|tree| tree.collapse()));
                items.extend([
                    MenuItem { icon: Icon::Compact, label: Text::FilesCollapse, enabled: true, action: collapse },
                    MenuItem {
                        icon: Icon::Retry,
                        label: Text::FilesRefresh,
                        enabled,
                        action: ui::on(move || touch(&agent)),
                    },
                ]);
            }
        }
        items
    }
}

fn copy(path: Rc<str>) {
    spawn_local(async move {
        toasts::show(if clipboard::copy(&path).await { Text::Copied } else { Text::CopyFailed }.get().into())
    });
}
