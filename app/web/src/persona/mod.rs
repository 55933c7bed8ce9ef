//! The pane for an agent's own files.

use crate::{
    cached::use_cached,
    editor,
    shell::{self, use_view},
    ui::{self, Icon, Link},
    workspace::PaneProps,
};
use ganglion_core::{
    editor::Desk,
    files::Changes,
    persona::{self, Heartbeat, Part},
    route,
    text::Text,
};
use yew::prelude::*;

#[component]
pub fn Pane(PaneProps { agent, item }: &PaneProps) -> Html {
    let own = agent.clone();
    let changes = *use_view(move |state| state.console.area::<Changes>().count(&own));
    let (port, own) = (shell::read(|state| state.console.port()), agent.clone());
    // The editor has its own copy and says when it cannot be refreshed, so a failure here only leaves out the marks.
    let survey = use_cached(format!("persona/{agent}"), changes, move || persona::survey(port, own));
    let own = agent.clone();
    let unsaved = use_view(move |state| {
        let has_draft =
            |part: &Part| state.console.area::<Desk>().document(&part.file(&own)).is_some_and(|it| it.draft.is_some());
        Part::ALL.into_iter().filter(has_draft).collect::<Vec<_>>()
    });
    let shown = Part::of(item.as_deref());
    let is_missing = |part| survey.value().is_some_and(|survey| survey.missing.contains(&part));
    let entry = |part: Part| {
        html! {
            <li>
                <Link to={route::Pane::Persona.of(agent, Some(part.slug()))} current={part == shown}>
                    <span class="gist">{ part.name().get() }</span>
                    if unsaved.contains(&part) {
                        <span class="dot" role="img" aria-label={Text::PersonaUnsaved.get()} />
                    } else if is_missing(part) {
                        <small>{ Text::PersonaMissing.get() }</small>
                    }
                    <span class="persona-purpose">{ part.purpose().get() }</span>
                </Link>
            </li>
        }
    };
    let heartbeat = survey.value().map(|survey| survey.heartbeat).filter(|_| shown == Part::Heartbeat);
    let remark = match heartbeat {
        Some(Heartbeat::Off) => Some(Text::PersonaHeartbeatOff),
        Some(Heartbeat::Absent) => None,
        _ => is_missing(shown).then_some(Text::PersonaMissingHint),
    };
    let content = if heartbeat == Some(Heartbeat::Absent) {
        ui::empty_state(
            Icon::Pulse,
            Text::PersonaNoHeartbeat.get(),
            Text::PersonaNoHeartbeatHint.get(),
            Html::default(),
        )
    } else {
        let title = shown.home().map(|home| AttrValue::from(home.get()));
        html! { <editor::Document file={shown.file(agent)} creatable=true {title} /> }
    };
    html! {
        <div class="persona">
            <nav class="side-list" aria-label={Text::Persona.get()}><ul>{ for Part::ALL.map(entry) }</ul></nav>
            <div class="persona-main">
                <p class="persona-purpose">{ shown.purpose().get() }</p>
                if let Some(remark) = remark { <p class="stale">{ Icon::Info.view() }<span>{ remark.get() }</span></p> }
                <div class="persona-text">{ content }</div>
            </div>
        </div>
    }
}
