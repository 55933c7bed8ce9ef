//! A schedule's past runs.

use super::{port, transcript::Transcript};
use crate::{
    cached::use_cached,
    platform::{intl, zones},
    ui::{self, Icon, Link},
};
use ganglion_core::{
    chat::tool::duration_words,
    ids::JobId,
    route::Route,
    schedules::{Outcome, Run, calls},
    text::Text,
};
use yew::prelude::*;

const PORTION: usize = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub job: JobId,
    pub revision: u64,
}

#[component]
pub fn History(Props { job, revision }: &Props) -> Html {
    let wanted = use_state(|| PORTION);
    let (id, count) = (job.clone(), *wanted);
    let history = use_cached(format!("runs/{job}"), (*revision, count), move || calls::history(port(), id, count));
    let more = ui::on(move || wanted.set(count * 2));
    let runs = history.view(|calls::History { runs, has_more }| {
        html! {
            <>
                if runs.is_empty() { <p class="hint">{ Text::ScheduleNoRuns.get() }</p> } else { <ol>{ for runs.iter().map(row) }</ol> }
                if *has_more && history.online { { ui::button(Text::ShowMore, "small", more) } }
            </>
        }
    });
    let name = Text::ScheduleHistory.get();
    html! { <section class="schedule-runs" aria-label={name}><h3>{ name }</h3>{ runs }</section> }
}

fn row(run: &Run) -> Html {
    let (class, icon, outcome) = match run.outcome {
        Outcome::Succeeded => ("good", Icon::Check, Text::ScheduleSucceeded),
        Outcome::Failed => ("bad", Icon::Alert, Text::ScheduleFailed),
        Outcome::Skipped => ("", Icon::Dot, Text::ScheduleSkipped),
    };
    let tokens = run.tokens.map(|count| Text::ScheduleRunTokens.with(&[("count", &intl::rough_count(count))]));
    let figures: Vec<_> = run.length.map(duration_words).into_iter().chain(tokens).collect();
    let undelivered = run.undelivered.as_ref().map(|cause| Text::ScheduleUndelivered.with(&[("cause", cause)]));
    html! {
        <li>
            <header>
                <b {class}>{ icon.view() }{ outcome.get() }</b>
                <time datetime={zones::iso(run.at)}>{ intl::moment(run.at) }</time>
                <span class="hint">{ figures.join(" · ") }</span>
                if let Some(session) = &run.session { <Link to={Route::Chat(session.clone())}>{ Text::ScheduleOpenSession.get() }</Link> }
            </header>
            { for run.error.iter().chain(&undelivered).map(|trouble| html! { <p class="form-error">{ trouble }</p> }) }
            if let Some(summary) = &run.summary { <p dir="auto">{ summary }</p> }
            if let Some(run) = &run.transcript { <Transcript key={run.to_string()} run={run.clone()} /> }
        </li>
    }
}
