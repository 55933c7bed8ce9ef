//! The choice of a file: links where there is room, and a select where there is not.

use super::{Props as Browser, link};
use crate::{
    platform::{self, calendar, intl},
    shell::use_view,
    ui,
};
use ganglion_core::{
    memory::{Day, Drafts, LONG_TERM, Notes, Place},
    text::Text,
};
use std::{collections::BTreeSet, rc::Rc};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub browser: Browser,
    pub notes: Rc<Notes>,
}

#[component]
pub(super) fn List(Props { browser, notes }: &Props) -> Html {
    let agent = browser.agent.clone();
    let unsaved = use_view(move |state| {
        let drafts = state.console.area::<Drafts>().all().into_iter();
        let own = drafts.filter(|draft| draft.file.agent == agent && !draft.edit.is_idle());
        own.map(|draft| draft.file.path.clone()).collect::<BTreeSet<_>>()
    });
    // Today can be written in before it has a file, and text typed for a file that has gone must stay within reach.
    let today = Day::path(&calendar::day_of(platform::now()));
    let fileless = unsaved.iter().chain([&today, &browser.place.path]).map(String::as_str);
    let days: BTreeSet<_> = notes.days().chain(fileless).filter(|path| *path != LONG_TERM).collect();
    let entry = |path: &str| {
        let content = html! {
            <>
                <span class="gist">{ name(path) }</span>
                if unsaved.contains(path) { <span class="dot" role="img" aria-label={Text::MemoryUnsaved.get()} /> }
            </>
        };
        html! { <li key={path}>{ link(browser, Place::file(path), content) }</li> }
    };
    let paths = [LONG_TERM].into_iter().chain(days.iter().rev().copied());
    let option = |path: &str| (path.to_owned(), name(path) + if unsaved.contains(path) { " •" } else { "" });
    let choose = browser.onopen.reform(|path: Option<String>| Place::parse(path.as_deref()));
    html! {
        <>
            <nav class="side-list" aria-label={Text::MemoryFiles.get()}>
                <ul>{ entry(LONG_TERM) }</ul>
                <h2>{ Text::MemoryDays.get() }</h2>
                <ul>{ for days.iter().rev().copied().map(entry) }</ul>
            </nav>
            <div class="field">{ ui::select(Text::MemoryFiles, paths.map(option).collect(), Some(&browser.place.path), false, choose) }</div>
        </>
    }
}

pub fn name(path: &str) -> String {
    let Some(Day { date, topic }) = Day::of(path) else { return Text::MemoryLongTerm.get().into() };
    let day = match calendar::noon_of(date).filter(|noon| calendar::day_of(*noon) == date) {
        _ if date == calendar::day_of(platform::now()) => Text::MemoryToday.get().into(),
        Some(noon) => intl::day(noon),
        None => date.into(),
    };
    if topic.is_empty() { day } else { format!("{day} · {topic}") }
}
