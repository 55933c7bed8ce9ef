//! One column. It draws the cards at its top, and more as it is scrolled.

use super::{card::CardView, quick_add::quick_add};
use crate::ui::{self, Icon};
use ganglion_core::{
    board::{Card, Lane, Status},
    ids::TaskId,
    text::Text,
};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const FIRST_CARDS: usize = 12;
const MORE_CARDS: usize = 12;
const LOOKAHEAD_PX: i32 = 500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lane: Rc<Lane>,
    pub length: u32,
    pub open: Option<TaskId>,
    pub adding: bool,
    pub onadd: Callback<Option<Status>>,
}

#[component]
pub fn LaneView(Props { lane, length, open, adding, onadd }: &Props) -> Html {
    let Lane { column, cards, total } = &**lane;
    let (list, input) = (use_node_ref(), use_node_ref());
    let drawn = use_state_eq(|| FIRST_CARDS);
    let refusal = use_state_eq(|| None::<String>);
    let fill = {
        let (list, drawn, all) = (list.clone(), drawn.clone(), cards.len());
        move |ahead: i32| {
            let near_end = |list: Element| list.scroll_height() - list.scroll_top() - list.client_height() <= ahead;
            if *drawn < all && list.cast().is_some_and(near_end) {
                drawn.set(*drawn + MORE_CARDS);
            }
        }
    };
    let fill_window = fill.clone();
    use_effect_with((*drawn, cards.len() > *drawn), move |_| {
        // After the paint, since measuring would force a layout.
        let timer = gloo::timers::callback::Timeout::new(100, move || fill_window(0));
        move || drop(timer)
    });
    use_effect_with((*adding, input.clone()), |(_, input)| ui::focus(input));
    let card = |card: &Card| {
        let task = &card.task;
        html! { <CardView key={task.id.as_str()} card={card.clone()} pending={task.is_pending(*length)} open={open.as_ref() == Some(&task.id)} /> }
    };
    let key = column.key.clone();
    let count = match column.wip_limit {
        Some(limit) => format!("{total} / {limit}"),
        None => cards.len().to_string(),
    };
    let full = column.wip_limit.is_some_and(|limit| *total >= limit as usize);
    html! {
        <section class="lane" data-status={key.key().to_owned()} aria-label={column.name().to_owned()}>
            <header>
                <i class="status-mark" />
                <h2>{ column.name() }</h2>
                <small class={full.then_some("full")} title={full.then_some(Text::AtLimit.get())}>{ count }</small>
                if key != Status::Deleted {
                    { ui::icon_button(Icon::Plus, Text::AddTaskTo.with(&[("column", column.name())]), onadd.reform(move |_| Some(key.clone()))) }
                }
            </header>
            if *adding { { quick_add(&column.key, &input, &refusal, onadd) } }
            <ul ref={list} onscroll={ui::on(move || fill(LOOKAHEAD_PX))}>{ for cards.iter().take(*drawn).map(card) }</ul>
        </section>
    }
}
