//! A run under way: what it is doing, for how long, and at what cost.

use super::words;
use crate::{
    platform::{self, intl},
    shell::use_view,
    ui::Link,
};
use ganglion_core::{board::Run, route::Route, text::Text};
use gloo::timers::callback::Interval;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub run: Rc<Run>,
}

#[component]
pub fn RunLine(Props { run }: &Props) -> Html {
    let watched = run.clone();
    let view = use_view(move |state| {
        let desk = state.console.board();
        (desk.progress(&watched), desk.log().is_current())
    });
    let (progress, current) = &*view;
    let tick = use_force_update();
    use_effect_with(*current, |current| {
        let clock = current.then(|| Interval::new(1000, move || tick.force_update()));
        move || drop(clock)
    });
    let doing = match () {
        () if !current && run.stop.is_some() => Text::RunStopWaits.get(),
        () if !current && !run.began => Text::RunWaits.get(),
        () if !current => Text::RunUnseen.get(),
        () if run.stop.is_some() => Text::RunStopping.get(),
        () if !progress.gist.is_empty() => &progress.gist,
        () if run.began => Text::RunWorking.get(),
        () => Text::RunStarting.get(),
    };
    html! {
        <div class="run-line">
            <p dir="auto">{ doing }</p>
            if *current {
                <p class="run-figures">
                    <i class="pulse" />
                    <time>{ words::duration(platform::now().saturating_sub(run.started_at)) }</time>
                    if progress.cost_micro_usd > 0 { <span>{ intl::dollars(progress.cost_micro_usd) }</span> }
                    <Link to={Route::Chat(run.session.clone())}>{ Text::Transcript.get() }</Link>
                </p>
            }
        </div>
    }
}
