//! Blocks. Each part that can grow is a component whose props compare by pointer, so what is finished is skipped.

use super::{code::code, element, in_order, inlines::inlines};
use ganglion_core::{
    markdown::{Align, Block, Direction, Item, List, Row, Table},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

const BLOCKS_PER_RUN: usize = 16;
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

#[derive(Properties, PartialEq)]
struct Of<T: PartialEq> {
    value: T,
}

/// In runs, so that neither Yew nor the browser's layout walks every finished block for each new word.
pub(super) fn top_level(blocks: &[Rc<Block>]) -> Html {
    in_order(blocks.chunks(BLOCKS_PER_RUN).map(|run| html! { <Run value={run.to_vec()} /> }))
}

#[component]
fn Run(props: &Of<Vec<Rc<Block>>>) -> Html {
    html! { <div class="blocks">{ nested(&props.value) }</div> }
}

fn nested(blocks: &[Rc<Block>]) -> Html {
    in_order(blocks.iter().map(|block| html! { <BlockView value={block.clone()} /> }))
}

#[component]
fn BlockView(props: &Of<Rc<Block>>) -> Html {
    let dir = direction(&props.value);
    match &*props.value {
        Block::Paragraph(content) => element("p", &[("dir", dir)], inlines(content)),
        Block::Heading { level, content } => element(
            HEADINGS.get(usize::from(*level).saturating_sub(1)).unwrap_or(&"h6"),
            &[("dir", dir)],
            inlines(content),
        ),
        Block::Code(block) => code(block, &props.value),
        Block::Quote(blocks) => element("blockquote", &[("dir", dir)], nested(blocks)),
        Block::List(content) => list(content, dir),
        Block::Table(content) => table(content, dir),
        Block::Rule => html! { <hr /> },
        Block::RawHtml(text) => element("p", &[("class", Some("raw")), ("dir", dir)], text.trim_end().into()),
    }
}

fn direction(block: &Block) -> Option<&'static str> {
    Some(if block.direction() == Direction::Rtl { "rtl" } else { "ltr" })
}

fn list(list: &List, dir: Option<&'static str>) -> Html {
    let items = in_order(list.items.iter().map(|item| html! { <ItemView value={item.clone()} /> }));
    let class = list.tight.then_some("tight");
    match list.start {
        Some(start) => html! { <ol {dir} {class} start={start.to_string()}>{ items }</ol> },
        None => element("ul", &[("dir", dir), ("class", class)], items),
    }
}

#[component]
fn ItemView(props: &Of<Rc<Item>>) -> Html {
    let Some(checked) = props.value.checked else { return element("li", &[], nested(&props.value.blocks)) };
    let label = if checked { Text::TaskDone } else { Text::TaskOpen };
    html! { <li class="task"><input type="checkbox" disabled=true {checked} aria-label={label.get()} />{ nested(&props.value.blocks) }</li> }
}

fn table(table: &Table, dir: Option<&'static str>) -> Html {
    let align: Rc<[Align]> = table.align.as_slice().into();
    let rows = table.rows.iter().map(|row| html! { <RowView value={(row.clone(), align.clone())} /> });
    html! {
        <div class="table" {dir} tabindex="0">
            <table><thead>{ cells("th", &table.head, &align) }</thead><tbody>{ in_order(rows) }</tbody></table>
        </div>
    }
}

#[component]
fn RowView(props: &Of<(Rc<Row>, Rc<[Align]>)>) -> Html {
    cells("td", &props.value.0, &props.value.1)
}

fn cells(name: &'static str, row: &Row, align: &[Align]) -> Html {
    let cells = row.cells.iter().zip(align).map(|(content, align)| {
        let class = match align {
            Align::None => None,
            Align::Left => Some("left"),
            Align::Center => Some("center"),
            Align::Right => Some("right"),
        };
        element(name, &[("class", class)], inlines(content))
    });
    element("tr", &[], in_order(cells))
}
