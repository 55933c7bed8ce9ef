//! The session's permission mode.

use crate::{
    shell::{self, toasts, use_view},
    ui::{self, Action, Icon},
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
    let mode = chosen.as_deref().map_or(*usual, Mode::parse);
    let default = usual
        .map_or(Text::PermitUnstated.get().into(), |mode| Text::PermitDefault.with(&[("mode", mode.name().get())]));
    let mut options = vec![(String::new(), default)];
    options.extend(Mode::ALL.map(|mode| (mode.id().into(), mode.name().get().into())));
    options.extend(chosen.clone().filter(|_| mode.is_none()).map(|unknown| (unknown.clone(), unknown)));
    let key = session.clone();
    let choose = Callback::from(move |choice| set(&key, choice));
    html! {
        <span class={classes!("permissions", mode.map(Mode::id))}>
            <span title={mode.map_or(Text::PermitUnstatedHint, Mode::meaning).get()}>{ mode.map_or(Icon::Settings, icon).view() }</span>
            { ui::select(Text::PermitMode, options, chosen.as_deref(), !online, choose) }
        </span>
    }
}

pub fn actions(session: &SessionKey) -> [Action; 4] {
    Mode::ALL.map(|mode| {
        let session = session.clone();
        let label = Text::PermitAction.with(&[("mode", mode.name().get())]);
        Action { icon: icon(mode), label, run: ui::on(move || set(&session, Some(mode.id().into()))) }
    })
}

fn set(session: &SessionKey, mode: Option<String>) {
    // The list has room only for names, and a touch screen shows no tooltip.
    if let Some(mode) = mode.as_deref().and_then(Mode::parse) {
        toasts::show(Text::PermitExplained.with(&[("mode", mode.name().get()), ("meaning", mode.meaning().get())]));
    }
    shell::tell_sessions(Event::Edit(session.clone(), Edit::Permissions(mode)));
}

/// On a phone this alone shows the mode.
fn icon(mode: Mode) -> Icon {
    match mode {
        Mode::ReadOnly => Icon::Eye,
        Mode::Guarded => Icon::Shield,
        Mode::Workspace => Icon::Folder,
        Mode::Full => Icon::Tool,
    }
}
