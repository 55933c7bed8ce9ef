//! Keeps a click or a key that was meant for something else from deciding anything.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

/// A click this soon after a control has come or moved was aimed at what was there before.
const SETTLING_MS: u32 = 700;

/// Whether `situation` has been the same for long enough.
#[hook]
pub fn use_settled<T: Copy + PartialEq + 'static>(situation: T) -> bool {
    let settled_in = use_state_eq(|| None);
    let settle = settled_in.setter();
    use_effect_with(situation, move |&situation| {
        settle.set(None);
        let timeout = Timeout::new(SETTLING_MS, move || settle.set(Some(situation)));
        move || drop(timeout)
    });
    *settled_in == Some(situation)
}

/// An Enter that is held would go on to confirm whatever it has opened.
pub fn ignore_held_enter(event: KeyboardEvent) {
    if event.repeat() && event.key() == "Enter" {
        event.prevent_default();
    }
}
