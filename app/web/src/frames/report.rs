//! A pinned report.

use super::parts::outside_link;
use crate::charts;
use ganglion_core::surfaces::Block;
use std::rc::Rc;
use yew::prelude::*;

pub fn report(blocks: &[Block]) -> Html {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> Html {
    let cells = |tag: &'static str, cells: &[Rc<str>]| {
        html! { <tr>{ for cells.iter().map(|cell| html! { <@{tag} dir="auto">{ &**cell }</@> }) }</tr> }
    };
    match block {
        Block::Heading(words) => html! { <h2 dir="auto">{ &**words }</h2> },
        Block::Text(words) => html! { <p class="plain">{ &**words }</p> },
        Block::Metrics(items) => html! {
            <dl class="report-metrics">
                for [label, value, detail] in items {
                    <div><dt>{ &**label }</dt><dd><b>{ &**value }</b>{ " " }{ &**detail }</dd></div>
                }
            </dl>
        },
        Block::Links(items) => html! {
            for [label, address, detail] in items {
                <p>{ outside_link(address, "", label) }{ " " }<span class="hint">{ &**detail }</span></p>
            }
        },
        Block::Table { columns, rows } => html! {
            <div class="table" tabindex="0">
                <table><thead>{ cells("th", columns) }</thead><tbody>{ for rows.iter().map(|row| cells("td", row)) }</tbody></table>
            </div>
        },
        Block::Chart(marker) => charts::view(charts::Part::Chart(marker.clone())),
    }
}
