//! One schedule: what it does, when, and how its runs went.

use super::{attempt, history::History, list, port, times};
use crate::{
    platform::zones,
    shell::{self, toasts},
    ui::{self, Icon, Link},
};
use ganglion_core::{
    ids::AgentId,
    route::Pane,
    schedules::{Editing, Field, Job, Settings, Timing, Watch, Work, calls},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub agent: AgentId,
    pub job: Job,
    pub online: bool,
    /// Rises when a run may have ended.
    pub revision: u64,
    pub edit: Callback<Option<Editing>>,
}

#[component]
pub fn Detail(Props { agent, job, online, revision, edit }: &Props) -> Html {
    let clock = zones::clock();
    let id = job.id.clone();
    let run = ui::on(move || attempt(calls::run(port(), id.clone())));
    let (whose, edited) = (agent.clone(), job.clone());
    let edit = edit.reform(move |_| Some(Editing::of(whose.clone(), edited.clone(), &zones::clock())));
    let (whose, doomed) = (agent.clone(), job.clone());
    let onclick = ui::on(move || delete(&whose, &doomed));
    let button = |icon: Icon, label: Text, onclick: Callback<MouseEvent>| {
        html! { <button type="button" class="button" disabled={!online} {onclick}>{ icon.view() }{ label.get() }</button> }
    };
    let timing = &job.settings.timing;
    let next = job.next_times(&clock);
    let when = html! {
        <>
            { timing.words(&clock, &zones::WORDING) }
            if let Timing::Cron { expression, .. } = timing { <code>{ expression }</code> }
            if job.conditional { <p class="hint">{ Text::ScheduleConditional.get() }</p> }
        </>
    };
    let fields: &[Field] = match job.work {
        Work::Turn => &[Field::Message, Field::Session, Field::Model, Field::Delivery],
        Work::Event => &[Field::Message, Field::Session],
        Work::Command(_) | Work::Script(_) => &[Field::Delivery],
        Work::Other => &[],
    };
    let label = Text::ScheduleDelete.get();
    html! {
        <article class="schedule" aria-label={job.title().to_owned()}>
            <header>
                <Link to={Pane::Schedules.of(agent, None)} class="icon-button" label={Text::ScheduleBack.get()}>{ Icon::Back.view() }</Link>
                <div><h2 dir="auto">{ job.title() }</h2>{ list::state(job, &clock) }</div>
                if !job.managed { { list::switch(job, *online) } }
                <div class="schedule-actions">
                    { button(Icon::Play, Text::ScheduleRunNow, run) }
                    if !job.managed {
                        { button(Icon::Pencil, Text::ScheduleEdit, edit) }
                        <button type="button" class="icon-button" aria-label={label} title={label} disabled={!online} {onclick}>
                            { Icon::Trash.view() }
                        </button>
                    }
                </div>
            </header>
            if let Some(description) = &job.description { <p class="hint" dir="auto">{ description }</p> }
            if job.managed { <p class="hint">{ Text::ScheduleManaged.get() }</p> }
            <dl class="schedule-facts">
                { fact(Text::ScheduleWhen, when) }
                if !next.is_empty() { { fact(Text::ScheduleNextTimes, times::view(timing, &next, timing.zone())) } }
                { program(&job.work) }
                { for fields.iter().map(|field| setting(&job.settings, *field)) }
            </dl>
            <History job={job.id.clone()} revision={*revision} />
        </article>
    }
}

fn delete(agent: &AgentId, job: &Job) {
    let id = job.id.clone();
    shell::act(|console| console.area::<Watch>().hide(id.clone()));
    shell::redirect(Pane::Schedules.of(agent, None));
    let settle = move |undo| {
        shell::act(|console| {
            let watch = console.area::<Watch>();
            if undo { watch.restore(&id) } else { watch.delete(id.clone()) }
        });
    };
    toasts::offer_undo(Text::ScheduleDeleted.with(&[("name", job.title())]), settle.into());
}

fn fact(name: Text, value: Html) -> Html {
    html! { <div><dt>{ name.get() }</dt><dd>{ value }</dd></div> }
}

/// The command or script that a job runs in place of a message.
pub fn program(work: &Work) -> Html {
    match work {
        Work::Command(line) => fact(Text::ScheduleCommand, html! { <pre>{ line }</pre> }),
        Work::Script(script) => fact(Text::ScheduleScript, html! { <pre>{ script }</pre> }),
        Work::Turn | Work::Event | Work::Other => Html::default(),
    }
}

pub fn setting(settings: &Settings, field: Field) -> Html {
    let model = |id: &String| shell::read(|state| state.console.roster().catalog().model_name(id).to_owned());
    let value = match field {
        Field::Name => settings.name.clone(),
        Field::Message => settings.message.clone(),
        Field::Timing => settings.timing.words(&zones::clock(), &zones::WORDING),
        Field::Session => session_name(&settings.session),
        Field::Model => settings.model.as_ref().map_or(Text::Default.get().into(), model),
        Field::Delivery => settings.delivery.words(),
    };
    fact(field.name(), html! { <p dir="auto">{ value }</p> })
}

pub fn session_name(target: &str) -> String {
    match (target, target.strip_prefix("session:")) {
        (_, Some(key)) => shell::read(|state| state.console.roster().title(&key.into())),
        (Settings::NEW_SESSION, _) => Text::ScheduleNewSession.get().into(),
        ("main", _) => Text::MainSession.get().into(),
        _ => Text::ScheduleOwnSession.get().into(),
    }
}
