//! Renaming, grouping and resetting a session.

use super::close;
use crate::{
    chat::SessionProps,
    shell,
    ui::{self, Dialog},
};
use ganglion_core::{
    ids::SessionKey,
    sessions::{Edit, Event, NAME_LIMIT},
    text::Text,
};
use yew::prelude::*;

fn submit(session: &SessionKey, edit: impl Fn() -> Option<Edit> + 'static) -> Callback<SubmitEvent> {
    let key = session.clone();
    Callback::from(move |event: SubmitEvent| {
        if let Some(edit) = edit() {
            shell::tell_sessions(Event::Edit(key.clone(), edit));
        }
        ui::dismiss(&event);
    })
}

#[component]
pub fn Rename(SessionProps { session }: &SessionProps) -> Html {
    let input = use_node_ref();
    let name = use_memo((), |()| shell::read(|state| state.console.roster().title(session)));
    let control = html! { <input ref={&input} value={(*name).clone()} dir="auto" maxlength={NAME_LIMIT.to_string()} autocomplete="off" /> };
    // Saving "Untitled" as it stands would keep the gateway from ever naming the session.
    let rename = move || Some(ui::value_of(&input)).filter(|typed| *typed != *name).map(Edit::Rename);
    html! {
        <Dialog title={Text::RenameSession} action={Text::Save} onclose={close()} onsubmit={submit(session, rename)}>
            { ui::field(Text::Name, control) }
            <p class="hint">{ Text::RenameHint.get() }</p>
        </Dialog>
    }
}

#[component]
pub fn Group(SessionProps { session }: &SessionProps) -> Html {
    let input = use_node_ref();
    let (group, groups) = shell::read(|state| {
        let roster = state.console.roster();
        (roster.get(session).and_then(|row| row.group.clone()), roster.groups())
    });
    let control = html! { <input ref={&input} value={group} list="groups" dir="auto" maxlength={NAME_LIMIT.to_string()} autocomplete="off" /> };
    html! {
        <Dialog title={Text::MoveToGroup} action={Text::Save} onclose={close()}
            onsubmit={submit(session, move || Some(Edit::Group(ui::value_of(&input))))}>
            { ui::field(Text::Group, control) }
            <datalist id="groups">{ for groups.into_iter().map(|value| html! { <option {value} /> }) }</datalist>
            <p class="hint">{ Text::GroupHint.get() }</p>
        </Dialog>
    }
}

/// The gateway cannot undo a reset, so this one asks first.
#[component]
pub fn Reset(SessionProps { session }: &SessionProps) -> Html {
    let title = shell::read(|state| state.console.roster().title(session));
    html! {
        <Dialog title={Text::ResetSession} action={Text::Reset} dangerous=true onclose={close()} onsubmit={submit(session, || Some(Edit::Reset))}>
            <p>{ Text::ResetWarning.with(&[("session", &title)]) }</p>
        </Dialog>
    }
}
