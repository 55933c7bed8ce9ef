//! The settings for notifications, which also say what stands in their way.

use super::{notifier, routine};
use crate::{
    platform::{
        notify::{self, Note, Permission},
        preferences::Preference,
        random,
    },
    settings::row,
    shell::{toasts, use_view},
    ui,
};
use ganglion_core::{
    alerts::{Level, push},
    route::Route,
    text::Text,
};
use gloo::events::EventListener;
use std::{cell::Cell, rc::Rc};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[component]
pub fn Notifications() -> Html {
    let redraw = use_force_update();
    // Why the last attempt to turn them on failed, where the permission does not tell.
    let setback = use_state(|| None::<Text>);
    // The permission is changed outside the page, and the choice in other tabs.
    use_effect_with((), move |()| {
        let returned = EventListener::new(&gloo::utils::window(), "focus", move |_| redraw.force_update());
        move || drop(returned)
    });
    let level = notifier::level();
    let choice = |choice: Level| {
        let setback = setback.setter();
        let onchange = ui::on(move || {
            let setback = setback.clone();
            spawn_local(async move { setback.set(choose(choice).await.err()) });
        });
        let name = match choice {
            Level::Off => Text::NotifyNothing,
            Level::Requests => Text::NotifyRequests,
            Level::Everything => Text::NotifyEverything,
        };
        html! { <label><input type="radio" name="notify" checked={level == choice} {onchange} />{ name.get() }</label> }
    };
    let choices = html! {
        <div class="segments" role="radiogroup" aria-label={Text::NotifyOf.get()}>{ for Level::ALL.map(choice) }</div>
    };
    let (hint, control) = match notify::permission() {
        Permission::Insecure => (Text::NotifyNeedsHttps, Html::default()),
        Permission::Unsupported => (Text::NotifyNeedsInstall, Html::default()),
        Permission::Denied => (Text::NotifyDenied, Html::default()),
        Permission::Unasked | Permission::Granted => (setback.unwrap_or(Text::NotifyOfHint), choices),
    };
    html! {
        <>
            <h2>{ Text::Notifications.get() }</h2>
            <div class="panel notifying" aria-live="polite">
                { row(Text::NotifyOf, hint.get(), control) }
                if level != Level::Off { <PushRow {level} /> }
            </div>
        </>
    }
}

async fn choose(level: Level) -> Result<(), Text> {
    if level != Level::Off {
        notify::ask_permission().await.then_some(()).ok_or(Text::NotifyUndecided)?;
        notify::has_worker().await.then_some(()).ok_or(Text::NotifyNeedsWorker)?;
    }
    Preference::Notifications.set(level.stored());
    if level == Level::Off {
        spawn_local(notifier::unsubscribe());
    }
    Ok(())
}

#[derive(Properties, PartialEq)]
struct PushProps {
    level: Level,
}

#[component]
fn PushRow(PushProps { level }: &PushProps) -> Html {
    let online = *use_view(|state| state.console.is_online());
    let subscribed = use_state_eq(|| None);
    let found = subscribed.setter();
    use_effect_with((*level, online), move |&(_, online)| {
        let outdated = Rc::new(Cell::new(false));
        found.set(None);
        if online {
            let outdated = outdated.clone();
            spawn_local(async move {
                let result = notifier::subscribe().await;
                if !outdated.get() {
                    found.set(Some(result));
                }
            });
        }
        move || outdated.set(true)
    });
    let hint = match &*subscribed {
        _ if !online => Text::PushOffline.get(),
        None => Text::PushChecking.get(),
        Some(Ok(_)) => Text::PushWorks.get(),
        Some(Err(reason)) => reason,
    };
    let id = (*subscribed).clone().and_then(Result::ok);
    row(Text::NotifyWhenClosed, hint, ui::button(Text::NotifyTest, "", ui::on(move || spawn_local(test(id.clone())))))
}

/// By way of the gateway if it pushes to this browser, else from this tab.
async fn test(subscription_id: Option<String>) {
    let Some(id) = subscription_id else {
        let (title, body) = (Text::AppName.get().into(), Text::AlertTest.get());
        return notify::tell(&Note::Raise { tag: random::uuid(), title, body, path: Route::Settings.path() });
    };
    if let Err(failure) = routine(|port| push::test(port, id)).await {
        toasts::show(Text::PushTestFailed.with(&[("cause", failure.message())]));
    }
}
