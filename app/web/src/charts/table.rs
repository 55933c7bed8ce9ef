//! A chart's data as a table. A screen reader always has it; the eye has it on request.

use super::{figure, notation};
use crate::{
    platform::intl,
    ui::{self, Icon},
};
use ganglion_core::{charts::Chart, text::Text};
use std::rc::Rc;
use yew::prelude::*;

const ROWS_PER_PAGE: usize = 50;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Rc<Chart>,
    pub visible: bool,
}

#[component]
pub fn DataTable(Props { chart, visible }: &Props) -> Html {
    let page = use_state(|| 0);
    let count = chart.labels.len();
    let pages = count.div_ceil(ROWS_PER_PAGE).max(1);
    let first = *page % pages * ROWS_PER_PAGE;
    let notation = notation();
    let row = |(row, label): (usize, &String)| {
        let cells =
            chart.series.iter().map(|series| html! { <td>{ series.at(row).map(|value| notation.exact(value)) }</td> });
        html! { <tr><th scope="row" dir="auto">{ label }</th>{ for cells }</tr> }
    };
    let names = chart.series.iter().map(|series| html! { <th scope="col" dir="auto">{ &series.name }</th> });
    // Paging wraps round, so the last rows are one step from the first.
    let turn = |by| {
        let page = page.clone();
        ui::on(move || page.set((*page + by) % pages))
    };
    let [from, to, of] = [first + 1, count.min(first + ROWS_PER_PAGE), count].map(|row| intl::count(row as u64));
    html! {
        <div class={if *visible { "chart-data" } else { "unseen" }}>
            <div key={first} class={visible.then_some("table")} tabindex={visible.then_some("0")}>
                <table aria-label={figure::name(chart)}>
                    <thead><tr><th scope="col">{ Text::ChartLabel.get() }</th>{ for names }</tr></thead>
                    <tbody>{ for chart.labels.iter().enumerate().skip(first).take(ROWS_PER_PAGE).map(row) }</tbody>
                </table>
            </div>
            <div key="pages" class="chart-pages" hidden={pages == 1}>
                <span aria-live="polite">{ Text::ChartRows.with(&[("first", &from), ("last", &to), ("count", &of)]) }</span>
                if *visible {
                    { ui::icon_button(Icon::Back, Text::ChartEarlierRows.get(), turn(pages - 1)) }
                    { ui::icon_button(Icon::Chevron, Text::ChartLaterRows.get(), turn(1)) }
                }
            </div>
        </div>
    }
}
