//! What a skill lacks, each with its remedy, and the controls for those that can be applied from here.

use super::{port, row::Props};
use crate::{
    reading::attempt,
    shell::{self, toasts},
    ui,
};
use ganglion_core::{
    skills::{self, Installer, Need},
    text::Text,
};
use yew::prelude::*;

#[component]
pub fn Remedies(props: &Props) -> Html {
    let remedy = |need: &Need| {
        html! {
            <li key={need.cause()}>
                <p><b>{ need.cause() }</b>{ " " }{ need.remedy().get() }</p>
                if let Need::Variable { name, .. } = need { <Variable row={props.clone()} need={need.clone()} name={name.clone()} /> }
            </li>
        }
    };
    html! {
        <div class="skill-needs">
            <ul>{ for props.skill.needs.iter().map(remedy) }</ul>
            if !props.skill.installers.is_empty() { <Installers ..props.clone() /> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct VariableProps {
    row: Props,
    need: Need,
    name: String,
}

#[component]
fn Variable(VariableProps { row, need, name }: &VariableProps) -> Html {
    let input = use_node_ref();
    let onsubmit = {
        let (input, key, need, onchange) = (input.clone(), row.skill.key.clone(), need.clone(), row.onchange.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let onchange = onchange.clone();
            attempt(skills::provide(port(), key.clone(), need.clone(), ui::value_of(&input)), move |()| {
                onchange.emit(())
            });
        }
    };
    let label = Text::SkillsValueOf.with(&[("name", name)]);
    html! {
        <form class="buttons" {onsubmit}>
            <div class="field">
                <input ref={input} type="password" autocomplete="off" required=true pattern=r".*\S.*" aria-label={label.clone()} placeholder={label} />
            </div>
            <button class="button" disabled={!row.online}>{ Text::Save.get() }</button>
        </form>
    }
}

#[derive(PartialEq)]
enum Progress {
    Idle,
    Running,
    Failed(String),
}

#[component]
fn Installers(props: &Props) -> Html {
    let progress = use_state(|| Progress::Idle);
    let button = |installer: &Installer| {
        let (row, chosen, report) = (props.clone(), installer.clone(), progress.setter());
        let onclick = ui::on(move || {
            report.set(Progress::Running);
            let (name, onchange, report) = (row.skill.name.clone(), row.onchange.clone(), report.clone());
            shell::ask(skills::install(port(), row.agent.clone(), name.clone(), chosen.clone()), move |result| {
                if result.is_ok() {
                    toasts::show(Text::SkillsInstallDone.with(&[("skill", &name)]));
                }
                report
                    .set(result.map_or_else(|failure| Progress::Failed(failure.message().into()), |()| Progress::Idle));
                onchange.emit(());
            });
        });
        html! { <button type="button" class="button" disabled={!props.online || *progress == Progress::Running} {onclick}>{ &installer.label }</button> }
    };
    html! {
        <div class="buttons">
            { for props.skill.installers.iter().map(button) }
            if *progress == Progress::Running { <p class="hint" role="status">{ Text::SkillsInstalling.get() }</p> }
            if let Progress::Failed(cause) = &*progress { <p class="form-error" role="alert">{ Text::SkillsInstallFailed.with(&[("cause", cause)]) }</p> }
        </div>
    }
}
