//! The pane for usage: totals and charts for a period, and the providers' limits.

mod limits;
mod report;

use crate::{
    cached::use_cached,
    platform::{self, calendar, intl, zones},
    shell::{self, use_view},
    ui::{self, Icon},
    workspace::PaneProps,
};
use ganglion_core::{
    route,
    text::Text,
    usage::{Choice, Freshness, Measure, Query, Spending},
};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

#[component]
pub fn Pane(PaneProps { agent, item }: &PaneProps) -> Html {
    let choice = Choice::parse(item.as_deref());
    let refreshes = use_state(|| 0_u32);
    let query = Query {
        agent: (!choice.all_agents).then(|| agent.clone()),
        days: choice.days,
        today: calendar::day_of(platform::now()),
        zone: zones::own(),
    };
    let report = use_cached(query.name(), *refreshes, move || query.read(shell::read(|state| state.console.port())));
    let freshness = report.value().map(|report| report.freshness);
    use_newer(freshness, *refreshes, report.again.clone());

    let agent = agent.clone();
    let choose =
        Callback::from(move |choice: Choice| shell::redirect(route::Pane::Usage.of(&agent, Some(&choice.item()))));
    let period = |days: u16| {
        let name = if days == 1 { Text::UsageToday } else { Text::UsageLastDays };
        (days.to_string(), name.with(&[("count", &days.to_string())]))
    };
    let choose_period = choose.reform(move |days: Option<String>| Choice {
        days: days.and_then(|days| days.parse().ok()).unwrap_or(choice.days),
        ..choice
    });
    let segments = |label: Text, options: [(Text, Choice); 2]| {
        let option = |(name, option): (Text, Choice)| {
            let onchange = choose.reform(move |_| option);
            html! { <label><input type="radio" name={label.get()} checked={option == choice} {onchange} />{ name.get() }</label> }
        };
        html! { <div class="segments" role="radiogroup" aria-label={label.get()}>{ for options.map(option) }</div> }
    };
    let scopes = [(Text::UsageThisAgent, false), (Text::UsageAllAgents, true)];
    let measures = [(Text::UsageTokens, Measure::Tokens), (Text::UsageCost, Measure::Cost)];
    let counted = freshness.map(|freshness| match freshness.partial {
        true => Text::UsageCounting.get().into(),
        false => Text::UsageAsOf.with(&[("when", &intl::moment(freshness.counted_at))]),
    });
    let count = *refreshes;
    html! {
        <div class="usage">
            <header>
                <div class="field">
                    { ui::select(Text::UsagePeriod, Choice::PERIODS.map(period).into(), Some(&choice.days.to_string()), false, choose_period) }
                </div>
                { segments(Text::UsageScope, scopes.map(|(name, all_agents)| (name, Choice { all_agents, ..choice }))) }
                { segments(Text::UsageMeasure, measures.map(|(name, measure)| (name, Choice { measure, ..choice }))) }
                <div class="usage-counted">
                    <span class="hint">{ counted }</span>
                    if report.online { { ui::icon_button(Icon::Retry, Text::UsageRefresh.get(), ui::on(move || refreshes.set(count + 1))) } }
                </div>
            </header>
            { report.view(|report| report::view(report, choice)) }
            <limits::Panel refreshes={count} />
        </div>
    }
}

/// Reads again when the gateway is likely to have a newer answer.
#[hook]
fn use_newer(freshness: Option<Freshness>, refreshes: u32, again: Callback<()>) {
    let last_spent = *use_view(|state| state.console.area::<Spending>().last());
    let provisional = use_memo((refreshes, last_spent), |_| std::cell::Cell::new(0));
    let is_outdated = freshness.is_some_and(|freshness| last_spent > freshness.counted_at);
    use_effect_with((freshness, is_outdated), move |_| {
        let pause = freshness.and_then(|freshness| {
            let before = provisional.replace(if freshness.is_provisional() { provisional.get() + 1 } else { 0 });
            freshness.next_reading(before, last_spent, platform::now())
        });
        let timeout = pause.map(|pause| Timeout::new(pause as u32, move || again.emit(())));
        move || drop(timeout)
    });
}
