//! Starting a sub-agent: a session of its own under another, with a task.

use super::{Overlay, close, open};
use crate::{
    chat::{model_options, thinking_options},
    platform::random,
    shell,
    ui::{self, Dialog},
};
use ganglion_core::{
    chat::Loading,
    console::Command,
    ids::SessionKey,
    sessions::{NAME_LIMIT, NewSession},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub parent: SessionKey,
    pub progress: Loading,
}

#[component]
pub fn Spawn(Props { parent, progress }: &Props) -> Html {
    let (task, name) = (use_node_ref(), use_node_ref());
    // The gateway gives a child the model that was chosen for its parent.
    let inherited = shell::read(|state| {
        state.console.roster().get(parent).filter(|row| row.model_chosen).and_then(|row| row.model.clone())
    });
    let (model, thinking) = (use_state(|| None::<String>), use_state(|| None::<String>));
    // One key for every try, since the gateway may have made the session before a reply was lost.
    let unique = use_memo((), |()| random::uuid());
    let (catalog, title) =
        shell::read(|state| (state.console.roster().catalog().clone(), state.console.roster().title(parent)));
    let levels = catalog.thinking_levels(parent, model.as_deref().or(inherited.as_deref()));
    let mut models = model_options(&catalog, parent, None);
    if let (Some((_, name)), Some(inherited)) = (models.first_mut(), &inherited) {
        *name = Text::ParentModel.with(&[("model", catalog.model_name(inherited))]);
    }
    let level = (*thinking).clone().filter(|level| levels.contains(level));
    let onsubmit = {
        let (parent, task, name, model, level) =
            (parent.clone(), task.clone(), name.clone(), (*model).clone(), level.clone());
        ui::on(move || {
            let task = ui::value_of(&task);
            let objection = shell::read(|state| state.console.objection(&task));
            let objection = objection.or(task.trim().is_empty().then(|| Text::TaskMissing.get().into()));
            open(Overlay::Spawn {
                parent: parent.clone(),
                progress: objection.clone().map_or(Loading::Busy, Loading::Failed),
            });
            if let (None, Some(agent)) = (objection, parent.agent()) {
                let session = NewSession {
                    key: SessionKey::fresh(&agent, &unique),
                    parent: Some(parent.clone()),
                    label: ui::value_of(&name),
                    model: model.clone(),
                    thinking: level.clone(),
                };
                shell::command(Command::Spawn { id: random::run_id(), session, task: task.trim().into() });
            }
        })
    };
    let choose = |state: &UseStateHandle<Option<String>>| Callback::from(state.setter());
    html! {
        <Dialog title={Text::SpawnSubAgent} action={Text::Start} busy={*progress == Loading::Busy} {onsubmit} onclose={close()}>
            <p class="hint">{ Text::SpawnHint.with(&[("session", &title)]) }</p>
            { ui::field(Text::Task, html! { <textarea ref={task} rows="4" dir="auto" /> }) }
            { ui::field(Text::NameOptional, html! { <input ref={name} dir="auto" maxlength={NAME_LIMIT.to_string()} autocomplete="off" /> }) }
            <div class="field-row">
                { ui::field(Text::Model, ui::select(Text::Model, models, model.as_deref(), false, choose(&model))) }
                if levels.len() > 1 {
                    { ui::field(Text::ThinkingLevel, ui::select(Text::ThinkingLevel, thinking_options(levels), level.as_deref(), false, choose(&thinking))) }
                }
            </div>
            if let Loading::Failed(cause) = progress { <p class="form-error" role="alert">{ cause }</p> }
        </Dialog>
    }
}
