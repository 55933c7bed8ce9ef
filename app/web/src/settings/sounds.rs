//! Choosing sounds, and playing them.

use super::tick;
use crate::{
    platform::{audio::Speaker, page, preferences::Preference},
    shell::{self, toasts, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    alerts::Cue,
    settings::{
        Switches,
        sounds::{self, SAMPLES_PER_SECOND, Sound},
    },
    text::Text,
};
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// Safari plays later only if the output was first opened during a click.
pub fn start() {
    thread_local! {
        static STARTED: Cell<bool> = const { Cell::new(false) };
        static UNLOCKED: Cell<bool> = const { Cell::new(false) };
    }
    let unlock = || {
        if !UNLOCKED.get() && wanted().stored().is_some() {
            spawn_local(async { UNLOCKED.set(Speaker::open().await.is_some()) });
        }
    };
    if !STARTED.replace(true) {
        ["click", "keydown"].into_iter().for_each(|event| page::listen(&gloo::utils::window(), event, unlock));
    }
}

pub fn sound(cue: &Cue) {
    let Cue::Raise(alert) = cue else { return };
    let (sound, tag) = (Sound::of(alert), alert.tag.clone());
    if !wanted().has(sound) {
        return;
    }
    spawn_local(async move {
        // A tab that must stay silent leaves the claim to one that need not.
        let Some(speaker) = Speaker::open().await else { return };
        shell::ask(sounds::claim(shell::read(|state| state.console.port()), tag), move |is_ours| {
            if is_ours {
                spawn_local(play(speaker, sound));
            }
        });
    });
}

#[component]
pub fn Rows() -> Html {
    let chosen = use_view(|_| wanted());
    let choice = |sound: Sound| {
        let set = move |on| shell::change(|_| Preference::Sounds.set(wanted().with(sound, on).stored()));
        let label = Text::SoundPreview.with(&[("event", sound.name().get())]);
        html! {
            <div class="setting">
                { tick(sound.name(), chosen.has(sound), set) }
                { ui::icon_button(Icon::Play, label, ui::on(move || spawn_local(preview(sound)))) }
            </div>
        }
    };
    html! { <>{ for Sound::ALL.map(choice) }<div class="setting"><p class="hint">{ Text::SoundsHint.get() }</p></div></> }
}

fn wanted() -> Switches {
    Switches::from_stored(Preference::Sounds.get())
}

async fn preview(sound: Sound) {
    match Speaker::open().await {
        Some(speaker) => play(speaker, sound).await,
        None => toasts::show(Text::SoundBlocked.get().into()),
    }
}

async fn play(speaker: Speaker, sound: Sound) {
    speaker.play(&sound.samples(), SAMPLES_PER_SECOND).await;
}
