//! A session's pinned widgets, above its transcript.

use super::{parts::with_widgets, pinned::PinnedCard};
use crate::{
    platform::page,
    shell::use_view,
    ui::{self, Icon},
};
use ganglion_core::{
    ids::SessionKey,
    surfaces::{Grant, Tab, Widgets},
    text::Text,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use yew::prelude::*;

// Whether the user left each session's widgets open.
thread_local!(static OPEN: RefCell<BTreeMap<SessionKey, bool>> = RefCell::default());

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
}

#[component]
pub fn Dashboard(Props { session }: &Props) -> Html {
    let (chosen, redraw) = (use_state_eq(|| None::<Rc<str>>), use_force_update());
    let view = use_view({
        let session = session.clone();
        move |state| {
            let widgets = state.console.area::<Widgets>();
            (widgets.dashboard(&session), widgets.shown_tab())
        }
    });
    let set_open = Callback::from({
        let session = session.clone();
        move |open| {
            OPEN.with_borrow_mut(|all| all.insert(session.clone(), open));
            redraw.force_update();
        }
    });
    use_effect_with(session.clone(), |session| {
        let session = session.clone();
        with_widgets(|widgets| widgets.watch(session.clone()));
        move || with_widgets(|widgets| widgets.unwatch(&session))
    });
    use_effect_with(view.1.clone(), {
        let (chosen, set_open) = (chosen.setter(), set_open.clone());
        move |shown| {
            if let Some((tab, _)) = shown {
                chosen.set(Some(tab.clone()));
                set_open.emit(true);
            }
        }
    });

    let Some(dashboard) = &view.0 else { return Html::default() };
    let tabs = &dashboard.tabs;
    let Some(tab) = tabs.iter().find(|tab| Some(&tab.id) == chosen.as_ref()).or(tabs.first()) else {
        return Html::default();
    };
    let open = OPEN.with_borrow(|all| all.get(session).copied()).unwrap_or_else(|| !page::is_phone());
    let (waiting, others): (Vec<_>, Vec<_>) = tab.widgets.iter().partition(|widget| widget.grant == Grant::Pending);
    let segment = |other: &Tab| {
        let (chosen, id) = (chosen.setter(), other.id.clone());
        let onchange = ui::on(move || chosen.set(Some(id.clone())));
        html! { <label><input type="radio" name="dashboard-tab" checked={other.id == tab.id} {onchange} />{ &*other.title }</label> }
    };
    html! {
        <section class="dashboard" aria-label={Text::DashboardName.get()}>
            <div class="dashboard-bar">
                <button type="button" aria-expanded={open.to_string()} onclick={set_open.reform(move |_| !open)}>
                    <span class="chevron">{ Icon::Chevron.view() }</span>
                    { Text::DashboardName.get() }
                    <span class="hint">{ dashboard.widgets().count() }</span>
                    if dashboard.widgets().any(|widget| widget.grant == Grant::Pending) {
                        <span class="tag bad">{ Text::DashboardWaiting.get() }</span>
                    }
                </button>
                if open && tabs.len() > 1 {
                    <div class="segments" role="radiogroup" aria-label={Text::DashboardTabs.get()}>{ for tabs.iter().map(segment) }</div>
                }
            </div>
            if open {
                <div class="dashboard-grid">
                    for widget in waiting.into_iter().chain(others) {
                        <PinnedCard key={format!("{session} {}", widget.name)} session={session.clone()} widget={widget.clone()} />
                    }
                </div>
            }
        </section>
    }
}
