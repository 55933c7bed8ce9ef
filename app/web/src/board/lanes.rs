//! The columns side by side, or on a phone one at a time under a row of tabs.

use super::{drag::Dragging, lane::LaneView};
use crate::{
    platform::page,
    shell,
    ui::{self, Icon},
};
use ganglion_core::{
    board::{Board, Filter, Lane, Status},
    ids::TaskId,
    text::Text,
};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub board: Rc<Board>,
    pub filter: Filter,
    /// Of the log, to tell what is pending.
    pub length: u32,
    pub open: Option<TaskId>,
    pub adding: Option<Status>,
    pub onadd: Callback<Option<Status>>,
}

/// Where a new task goes unless the user says otherwise.
pub fn first_column() -> Status {
    let board = shell::read(|state| state.console.board().log().shown());
    let visible = || board.config().columns.iter().filter(|column| column.visible).map(|column| column.key.clone());
    visible().find(|key| *key == Status::Todo).or(visible().next()).unwrap_or_default()
}

#[component]
pub fn Lanes(props: &Props) -> Html {
    let lanes = use_memo((props.board.clone(), props.filter.clone()), |(board, filter)| {
        board.lanes(filter).into_iter().map(Rc::new).collect::<Vec<_>>()
    });
    let (area, scroller) = (use_node_ref(), use_node_ref());
    let current = use_state_eq(|| 0);
    use_effect_with(area.clone(), |area| {
        let dragging = area.cast().map(Dragging::watch);
        move || drop(dragging)
    });
    let has_cards = lanes.iter().any(|lane| !lane.cards.is_empty());
    {
        let (lanes, scroller, current) = (lanes.clone(), scroller.clone(), *current);
        use_effect_with((has_cards, props.filter.clone()), move |_| {
            // Not on the backlog while there is work in hand.
            let rank = |lane: &Lane| (lane.column.key.is_closed(), lane.column.key == Status::Backlog);
            let filled = lanes.iter().enumerate().filter(|(_, lane)| !lane.cards.is_empty());
            let stay = lanes.get(current).is_some_and(|lane| !lane.cards.is_empty()) && current > 0;
            if let Some((place, _)) = filled.min_by_key(|(_, lane)| rank(lane)).filter(|_| !stay && page::is_phone()) {
                turn_to(&scroller, place);
            }
        });
    }
    {
        let area = area.clone();
        use_effect_with(*current, move |_| {
            let tab = area.cast::<Element>().and_then(|area| area.query_selector(".lane-tabs [aria-current]").ok()?);
            tab.iter().for_each(|tab| _ = tab.parent_element().map(|tabs| centre(&tabs, tab)));
        });
    }
    let onscroll = {
        let current = current.setter();
        move |event: Event| {
            let scroller: Element = event.target_unchecked_into();
            if page::is_phone() && scroller.matches(".lanes") == Ok(true) {
                current
                    .set((f64::from(scroller.scroll_left()) / f64::from(scroller.client_width().max(1))).abs().round()
                        as usize);
            }
        }
    };
    let tab = |(place, lane): (usize, &Rc<Lane>)| {
        let scroller = scroller.clone();
        html! {
            <button key={lane.column.key.key()} type="button" data-status={lane.column.key.key().to_owned()} aria-current={(place == *current).then_some("true")} onclick={ui::on(move || turn_to(&scroller, place))}>
                { lane.column.name() }<small>{ lane.cards.len() }</small>
            </button>
        }
    };
    let lane = |lane: &Rc<Lane>| {
        let adding = props.adding.as_ref() == Some(&lane.column.key);
        html! { <LaneView key={lane.column.key.key()} lane={lane.clone()} length={props.length} open={props.open.clone()} {adding} onadd={&props.onadd} /> }
    };
    let note = match () {
        () if has_cards || props.adding.is_some() => Html::default(),
        () if props.filter.narrows() => {
            ui::empty_state(Icon::Search, Text::NoTasksMatch.get(), Text::NoTasksMatchHint.get(), Html::default())
        }
        () => {
            let add = ui::button(Text::AddFirstTask, "", props.onadd.reform(|_| Some(first_column())));
            ui::empty_state(Icon::Board, Text::EmptyBoard.get(), Text::EmptyBoardHint.get(), add)
        }
    };
    html! {
        <div class="lanes-area" ref={&area}>
            <nav class="lane-tabs" aria-label={Text::Columns.get()}>{ for lanes.iter().enumerate().map(tab) }</nav>
            <div class="lanes" ref={&scroller} {onscroll}>{ for lanes.iter().map(lane) }</div>
            { note }
            <p id="drag-help" hidden=true>{ Text::DragHelp.get() }</p>
            <p class="unseen drag-news" aria-live="assertive" />
        </div>
    }
}

fn turn_to(scroller: &NodeRef, place: usize) {
    if let Some(scroller) = scroller.cast::<Element>() {
        scroller.set_scroll_left(scroller.client_width() * place as i32);
    }
}

fn centre(scroller: &Element, child: &Element) {
    let (outer, inner) = (scroller.get_bounding_client_rect(), child.get_bounding_client_rect());
    scroller.scroll_by_with_x_and_y((inner.left() + inner.right() - outer.left() - outer.right()) / 2.0, 0.0);
}
