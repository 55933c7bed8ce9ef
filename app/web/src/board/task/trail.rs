//! Who did what to a task, newest first.

use crate::{board::words, platform::intl, shell, ui};
use ganglion_core::{
    board::{Audit, Task},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

const FIRST_ROWS: usize = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub task: Rc<Task>,
}

#[component]
pub fn Trail(Props { task }: &Props) -> Html {
    let rows = use_state(|| Some(Vec::<Audit>::new()));
    let shown = use_state(|| FIRST_ROWS);
    let set_rows = rows.setter();
    // An entry can be read only once it is stored, and by then the task looks the same.
    let log = shell::use_view(|state| {
        let log = state.console.board().log();
        (log.length(), log.unsaved())
    });
    use_effect_with((task.clone(), *log), |(task, _)| {
        let (desk, task) = (shell::read(|state| state.console.board().clone()), task.clone());
        shell::ask(async move { desk.trails(&[task]).await }, move |found| {
            set_rows.set(found.ok().map(|rows| rows.into_iter().rev().map(|(_, row)| row).collect()));
        });
    });
    let row = |row: &Audit| {
        html! {
            <li>
                <p><b>{ &*row.action }</b>{ " " }<span dir="auto">{ &*row.detail }</span></p>
                <small>{ words::actor(&row.actor) }{ " · " }{ intl::moment(row.at) }</small>
            </li>
        }
    };
    let more = shown.clone();
    html! {
        <section class="trail" aria-label={Text::AuditTrail.get()}>
            <h3>{ Text::AuditTrail.get() }</h3>
            if let Some(rows) = &*rows {
                <ol>{ for rows.iter().take(*shown).map(row) }</ol>
                if rows.len() > *shown { { ui::button(Text::ShowMore, "small", ui::on(move || more.set(*more * 5))) } }
            } else {
                <p class="form-error">{ Text::TrailUnreadable.get() }</p>
            }
        </section>
    }
}
