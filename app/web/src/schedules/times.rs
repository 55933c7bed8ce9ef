//! The next times of a schedule, on its own clock and on the user's.

use crate::platform::zones;
use ganglion_core::{Millis, schedules::Timing, text::Text};
use yew::prelude::*;

pub fn view(timing: &Timing, times: &[Millis], zone: Option<&str>) -> Html {
    let own = zones::own();
    let item = |at: &Millis| {
        let (there, here) = (zones::moment(*at, zone.unwrap_or(&own)), zones::moment(*at, &own));
        let yours = (there != here)
            .then(|| html! { <span class="hint">{ Text::ScheduleYourTime.with(&[("when", &here)]) }</span> });
        html! { <li><time datetime={zones::iso(*at)}>{ there }</time>{ yours }</li> }
    };
    html! {
        <>
            if !times.is_empty() {
                <ol class="schedule-times" aria-label={Text::ScheduleNextTimes.get()}>{ for times.iter().map(item) }</ol>
            }
            if matches!(timing, Timing::Cron { zone: None, .. }) { <p class="hint">{ Text::ScheduleZoneUnknown.get() }</p> }
        </>
    }
}
