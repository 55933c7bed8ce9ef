//! The log of raw events.

use super::{
    counted,
    reader::{Source, use_reader},
};
use crate::{
    platform::intl,
    shell::{self, use_view},
    ui::{self, CopyButton, Icon, Link},
};
use ganglion_core::{
    activity::{Event, EventLog, MOST_EVENTS},
    route::Route,
    text::Text,
};
use std::{collections::BTreeSet, rc::Rc};
use yew::prelude::*;

#[component]
pub fn RawEvents() -> Html {
    let _revision = use_view(|state| state.console.area::<EventLog>().revision());
    let reader = use_reader::<Event, String>();
    let rows = shell::read(|state| state.console.area::<EventLog>().events());
    let names: BTreeSet<_> = rows.iter().map(|event| &event.name).chain(&reader.filter.kind).collect();
    let source = Source {
        kinds: names.into_iter().map(|name| (name.clone(), name.clone())).collect(),
        rows,
        is_same: |one, other| one.number == other.number,
        bound: (Text::ActivityEventBound, MOST_EVENTS),
        empty: ui::empty_state(Icon::Pulse, Text::ActivityNoEvents.get(), Text::ActivityNoEventsHint.get(), html! {}),
        notes: Html::default(),
        file: "events.jsonl",
        export: Event::export,
        clear: || shell::act(|console| console.area::<EventLog>().clear()),
    };
    let row = |event: &Rc<Event>| html! { <Row key={event.number} event={event.clone()} /> };
    reader.view(
        source,
        |event| event.passes(&reader.filter),
        |events| html! { <ol>{ for events.iter().map(row) }</ol> },
    )
}

#[derive(Properties, PartialEq)]
struct RowProps {
    event: Rc<Event>,
}

#[component]
fn Row(RowProps { event }: &RowProps) -> Html {
    let open = use_state(|| false);
    let toggle = {
        let open = open.clone();
        ui::on(move || open.set(!*open))
    };
    let title = event.session.as_ref().map(|session| shell::read(|state| state.console.roster().title(session)));
    html! {
        <li class="log-event">
            <button type="button" aria-expanded={open.to_string()} onclick={toggle}>
                <span class="chevron">{ Icon::Chevron.view() }</span>
                <time>{ intl::second(event.at) }</time>
                <code>{ &event.name }</code>
                <span class="label">{ &event.label }</span>
                if event.count > 1 { <small>{ counted(Text::ActivityRepeats, event.count as usize) }</small> }
                if let Some(title) = title { <bdi>{ title }</bdi> }
            </button>
            if *open { { payload(event) } }
        </li>
    }
}

fn payload(event: &Event) -> Html {
    let json = AttrValue::from(event.json());
    html! {
        <div class="payload">
            <pre>{ &json }</pre>
            if let Some(session) = &event.session {
                <Link to={Route::Chat(session.clone())} class="icon-button" label={Some(AttrValue::from(Text::ActivityOpenSession.get()))}>
                    { Icon::Chat.view() }
                </Link>
            }
            <CopyButton text={json.clone()} label={Text::ActivityCopyEvent} />
        </div>
    }
}
