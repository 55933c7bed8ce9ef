//! How much of each provider's plan is used, or why that is not known.

use super::use_newer;
use crate::{
    cached::use_cached,
    platform::{self, intl},
    shell,
};
use ganglion_core::{
    text::Text,
    usage::{Limits, Plan, Window},
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub refreshes: u32,
}

#[component]
pub fn Panel(Props { refreshes }: &Props) -> Html {
    let limits = use_cached("limits".into(), *refreshes, || Limits::read(shell::read(|state| state.console.port())));
    use_newer(limits.value().map(|limits| limits.freshness), *refreshes, limits.again.clone());
    let name = Text::UsageLimits.get();
    html! {
        <section class="usage-limits" aria-label={name}>
            <h2>{ name }</h2>
            { limits.view(|limits| html! { <div class="usage-pair">{ for limits.plans.iter().map(plan) }</div> }) }
        </section>
    }
}

fn plan(plan: &Plan) -> Html {
    html! {
        <div class="usage-plan" role="group" aria-label={plan.name().to_owned()}>
            <h3>{ plan.name() }<span class="hint">{ plan.tier.clone() }</span></h3>
            { for plan.windows.iter().map(window) }
            if let Some(note) = plan.note() { <p class="hint">{ note }</p> }
        </div>
    }
}

fn window(window: &Window) -> Html {
    let percent = window.percent.to_string();
    let level = match window.percent {
        ..75 => "",
        75..90 => "warning",
        90.. => "danger",
    };
    let reset = window.resets_at.map(|at| {
        let words = if at > platform::now() { Text::UsageResets } else { Text::UsageWasReset };
        html! { <span class="hint">{ words.with(&[("when", &intl::moment(at))]) }</span> }
    });
    html! {
        <div class="usage-window">
            <p><span>{ window.name() }</span>{ reset }<b>{ Text::UsageUsed.with(&[("percent", &percent)]) }</b></p>
            <div class={classes!("meter", level)} role="meter" aria-label={window.name()} aria-valuenow={percent.clone()}>
                <i style={format!("width:{percent}%")} />
            </div>
        </div>
    }
}
