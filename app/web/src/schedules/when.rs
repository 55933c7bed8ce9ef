//! The controls that say when a schedule runs, and what they come to.

use super::{form::Form, times};
use crate::{platform::zones, ui};
use ganglion_core::{
    schedules::{Editing, Field, Kind, Unit, When},
    text::Text,
};
use yew::prelude::*;

const KINDS: [(Kind, Text); 4] = [
    (Kind::Once, Text::ScheduleKindOnce),
    (Kind::Interval, Text::ScheduleKindInterval),
    (Kind::Daily, Text::ScheduleKindDaily),
    (Kind::Cron, Text::ScheduleKindCron),
];

pub fn view(form: &Form, editing: &Editing) -> Html {
    let when = &editing.when;
    let choice = |(kind, name): (Kind, Text)| {
        let onchange = form.on(move |editing, _| editing.when.choose(kind));
        html! { <label><input type="radio" name="kind" checked={when.kind == Some(kind)} {onchange} />{ name.get() }</label> }
    };
    let clock = zones::clock();
    let preview = match editing.preview(&clock) {
        Ok((timing, next)) => {
            html! { <><b>{ timing.words(&clock, &zones::WORDING) }</b>{ times::view(&timing, &next, when.zone_in_use()) }</> }
        }
        Err(fault) => html! { <p class="form-error">{ fault }</p> },
    };
    html! {
        <fieldset class="schedule-when">
            <legend>{ Text::ScheduleWhen.get() }</legend>
            if let Some(kind) = when.kind {
                <div class="segments">{ for KINDS.map(choice) }</div>
                { controls(form, editing, kind) }
            }
            <div class="schedule-preview" role="status">{ preview }</div>
        </fieldset>
    }
}

fn controls(form: &Form, editing: &Editing, kind: Kind) -> Html {
    let when = &editing.when;
    let input = |label: Text, kind: &'static str, value: &str, text: fn(&mut Editing) -> &mut String| {
        let input = html! {
            <input type={kind} value={value.to_owned()} oninput={form.on_text(text)} aria-invalid={form.invalid(Field::Timing)}
                inputmode={(label == Text::ScheduleInterval).then_some("decimal")} autocomplete="off" autocapitalize="off" spellcheck="false" />
        };
        ui::field(label, input)
    };
    let (first, second, below) = match kind {
        Kind::Once => (
            input(Text::ScheduleMoment, "datetime-local", &when.moment, |editing| &mut editing.when.moment),
            zone(form, when),
            ui::checkbox(
                Text::ScheduleDeleteAfter.get(),
                editing.draft.delete_after_run,
                form.on(|editing, delete| editing.draft.delete_after_run = delete),
            ),
        ),
        Kind::Interval => (
            input(Text::ScheduleInterval, "text", &when.count, |editing| &mut editing.when.count),
            unit(form, when),
            Html::default(),
        ),
        Kind::Daily => (
            input(Text::ScheduleTime, "time", &when.time, |editing| &mut editing.when.time),
            zone(form, when),
            weekdays(form, when),
        ),
        Kind::Cron => (
            input(Text::ScheduleExpression, "text", &when.expression, |editing| &mut editing.when.expression),
            zone(form, when),
            html! { <p class="hint">{ Text::ScheduleExpressionHint.get() }</p> },
        ),
    };
    // An input that changes its type drops a value that does not fit it, so each kind has its own.
    html! {
        <div key={kind as u8} class="schedule-controls"><div class="field-row">{ first }{ second }</div>{ below }</div>
    }
}

fn unit(form: &Form, when: &When) -> Html {
    let option = |unit: Unit| ((unit as u8).to_string(), unit.name().get().into());
    form.select(Text::ScheduleUnit, Unit::ALL.map(option).into(), &(when.unit as u8).to_string(), |editing, place| {
        let chosen = place.and_then(|place| Unit::ALL.get(place.parse::<usize>().ok()?).copied());
        editing.when.unit = chosen.unwrap_or(editing.when.unit);
    })
}

fn weekdays(form: &Form, when: &When) -> Html {
    let button = |day: i64| {
        let onclick = form.on(move |editing, _| editing.when.toggle(day));
        html! {
            <button type="button" class="button" aria-pressed={when.weekdays.contains(&day).to_string()} {onclick}>
                { zones::short_weekday(day) }
            </button>
        }
    };
    html! { <div class="schedule-days" role="group" aria-label={Text::ScheduleWeekdays.get()}>{ for [1, 2, 3, 4, 5, 6, 0].map(button) }</div> }
}

fn zone(form: &Form, when: &When) -> Html {
    let placeholder =
        if when.kind == Some(Kind::Once) { zones::own() } else { Text::ScheduleInGatewayZone.get().into() };
    let input = html! {
        <input list="time-zones" value={when.zone.clone()} oninput={form.on_text(|editing| &mut editing.when.zone)} {placeholder}
            autocomplete="off" autocapitalize="off" spellcheck="false" />
    };
    html! { <>{ ui::field(Text::ScheduleZone, input) }<Zones /></> }
}

/// A component, so that its hundreds of options are not compared at each key.
#[component]
fn Zones() -> Html {
    html! { <datalist id="time-zones">{ for zones::all().into_iter().map(|value| html! { <option {value} /> }) }</datalist> }
}
