//! The chat's menus and dialogs. One is open at a time, and it goes with its chat.

use super::{Deed, compaction, deeds, edit, limits};
use crate::{
    chat::SessionProps,
    platform::intl,
    shell::{self, use_view},
    ui::{self, Dialog, Point},
};
use ganglion_core::{budget::Budget, chat::Loading, lineage::rewind::Turn, text::Text};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Sheet {
    /// With the words to quote.
    Menu(Deed, Point, String),
    Edit(Turn),
    Compaction(Loading),
    /// With what sends the message after all.
    OverBudget(Budget, Callback<()>),
}

pub fn open(sheet: Sheet) {
    shell::change(|state| state.sheet = Some(sheet));
}

/// A dialog reports its closing late, when the next may be open already.
pub fn close(which: fn(&Sheet) -> bool) -> Callback<()> {
    ui::on(move || shell::change(|state| drop(state.sheet.take_if(|sheet| which(sheet)))))
}

#[component]
pub fn Sheets(SessionProps { session }: &SessionProps) -> Html {
    use_effect_with((), |()| || shell::change(|state| state.sheet = None));
    let session = session.clone();
    match (*use_view(|state| state.sheet.clone())).clone() {
        None => Html::default(),
        Some(Sheet::Menu(deed, at, words)) => deeds::menu(deed, at, words),
        Some(Sheet::Edit(turn)) => html! { <edit::Edit {session} {turn} /> },
        Some(Sheet::Compaction(progress)) => html! { <compaction::Compaction {session} {progress} /> },
        Some(Sheet::OverBudget(budget, send)) => over_budget(budget, send),
    }
}

fn over_budget(budget: Budget, send: Callback<()>) -> Html {
    let figures = Text::OverBudgetBy.with(&[
        ("used", &intl::count(budget.total())),
        ("window", &intl::count(budget.window.unwrap_or(0))),
        ("percent", &intl::count(budget.percent().unwrap_or(0))),
        ("hard", &limits().hard.to_string()),
    ]);
    let remedy = if budget.is_past_compacting(limits()) { Text::OverBudgetAlone } else { Text::OverBudgetRemedy };
    let anyway = Callback::from(move |event: MouseEvent| {
        ui::dismiss(&event);
        send.emit(());
    });
    let onsubmit = |event: SubmitEvent| {
        ui::dismiss(&event);
        compaction::preview();
    };
    html! {
        <Dialog title={Text::OverBudget} action={Text::CompactFirst} other={ui::button(Text::SendAnyway, "", anyway)} {onsubmit}
            onclose={close(|sheet| matches!(sheet, Sheet::OverBudget(..)))}>
            <p>{ figures }</p>
            <p class="hint">{ remedy.get() }</p>
        </Dialog>
    }
}
