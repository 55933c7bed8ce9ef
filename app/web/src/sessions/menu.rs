//! A session's menu.

use super::{Overlay, close, open};
use crate::{
    platform::preferences::Preference,
    shell::{self, toasts, use_view},
    ui::{Icon, Menu, MenuItem, Point},
};
use ganglion_core::{
    chat::Loading,
    console::Command,
    ids::SessionKey,
    route::Route,
    sessions::{Edit, Event},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub at: Point,
}

#[component]
pub fn SessionMenu(Props { session, at }: &Props) -> Html {
    let key = session.clone();
    let (online, exists, pinned, is_main) = *use_view(move |state| {
        let roster = state.console.roster();
        let row = roster.get(&key);
        (state.console.is_online(), row.is_some(), row.is_some_and(|row| row.pinned), roster.is_main(&key))
    });
    let item = |icon, label, enabled: bool, action: fn(SessionKey)| {
        let key = session.clone();
        MenuItem { icon, label, enabled: enabled && online, action: Callback::from(move |()| action(key.clone())) }
    };
    let mut items = vec![
        item(Icon::Pencil, Text::Rename, true, |key| open(Overlay::Rename(key))),
        if pinned {
            item(Icon::Pin, Text::Unpin, true, |key| shell::tell_sessions(Event::Edit(key, Edit::Pin(false))))
        } else {
            item(Icon::Pin, Text::Pin, true, |key| shell::tell_sessions(Event::Edit(key, Edit::Pin(true))))
        },
        item(Icon::Folder, Text::MoveToGroup, true, |key| open(Overlay::Group(key))),
        item(Icon::Dot, Text::MarkUnread, exists, |key| shell::command(Command::MarkUnread(key))),
        item(Icon::Branch, Text::SpawnSubAgent, exists, |parent| {
            open(Overlay::Spawn { parent, progress: Loading::Idle })
        }),
        MenuItem { enabled: true, ..item(Icon::Info, Text::SessionInfo, true, inspect) },
        item(Icon::Retry, Text::Reset, exists, |key| open(Overlay::Reset(key))),
    ];
    // The gateway does not delete an agent's main session.
    items.extend((!is_main).then(|| item(Icon::Trash, Text::Delete, true, delete)));
    html! {
        <section class="landmark" aria-label={Text::SessionActions.get()}>
            <Menu at={*at} label={Text::SessionActions} {items} onclose={close()} />
        </section>
    }
}

fn inspect(key: SessionKey) {
    shell::go(Route::Chat(key));
    shell::change(|state| state.inspector = true);
}

fn delete(key: SessionKey) {
    let (title, was_open) =
        shell::read(|state| (state.console.roster().title(&key), state.route == Route::Chat(key.clone())));
    shell::tell_sessions(Event::Hide(key.clone()));
    if shell::last_session().as_ref() == Some(&key) {
        Preference::LastSession.set(None);
    }
    if was_open {
        shell::redirect(Route::Sessions);
    }
    let settle = move |undo| {
        shell::tell_sessions(if undo { Event::Restore(key.clone()) } else { Event::Delete(key.clone()) });
        if undo && was_open {
            shell::go(Route::Chat(key.clone()));
        }
    };
    toasts::offer_undo(Text::Deleted.with(&[("session", &title)]), settle.into());
}
