//! A widget in the transcript, and the fetching that pinned ones share.

use super::{
    parts::{card, elsewhere, note, trouble, unsupported, use_attempt, with_widgets},
    running::Running,
};
use crate::{
    platform::sandbox,
    shell::{self, use_view},
    tools,
    ui::{self, Icon},
};
use ganglion_core::{
    gateway::widget::{Kind, Widget},
    ids::SessionKey,
    surfaces::{Document, Missing, Owner, Widgets},
    text::Text,
};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub widget: Widget,
}

#[component]
pub fn InTranscript(Props { session, widget }: &Props) -> Html {
    let (attempt, restart) = use_attempt();
    let dashboard = use_view({
        let session = session.clone();
        move |state| state.console.area::<Widgets>().dashboard(&session)
    });
    let title = widget.title.clone().unwrap_or_else(|| Text::Widget.get().into());
    match widget.kind {
        Kind::Address => return card("", &title, Html::default(), elsewhere(&widget.id)),
        Kind::App => return card("", &title, Html::default(), unsupported(Text::WidgetApp.get())),
        Kind::Document => {}
    }
    let pin = ui::on({
        let (session, widget) = (session.clone(), widget.clone());
        move || with_widgets(|widgets| widgets.pin(&session, &widget))
    });
    let tools = html! {
        <>
            if !dashboard.as_deref().is_some_and(|dashboard| dashboard.has(widget)) {
                { ui::icon_button(Icon::Pin, Text::WidgetPin.get(), pin) }
            }
            { ui::icon_button(Icon::Retry, Text::WidgetRestart.get(), restart) }
        </>
    };
    let owner = Owner { session: session.clone(), pinned: None };
    let key = format!("{} {attempt}", widget.id);
    card("", &title, tools, html! { <Fetched {key} id={widget.id.clone()} title={title.clone()} {owner} /> })
}

#[derive(Properties, PartialEq)]
pub struct FetchedProps {
    pub id: Rc<str>,
    pub title: Rc<str>,
    pub owner: Owner,
}

/// A pinned widget's old revision stays, with its own grants, until the new one has arrived.
#[component]
pub fn Fetched(FetchedProps { id, title, owner }: &FetchedProps) -> Html {
    let fetched = use_state(|| None::<Result<(Owner, Document), Missing>>);
    let online = use_view(|state| state.console.is_online());
    let (attempt, retry) = use_attempt();
    let version = |owner: &Owner| owner.pinned.as_ref().map(|pinned| pinned.version());
    use_effect_with((version(owner), *online, attempt), {
        let (fetched, id, owner) = (fetched.clone(), id.clone(), owner.clone());
        move |(due, ..)| {
            let wanted = Rc::new(Cell::new(!matches!(&*fetched, Some(Ok((shown, _))) if version(shown) == *due)));
            if wanted.get() {
                let wanted = wanted.clone();
                fetch(id, owner.clone(), move |result| {
                    if wanted.get() {
                        fetched.set(Some(result.map(|document| (owner, document))));
                    }
                });
            }
            move || wanted.set(false)
        }
    });
    match (*fetched).clone() {
        None => ui::skeleton(),
        Some(Err(Missing::Offline)) => note(Text::WidgetOffline.get(), Html::default()),
        Some(Err(Missing::Failed(cause))) => trouble(cause, ui::button(Text::TryAgain, "small", retry)),
        Some(Ok((owner, document))) => {
            // A page starts again with each revision. Surfaces are only drawn again.
            let key = format!("{:?}", version(&owner).filter(|_| matches!(document, Document::Page(_))));
            html! { <Running {key} id={id.clone()} title={title.clone()} {owner} {document} /> }
        }
    }
}

fn fetch(id: Rc<str>, Owner { session, pinned }: Owner, then: impl FnOnce(Result<Document, Missing>) + 'static) {
    let widgets = shell::read(|state| state.console.area::<Widgets>());
    let Some(pinned) = pinned else { return shell::ask(widgets.document(session, id), then) };
    shell::ask(widgets.path_of(session, pinned.clone()), move |path| {
        spawn_local(async move {
            let read = |html: String| Document::read(&html, pinned.granted_origins()).map_err(Missing::Failed);
            then(download(path).await.and_then(read));
        });
    });
}

async fn download(path: Result<String, Missing>) -> Result<String, Missing> {
    let unreachable = || Missing::Failed(Text::WidgetNotFetched.get().into());
    let html = sandbox::download(&tools::gateway_address(&path?).ok_or_else(unreachable)?).await;
    if html.is_none() {
        with_widgets(|widgets| widgets.distrust_passes());
    }
    html.map(String::from).ok_or_else(unreachable)
}
