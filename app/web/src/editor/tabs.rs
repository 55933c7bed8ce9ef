//! The open files of an agent, after a tab that leads back to the chat.

use super::{Document, act, shown, use_desk};
use crate::{
    sessions::status_name,
    shell::{self, toasts, use_view},
    ui::{self, Icon, Link},
};
use ganglion_core::{
    editor::{Tab, disk::File},
    ids::AgentId,
    route::{Pane, Route},
    sessions::Status,
    text::Text,
};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

const MIDDLE_BUTTON: i16 = 1;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub agent: AgentId,
    /// The path of the file on show.
    pub item: Option<String>,
}

#[component]
pub fn Tabs(Props { agent, item }: &Props) -> Html {
    let tabs = use_desk().tabs(agent);
    let file = item.as_ref().map(|path| File::new(agent, path));
    use_effect_with(file.clone(), |file| file.iter().for_each(|file| act(|desk| desk.open(file))));
    let strip = use_node_ref();
    use_effect_with((strip.clone(), item.clone(), tabs.clone()), |(strip, ..)| {
        if let Some(current) = strip.cast::<Element>().and_then(|strip| strip.query_selector(".current").ok()?) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            current.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    html! {
        <div class="editor">
            <nav class="editor-tabs" aria-label={Text::EditorTabs.get()}>
                <Link to={Pane::Files.of(agent, None)} class="icon-button phone-only" label={Text::EditorBackToFiles.get()}>{ Icon::Back.view() }</Link>
                <ChatTab />
                <ul ref={strip}>{ for tabs.iter().map(|own| tab(agent, own, item.as_ref() == Some(&own.path))) }</ul>
            </nav>
            if let Some(file) = file {
                <Document {file} />
            } else {
                { ui::empty_state(Icon::File, Text::EditorNothingOpen.get(), Text::EditorNothingOpenHint.get(), Html::default()) }
            }
        </div>
    }
}

#[component]
fn ChatTab() -> Html {
    let last = use_memo((), |()| shell::last_session());
    let chat = use_view(move |state| {
        let (session, roster) = ((*last).clone().or_else(|| state.console.main_session())?, state.console.roster());
        Some((roster.title(&session), roster.status(&session), session))
    });
    let (title, status, to) = match (*chat).clone() {
        Some((title, status, session)) => (Some(title), status, Route::Chat(session)),
        None => (None, Status::Idle, Route::Home),
    };
    let mark = match status {
        Status::Thinking | Status::Streaming => html! { <i class="pulse" /> },
        Status::Done => Icon::Check.view(),
        Status::Error => Icon::Alert.view(),
        Status::Idle => Icon::Chat.view(),
    };
    html! {
        <a class="editor-chat" href={to.path()} {title} onclick={ui::follow(to)}>
            { mark }{ Text::Chat.get() }
            if status != Status::Idle { <small>{ status_name(status).get() }</small> }
        </a>
    }
}

fn tab(agent: &AgentId, Tab { path, name, folder, unsaved }: &Tab, current: bool) -> Html {
    let file = File::new(agent, path);
    let shut: Callback<MouseEvent> = ui::on(move || close(&file));
    let onauxclick = {
        let shut = shut.clone();
        move |event: MouseEvent| {
            if event.button() == MIDDLE_BUTTON {
                event.prevent_default();
                shut.emit(event);
            }
        }
    };
    html! {
        <li key={path.as_str()} class={current.then_some("current")} title={path.clone()} {onauxclick}>
            <Link to={Pane::Files.of(agent, Some(path))} {current}>
                <bdi>{ name }</bdi>
                if let Some(folder) = folder { <small><bdi>{ folder }</bdi></small> }
                if *unsaved { <i class="dot" role="img" aria-label={Text::EditorUnsaved.get()} /> }
            </Link>
            { ui::icon_button(Icon::Close, Text::EditorCloseTab.with(&[("name", name)]), shut) }
        </li>
    }
}

fn close(file: &File) {
    if shown(&file.agent).as_ref() == Some(&file.path) {
        let next = act(|desk| desk.neighbour(file));
        shell::redirect(Pane::Files.of(&file.agent, next.as_deref()));
    }
    let Some(discarded) = act(|desk| desk.close(file)) else { return };
    let file = file.clone();
    let words = Text::EditorClosedUnsaved.with(&[("name", file.name())]);
    let settle = move |undo: bool| {
        if undo {
            act(|desk| desk.work(&file, |document| document.bring_back(&discarded)));
            shell::go(Pane::Files.of(&file.agent, Some(&file.path)));
        }
    };
    toasts::offer_undo(words, settle.into());
}
