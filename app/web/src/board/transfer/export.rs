//! The menu that saves the board to a file.

use super::locale;
use crate::{
    platform::{self, calendar, files},
    shell::{self, toasts},
    ui::{self, Icon, Menu, MenuItem, Point},
};
use ganglion_core::{board::transfer, text::Text};
use yew::prelude::*;

#[component]
pub fn Export() -> Html {
    let menu = use_state(|| None::<Point>);
    let (open, close) = (menu.setter(), menu.setter());
    let enabled = shell::read(|state| state.console.board().log().is_loaded());
    let item = |icon, label, action: fn()| MenuItem { icon, label, enabled, action: ui::on(action) };
    let items = vec![item(Icon::File, Text::ExportJson, save_json), item(Icon::List, Text::ExportCsv, save_csv)];
    html! {
        <>
            { ui::icon_button(Icon::Download, Text::ExportBoard.get(), Callback::from(move |event| open.set(Some(Point::below(&event))))) }
            if let Some(at) = *menu {
                <Menu {at} label={Text::ExportBoard} {items} onclose={ui::on(move || close.set(None))} />
            }
        </>
    }
}

pub fn save_json() {
    let desk = shell::read(|state| state.console.board().clone());
    let gather = async move {
        let board = desk.log().shown();
        let trails = desk.trails(&board.tasks().cloned().collect::<Vec<_>>()).await;
        (board, trails)
    };
    shell::ask(gather, |(board, trails)| {
        // Failing storage is when an export is needed most.
        if trails.is_err() {
            toasts::show(Text::ExportWithoutTrails.get().into());
        }
        save("json", "application/json", &transfer::to_json(&board, &trails.unwrap_or_default(), platform::now()));
    });
}

pub fn save_csv() {
    let board = shell::read(|state| state.console.board().log().shown());
    save("csv", "text/csv", &transfer::to_csv(&board, locale()));
}

fn save(extension: &str, media_type: &str, text: &str) {
    let name = format!("ganglion-board-{}.{extension}", calendar::day_of(platform::now()));
    if files::save(&name, media_type, text.as_bytes()).is_err() {
        toasts::show(Text::ExportFailed.get().into());
    }
}
