//! Files that were read, and diffs. A diff's markup is in unified order; where there is room, the styles set it side
//! by side.

use super::{files::download_button, portions::Portions, row::counts};
use crate::{files::Mention, platform::intl, ui::CopyButton};
use ganglion_core::{
    chat::{
        listing::{Action, Diff, Excerpt, Line, Listing, Piece, Row, language, paint, paint_pair, portions},
        media::File,
        tool::ToolState,
    },
    ids::SessionKey,
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

const LINES: usize = 200;
const PORTIONS_A_CLICK: usize = 2;
const LINE_BYTES: usize = 2000;
const TAB: usize = 4;
/// A line that wraps goes on under its own start, up to this many columns in.
const DEEPEST_HANG: usize = 12;
/// The files of a larger patch are in its arguments.
const FILES: usize = 40;

/// Whether it needs two columns, which what is all new does not.
pub fn is_split(listing: &Listing) -> bool {
    matches!(listing, Listing::Changes(diffs) if diffs.iter().any(has_sides))
}

fn has_sides(diff: &Diff) -> bool {
    diff.rows.iter().any(|row| matches!(row, Row::Same(..) | Row::Changed(Some(_), _)))
}

pub fn view(session: &SessionKey, listing: &Listing, state: ToolState) -> Html {
    match listing {
        Listing::Read(read) => excerpt(session, read),
        Listing::Changes(diffs) => html! {
            <>
                if state == ToolState::Failed {
                    <p class="listing-note">{ failure(diffs).get() }</p>
                }
                { for diffs.iter().take(FILES).map(|change| diff(session, change, state)) }
                if diffs.len() > FILES {
                    <p class="edge">{ Text::DiffMoreFiles.with(&[("count", &(diffs.len() - FILES).to_string())]) }</p>
                }
            </>
        },
    }
}

/// The gateway applies a patch file by file, and undoes nothing.
fn failure(diffs: &[Diff]) -> Text {
    if diffs.len() > 1 { Text::ToolPartlyApplied } else { Text::ToolNotApplied }
}

fn excerpt(session: &SessionKey, Excerpt { path, first, text, note }: &Excerpt) -> Html {
    let lines: Vec<&str> = text.lines().collect();
    let language = AttrValue::from(language(path).to_owned());
    let parts = lines.chunks(LINES).enumerate().map(|(place, lines)| {
        html! { <CodeLines language={&language} code={lines.join("\n")} first={first + place * LINES} /> }
    });
    html! {
        <div class="section code listing" style={gutter(first + lines.len())}>
            <div class="code-head">
                <Mention written={path.clone()}><code>{ path }</code></Mention>
                <CopyButton text={AttrValue::Rc(text.clone())} />
                { download_button(session, &File::at(path)) }
            </div>
            { scrolling(parts.collect(), lines.len()) }
            if let Some(note) = note { <p class="listing-note">{ note }</p> }
        </div>
    }
}

fn diff(session: &SessionKey, diff: &Diff, state: ToolState) -> Html {
    let (action, now_at) = match &diff.action {
        Action::Add => (Text::DiffFileNew.get().into(), Some(&diff.path)),
        Action::Update => (String::new(), Some(&diff.path)),
        Action::Move(to) => (Text::DiffFileMoved.with(&[("path", to)]), Some(to)),
        Action::Delete => (Text::DiffFileDeleted.get().into(), None),
    };
    let head = html! {
        <>
            <Mention written={now_at.unwrap_or(&diff.path).clone()}><code>{ &diff.path }</code></Mention>
            if !action.is_empty() { <span>{ action }</span> }
            if !diff.rows.is_empty() { { counts(diff.counts()) } }
            if let Some(path) = now_at.filter(|_| state == ToolState::Done) { { download_button(session, &File::at(path)) } }
        </>
    };
    comparison(diff, head)
}

pub fn comparison(diff: &Diff, head: Html) -> Html {
    let language = AttrValue::from(language(&diff.path).to_owned());
    let parts = (0..diff.rows.len()).step_by(LINES).map(|start| {
        html! { <DiffLines language={&language} rows={diff.rows.clone()} {start} /> }
    });
    let highest = diff.rows.iter().rev().find_map(|row| match row {
        Row::Same(_, line) | Row::Changed(_, Some(line)) | Row::Changed(Some(line), _) => line.number,
        _ => None,
    });
    html! {
        <div class={classes!("section", "code", "listing", "diff", has_sides(diff).then_some("sides"))} style={highest.map(gutter)}>
            <div class="code-head">{ head }</div>
            if !diff.rows.is_empty() { { scrolling(parts.collect(), diff.rows.len()) } }
        </div>
    }
}

fn gutter(highest: usize) -> String {
    format!("--digits: {}", highest.to_string().len().max(2) + 1)
}

fn scrolling(parts: Vec<Html>, lines: usize) -> Html {
    let rest = move |shown: usize| {
        Text::ListingMoreLines.with(&[("count", &intl::count(lines.saturating_sub(shown * LINES) as u64))])
    };
    html! { <Portions tag="div" {parts} rest={Callback::from(rest)} step={PORTIONS_A_CLICK} /> }
}

#[derive(Properties, PartialEq)]
struct CodeProps {
    language: AttrValue,
    code: AttrValue,
    first: usize,
}

#[component]
fn CodeLines(CodeProps { language, code, first }: &CodeProps) -> Html {
    paint(language, code).iter().zip(*first..).map(|(pieces, number)| line(Side::Only, Some(number), pieces)).collect()
}

#[derive(Properties, PartialEq)]
struct DiffProps {
    language: AttrValue,
    rows: Rc<[Row]>,
    start: usize,
}

#[component]
fn DiffLines(DiffProps { language, rows, start }: &DiffProps) -> Html {
    let rows = rows.get(*start..rows.len().min(start + LINES)).unwrap_or_default();
    let block = |rows: &[Row]| {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for row in rows {
            match row {
                Row::Gap(place) => first.push(html! { <div class="gap">{ place }</div> }),
                Row::Same(old, Line { number, text }) => {
                    let pieces = paint(language, text).concat();
                    first.extend([line(Side::Before, *old, &pieces), line(Side::After, *number, &pieces)]);
                }
                Row::Changed(old, new) => {
                    let texts = [old, new].map(|line| line.as_ref().map_or("", |line| &line.text));
                    let [removed, added] = paint_pair(language, texts);
                    first.extend(old.as_ref().map(|old| line(Side::Removed, old.number, &removed)));
                    second.extend(new.as_ref().map(|new| line(Side::Added, new.number, &added)));
                }
            }
        }
        html! { <div class={classes!("lines", rows.iter().all(is_change).then_some("changed"))}>{ for first }{ for second }</div> }
    };
    rows.chunk_by(|a, b| is_change(a) == is_change(b)).map(block).collect()
}

fn is_change(row: &Row) -> bool {
    matches!(row, Row::Changed(..))
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Only,
    /// The second copy of an unchanged line, which only two columns need.
    Before,
    After,
    Removed,
    Added,
}

fn line(side: Side, number: Option<usize>, pieces: &[Piece]) -> Html {
    let (class, spoken) = match side {
        Side::Only => ("line", None),
        Side::Before => ("line old twin", None),
        Side::After => ("line new", None),
        Side::Removed => ("line old minus", Some(Text::DiffLineRemoved)),
        Side::Added => ("line new plus", Some(Text::DiffLineAdded)),
    };
    let indent = pieces.iter().flat_map(|piece| piece.text.bytes()).map_while(|byte| match byte {
        b' ' => Some(1),
        b'\t' => Some(TAB),
        _ => None,
    });
    let style =
        Some(indent.sum::<usize>().min(DEEPEST_HANG)).filter(|hang| *hang > 0).map(|hang| format!("--hang: {hang}ch"));
    html! {
        <div {class} {style} data-number={number.map(|number| number.to_string())} aria-hidden={(side == Side::Before).then_some("true")}>
            if let Some(spoken) = spoken { <span class="unseen">{ spoken.get() }</span> }
            <code>{ for pieces.chunk_by(|a, b| a.marked == b.marked).map(stretch) }</code>
        </div>
    }
}

fn stretch(pieces: &[Piece]) -> Html {
    let coloured = pieces.iter().map(piece);
    if pieces.iter().any(|piece| piece.marked) {
        html! { <mark>{ for coloured }</mark> }
    } else {
        coloured.collect()
    }
}

fn piece(Piece { kind, text, .. }: &Piece) -> Html {
    let start = portions(text, LINE_BYTES).next().unwrap_or_default();
    match (text.len() - start.len(), kind.class()) {
        (0, None) => start.into(),
        (0, Some(class)) => html! { <span {class}>{ start }</span> },
        (left, _) => {
            html! { <>{ start }<i class="hint">{ Text::ListingLineCut.with(&[("count", &intl::count(left as u64))]) }</i></> }
        }
    }
}
