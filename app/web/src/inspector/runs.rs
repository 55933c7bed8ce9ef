//! A session's background tasks, and its runs with their tapes.

use super::{Tab, note, online_button, section};
use crate::{
    chat::SessionProps,
    compose::subject,
    platform::{files, intl},
    reading::{attempt, use_reading},
    shell::{self, toasts, use_view},
    tools::row::Fold,
    ui::{self, Link},
};
use ganglion_core::{
    Millis,
    ids::SessionKey,
    lineage::{
        tape::{self, Entry, RunSummary, Tape},
        tasks::{BackgroundTask, TaskChanges},
    },
    route::Route,
    text::Text,
};
use yew::prelude::*;

const RUNS_AT_ONCE: usize = 30;

#[component]
pub fn Runs(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let extent = use_view(move |state| {
        let transcript = state.console.conversation(&key)?.transcript();
        Some((transcript.messages().len(), transcript.messages().last()?.id.clone(), transcript.has_older()))
    });
    let shown = use_state(|| RUNS_AT_ONCE);
    let runs =
        shell::read(|state| state.console.conversation(session).map(|chat| tape::runs(chat.transcript().messages())))
            .unwrap_or_default();
    let run = |run: &RunSummary| {
        let summary = html! { <><time>{ intl::brief(run.at) }</time><span class="gist" dir="auto">{ &run.gist }</span><small>{ seconds(run.length) }</small></> };
        html! { <li key={run.id.as_str()}><Fold {summary}><RunTape session={session.clone()} run={run.clone()} /></Fold></li> }
    };
    let limit = *shown;
    let list = html! {
        <>
            <ul class="runs">{ for runs.iter().take(limit).map(run) }</ul>
            if runs.len() > limit {
                { ui::button(Text::ShowMore, "small", ui::on(move || shown.set(limit + RUNS_AT_ONCE))) }
            } else if matches!(*extent, Some((_, _, true))) {
                { note(Text::OlderRuns) }
            } else if runs.is_empty() {
                { note(Text::NoRuns) }
            }
        </>
    };
    html! { <><Background session={session.clone()} />{ section(Tab::Runs.name(), Html::default(), list) }</> }
}

fn seconds(length: Millis) -> String {
    Text::TapeSeconds.with(&[("seconds", &format!("{}.{}", length / 1000, length % 1000 / 100))])
}

#[derive(Properties, PartialEq)]
struct TapeProps {
    session: SessionKey,
    run: RunSummary,
}

#[component]
fn RunTape(TapeProps { session, run }: &TapeProps) -> Html {
    let (key, own) = (session.clone(), run.clone());
    let working = use_view({
        let key = key.clone();
        move |state| state.console.roster().get(&key).is_some_and(|row| row.running)
    });
    let reading = use_reading((run.rows, working), move || subject(&key).tape(own));
    reading.view(|tape: &Tape| {
        let entry = |entry: &Entry| html! {
            <li><small>{ seconds(entry.at.saturating_sub(run.at)) }</small><code>{ &entry.kind }</code><span class="gist" dir="auto">{ &entry.gist }</span></li>
        };
        let (whole, name) = (tape.clone(), format!("run-{}.ndjson", run.id));
        let save = ui::on(move || {
            if files::save(&name, "application/x-ndjson", whole.ndjson().as_bytes()).is_err() {
                toasts::show(Text::TapeNotSaved.get().into());
            }
        });
        html! { <div class="tape"><ol>{ for tape.entries.iter().map(entry) }</ol>{ ui::button(Text::SaveTape, "small", save) }</div> }
    })
}

#[component]
fn Background(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let changes = use_view(|state| state.console.area::<TaskChanges>().count());
    let reading = use_reading(changes, move || subject(&key).background_tasks());
    let task = |task: &BackgroundTask| {
        let (own, id, again) = (session.clone(), task.id.clone(), reading.again.clone());
        let stop = move || {
            let again = again.clone();
            attempt(subject(&own).cancel_task(id.clone()), move |()| again.emit(()));
        };
        let facts = [Some(task.status.get().into()), task.at.map(intl::brief), task.news.clone()];
        html! {
            <li key={task.id.as_str()}>
                <div>
                    <p class="gist" dir="auto">
                        if let Some(child) = task.session.clone().filter(|child| child != session) { <Link to={Route::Chat(child)}>{ &task.title }</Link> } else { { &task.title } }
                    </p>
                    <small class="gist">{ facts.into_iter().flatten().collect::<Vec<String>>().join(" · ") }</small>
                </div>
                if task.is_open { { online_button(Text::Stop, reading.online, stop) } }
            </li>
        }
    };
    let list = |tasks: &Vec<BackgroundTask>| {
        html! {
            if tasks.is_empty() { { note(Text::NoBackgroundTasks) } } else { <ul class="entries">{ for tasks.iter().map(task) }</ul> }
        }
    };
    section(Text::BackgroundTasks, Html::default(), reading.view(list))
}
