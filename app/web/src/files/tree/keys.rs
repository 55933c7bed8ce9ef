//! What keys do in the tree.

use super::{Props, TreeView};
use crate::{
    files::{actions, desk::Request, dialogs::Question, row},
    platform,
    ui::Point,
};
use ganglion_core::files::cursor::Way;
use gloo::utils::document;
use web_sys::{Element, KeyboardEvent};

pub(super) fn is_ours(event: &KeyboardEvent) -> bool {
    let key = event.key();
    let named = "ArrowDown ArrowUp ArrowLeft ArrowRight Home End PageDown PageUp Enter F2 Delete ContextMenu";
    match (event.ctrl_key() || event.meta_key(), key.as_str()) {
        _ if event.alt_key() => false,
        (true, key) => matches!(key, "z" | "Backspace"),
        (false, "F10") => event.shift_key(),
        (false, key) => key.chars().count() == 1 || named.split(' ').any(|name| name == key),
    }
}

impl TreeView {
    pub(super) fn press(&mut self, props: &Props, event: &KeyboardEvent) -> Option<()> {
        let (row, key) = (props.rows.get(self.cursor.place)?, event.key());
        let screen = (f64::from(self.list.cast::<Element>()?.client_height()) / self.row_pixels) as isize - 1;
        let mut step =
            |way| _ = self.cursor.step(&props.rows, way).map(|path| props.actions.arrange(|tree| tree.toggle(&path)));
        match key.as_str() {
            "ArrowDown" => step(Way::By(1)),
            "ArrowUp" => step(Way::By(-1)),
            "PageDown" => step(Way::By(screen)),
            "PageUp" => step(Way::By(-screen)),
            "End" => step(Way::By(isize::MAX)),
            "Home" => step(Way::By(isize::MIN)),
            "ArrowRight" => step(Way::In),
            "ArrowLeft" => step(Way::Out),
            "Enter" | " " => self.activate(props),
            "F2" if event.shift_key() => props.request.emit(Request::Ask(Question::Move(row.path()?.clone()))),
            "F2" => props.request.emit(Request::Ask(Question::Rename(row.path()?.clone()))),
            // A key that is held must not delete row after row.
            "Delete" | "Backspace" if event.repeat() => {}
            "Delete" | "Backspace" => props.request.emit(Request::Delete(row.path()?.clone())),
            "ContextMenu" | "F10" => {
                let line = document().get_element_by_id(&row::id(self.cursor.place)).or(self.list.cast())?;
                props.request.emit(Request::Menu(Some(row.clone()), Point::under(&line)));
            }
            "z" if event.ctrl_key() || event.meta_key() => actions::undo(),
            letter => self.cursor.spell(&props.rows, letter, platform::now()),
        }
        Some(())
    }
}
