//! A chart with what goes around it: title, change, legend and buttons.

use super::{download::Download, notation, plot::Plot, table::DataTable};
use crate::{markdown::in_order, ui::Icon};
use ganglion_core::{
    charts::{Chart, Paint, Series},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Rc<Chart>,
}

#[component]
pub fn Figure(Props { chart }: &Props) -> Html {
    let hidden = use_state(Vec::<usize>::new);
    let has_table = use_state(|| false);
    let entry = |(place, series): (usize, &Series)| {
        let is_shown = !hidden.contains(&place);
        // Switching off the last one brings them all back.
        let next: Vec<_> =
            (0..chart.series.len()).filter(|other| hidden.contains(other) != (*other == place)).collect();
        let next = if next.len() == chart.series.len() { Vec::new() } else { next };
        let set = hidden.setter();
        html! {
            <button type="button" aria-pressed={is_shown.to_string()} onclick={move |_| set.set(next.clone())}>
                { swatch(Paint::Series(place)) }<span dir="auto">{ &series.name }</span>{ change(chart, place) }
            </button>
        }
    };
    let toggle_table = {
        let has_table = has_table.clone();
        move |_| has_table.set(!*has_table)
    };
    let table = Text::ChartTable.get();
    html! {
        <figure class="chart" dir="ltr" aria-label={name(chart)}>
            <div class="chart-head">
                <b dir="auto">{ heading(chart) }</b>
                if !chart.has_legend() { { change(chart, 0) } }
                <span class="spacer" />
                <button type="button" class="icon-button" aria-label={table} title={table} aria-pressed={has_table.to_string()} onclick={toggle_table}>
                    { Icon::Table.view() }
                </button>
                <Download chart={chart.clone()} hidden={(*hidden).clone()} />
            </div>
            if chart.has_legend() {
                <div class="chart-legend" role="group" aria-label={Text::ChartLegend.get()}>
                    { in_order(chart.series.iter().enumerate().map(entry)) }
                </div>
            }
            <Plot chart={chart.clone()} hidden={(*hidden).clone()} />
            if let Some(note) = chart.note { <p class="hint">{ note.get() }</p> }
            <DataTable chart={chart.clone()} visible={*has_table} />
        </figure>
    }
}

/// With no title and no legend, the name of the only series would show nowhere.
fn heading(chart: &Chart) -> &str {
    let only = chart.series.first().filter(|only| chart.series.len() == 1 && only.name != Text::ChartValue.get());
    chart.title.as_deref().or(only.map(|only| only.name.as_str())).unwrap_or(chart.kind.name().get())
}

pub(super) fn name(chart: &Chart) -> String {
    let kind = chart.kind.name().get();
    chart.title.as_ref().map_or(kind.into(), |title| Text::Labelled.with(&[("label", kind), ("value", title)]))
}

fn change(chart: &Chart, series: usize) -> Html {
    let badge = |change| html! { <span class="chart-change" title={Text::ChartChange.get()}>{ change }</span> };
    chart.change(series, notation()).map(badge).unwrap_or_default()
}

pub(super) fn swatch(paint: Paint) -> Html {
    html! { <i class="swatch" data-round={paint.round().to_string()} style={format!("color:var({})", paint.variable())} /> }
}
