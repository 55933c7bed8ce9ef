//! One file of the memory, section by section.

use super::{
    deeds::{self, with_drafts},
    form::{Clash, Form},
    list,
};
use crate::{
    markdown::Markdown,
    platform::intl,
    shell::use_view,
    ui::{self, Icon, Link},
};
use ganglion_core::{
    editor::{
        disk::{Content, File},
        form,
    },
    memory::{Anchor, Drafts, Edit, Found, LONG_TERM, Outline, PROMPT_CHARS, Section},
    route::Pane,
    text::Text,
};
use std::{collections::BTreeMap, rc::Rc};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub file: File,
    pub content: Content,
    /// The section that a search led to.
    pub sought: Option<usize>,
    pub online: bool,
}

#[component]
pub fn Note(props: &Props) -> Html {
    let own = props.file.clone();
    // Without their texts, so that a key draws only its own form.
    let drafts = use_view(move |state| {
        let drafts = state.console.area::<Drafts>().all().into_iter().filter(|draft| draft.file == own);
        drafts.map(|draft| (draft.id.clone(), draft.edit.anchor().cloned())).collect::<Vec<_>>()
    });
    let plain =
        use_memo(props.content.clone(), |content| content.text().map(|raw| form::plain(raw)).unwrap_or_default());
    let root = use_node_ref();
    use_effect_with((root.clone(), props.sought), |(root, _)| {
        _ = root
            .cast::<Element>()
            .and_then(|root| root.query_selector(".sought").ok()?)
            .map(|it| it.scroll_into_view());
    });

    let outline = Outline::of(&plain);
    let titled = outline.sections.iter().filter(|section| !section.title.is_empty());
    let headings: Rc<[String]> = titled.map(|section| section.title.clone()).collect();
    let mut forms: BTreeMap<Option<usize>, Vec<Html>> = BTreeMap::new();
    for (id, anchor) in drafts.iter() {
        let found = anchor.as_ref().map(|anchor| outline.find(anchor));
        let clash = match found {
            Some(Found::Changed(place)) => outline.anchor(place).map(Clash::Changed),
            Some(Found::Gone) => Some(Clash::Gone),
            _ => None,
        };
        let root = root.clone();
        let ondone = ui::on(move || _ = root.cast::<HtmlElement>().map(|root| refocus(&root)));
        let form = html! { <Form key={id.clone()} id={id.clone()} {clash} headings={headings.clone()} online={props.online} {ondone} /> };
        forms.entry(found.and_then(Found::place)).or_default().push(form);
    }
    let mut blocks = forms.remove(&None).unwrap_or_default();
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    for (place, own) in outline.sections.iter().enumerate() {
        let rank = *seen.entry(&own.title).and_modify(|rank| *rank += 1).or_default();
        blocks.extend(forms.remove(&Some(place)).unwrap_or_else(|| vec![section(props, &plain, place, rank, own)]));
    }

    let is_long_term = props.file.path == LONG_TERM;
    let is_writable = matches!(props.content, Content::Text(_) | Content::Missing);
    let is_adding = drafts.iter().any(|(_, anchor)| anchor.is_none());
    let (file, length) = (props.file.clone(), plain.chars().count());
    let add = ui::on(move || with_drafts(|drafts| drop(drafts.begin(file.clone(), Edit::addition("")))));
    let (title, hint) = match () {
        () if !is_writable => (Text::MemoryUnreadable, Text::MemoryNotText),
        () if is_long_term => (Text::MemoryNone, Text::MemoryNoneHint),
        () => (Text::MemoryNoNotes, Text::MemoryNoNotesHint),
    };
    let [count, limit] = [length, PROMPT_CHARS].map(|number| intl::count(number as u64));
    html! {
        <article ref={root} class="memory-note" tabindex="-1" aria-label={list::name(&props.file.path)}>
            <header>
                <div><h2>{ list::name(&props.file.path) }</h2><code>{ &props.file.path }</code></div>
                <button type="button" class="button" disabled={is_adding || !is_writable} onclick={add}>{ Icon::Plus.view() }{ Text::MemoryAdd.get() }</button>
                if props.content != Content::Missing { { file_buttons(props) } }
            </header>
            if is_long_term && length > PROMPT_CHARS {
                <p class="note">{ Icon::Alert.view() }{ Text::MemoryTooLong.with(&[("count", &count), ("limit", &limit)]) }</p>
            }
            if blocks.is_empty() { { ui::empty_state(Icon::Thought, title.get(), hint.get(), Html::default()) } }
            <div class="memory-sections">{ for blocks }</div>
        </article>
    }
}

fn file_buttons(Props { file, online, .. }: &Props) -> Html {
    let (doomed, label) = (file.clone(), Text::MemoryDeleteDay.get());
    html! {
        <>
            <Link to={Pane::Files.of(&file.agent, Some(&file.path))} class="icon-button" label={Text::MemoryOpenFile.get()}>
                <span title={Text::MemoryOpenFile.get()}>{ Icon::File.view() }</span>
            </Link>
            if file.path != LONG_TERM {
                <button type="button" class="icon-button" aria-label={label} title={label} disabled={!online} onclick={ui::on(move || deeds::delete_day(doomed.clone()))}>
                    { Icon::Trash.view() }
                </button>
            }
        </>
    }
}

fn section(props: &Props, plain: &Rc<String>, place: usize, rank: usize, own: &Section) -> Html {
    let title = deeds::title(&own.title);
    let button = |icon: Icon, words: Text, disabled: bool, deed: fn(File, Anchor)| {
        let (file, plain, label) = (props.file.clone(), plain.clone(), words.with(&[("title", title)]));
        let onclick = ui::on(move || Outline::of(&plain).anchor(place).map_or((), |anchor| deed(file.clone(), anchor)));
        html! { <button type="button" class="icon-button" aria-label={label.clone()} title={label} {disabled} {onclick}>{ icon.view() }</button> }
    };
    let edit = |file, anchor: Anchor| {
        with_drafts(|drafts| drop(drafts.begin(file, Edit::Rewrite { text: anchor.text.clone(), anchor })));
    };
    let class = classes!("memory-section", (props.sought == Some(place)).then_some("sought"));
    html! {
        <div key={format!("{rank} {}", own.title)} {class} role="group" aria-label={title.to_owned()} data-level={own.level.to_string()}>
            <header>
                if !own.title.is_empty() { <h3 dir="auto">{ &own.title }</h3> }
                { button(Icon::Pencil, Text::MemoryEdit, false, edit) }
                { button(Icon::Trash, Text::MemoryDelete, !props.online, deeds::delete_section) }
            </header>
            <Markdown text={Rc::<str>::from(own.body_text())} />
        </div>
    }
}

/// A form that goes takes the focus with it, and the next key would then go to the page.
fn refocus(root: &HtmlElement) {
    if root.matches(":has(.memory-form:focus-within)") == Ok(true)
        || root.matches("body:not(:focus-within) *") == Ok(true)
    {
        _ = root.focus();
    }
}
