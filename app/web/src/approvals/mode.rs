//! The session's permission mode. It is chosen from a menu, since one stray letter would change a `<select>`.

use super::guard::{ignore_held_enter, use_settled};
use crate::{
    chat::focus_composer,
    shell::{self, use_view},
    ui::{self, Action, Icon, Menu, MenuItem, Point},
};
use ganglion_core::{
    approvals::Mode,
    ids::SessionKey,
    sessions::{Edit, Event},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
}

#[component]
pub fn ModePicker(Props { session }: &Props) -> Html {
    let key = session.clone();
    let view = use_view(move |state| {
        let roster = state.console.roster();
        let chosen = roster.get(&key).and_then(|session| session.permission_mode.clone());
        let usual = roster.catalog().agents.of(&key).and_then(|agent| Mode::parse(agent.permission_mode.as_ref()?));
        (chosen, usual, state.console.is_online())
    });
    let (chosen, usual, online) = &*view;
    let menu = use_state_eq(|| None);
    let mode = chosen.as_deref().map_or(*usual, Mode::parse);
    let name = match (chosen, mode) {
        (Some(_), Some(mode)) => mode.name().get().into(),
        (Some(unknown), None) => unknown.clone(),
        (None, Some(mode)) => Text::PermitDefault.with(&[("mode", mode.name().get())]),
        (None, None) => Text::Default.get().into(),
    };
    let label = Text::PermitMode.with(&[("mode", &name)]);
    let (open, close) = (menu.setter(), menu.setter());
    html! {
        <span class="permissions" onkeydown={ignore_held_enter}>
            <button type="button" aria-haspopup="menu" aria-label={label.clone()} title={label} disabled={!online}
                onclick={move |event| open.set(Some(Point::below(&event)))}>
                { icon(mode).view() }<span>{ name }</span>
            </button>
            if let Some(at) = *menu {
                <Modes session={session.clone()} chosen={chosen.clone()} {at} onclose={ui::on(move || close.set(None))} />
            }
        </span>
    }
}

#[derive(Properties, PartialEq)]
struct ModesProps {
    session: SessionKey,
    chosen: Option<String>,
    at: Point,
    onclose: Callback<()>,
}

#[component]
fn Modes(ModesProps { session, chosen, at, onclose }: &ModesProps) -> Html {
    // The menu opens over its button, and so under the second half of a double click.
    let settled = use_settled(());
    let item = |mode: Option<Mode>| {
        let (session, is_chosen) = (session.clone(), mode.map(Mode::id) == chosen.as_deref());
        let action = ui::on(move || {
            if !is_chosen {
                set(&session, mode);
            }
            focus_composer();
        });
        let label = mode.map_or(Text::PermitDefaultHint, Mode::meaning);
        MenuItem { icon: if is_chosen { Icon::Check } else { icon(mode) }, label, enabled: true, action }
    };
    let items: Vec<_> = Mode::ALL.map(Some).into_iter().chain([None]).map(item).collect();
    html! {
        <span class={classes!((!settled).then_some("settling"))}>
            <Menu at={*at} label={Text::PermitMenu} {items} onclose={onclose.clone()} />
        </span>
    }
}

pub fn actions(session: &SessionKey) -> [Action; 4] {
    Mode::ALL.map(|mode| {
        let session = session.clone();
        let label = Text::PermitAction.with(&[("mode", mode.name().get())]);
        Action { icon: icon(Some(mode)), label, run: ui::on(move || set(&session, Some(mode))) }
    })
}

fn set(session: &SessionKey, mode: Option<Mode>) {
    shell::tell_sessions(Event::Edit(session.clone(), Edit::Permissions(mode.map(|mode| mode.id().into()))));
}

/// On a phone this alone shows the mode.
fn icon(mode: Option<Mode>) -> Icon {
    match mode {
        None => Icon::Settings,
        Some(Mode::ReadOnly) => Icon::Eye,
        Some(Mode::Guarded) => Icon::Shield,
        Some(Mode::Workspace) => Icon::Folder,
        Some(Mode::Full) => Icon::Tool,
    }
}
