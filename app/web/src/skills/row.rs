//! One skill: its line with the switch, and its details.

use super::{port, remedy::Remedies};
use crate::{
    shell::{self, toasts},
    ui::{self, Icon},
};
use ganglion_core::{
    ids::AgentId,
    skills::{self, Need, Skill, Standing},
    text::{self, Text},
};
use yew::prelude::*;

#[derive(Properties, PartialEq, Clone)]
pub struct Props {
    pub agent: AgentId,
    pub skill: Skill,
    pub online: bool,
    pub onchange: Callback<()>,
}

#[component]
pub fn Row(props: &Props) -> Html {
    let skill = &props.skill;
    let standing = skill.standing();
    let (class, icon) = match standing {
        Standing::Ready => ("ready", Icon::Check),
        Standing::Lacking => ("lacking", Icon::Alert),
        Standing::Off => ("off", Icon::EyeOff),
    };
    let causes = skill.needs.iter().map(Need::cause);
    html! {
        <li class={classes!("skill", class)}>
            <details>
                <summary>
                    <span class="chevron">{ Icon::Chevron.view() }</span>
                    <b dir="auto">{ &skill.name }</b>
                    <span class="skill-standing">{ icon.view() }{ standing.name().get() }</span>
                    <span class="skill-about" dir="auto">{ &skill.description }</span>
                    if standing == Standing::Lacking { <span class="skill-causes">{ text::sentences(causes) }</span> }
                </summary>
                <div class="skill-details">
                    if !skill.needs.is_empty() { <Remedies ..props.clone() /> }
                    <p class="hint"><span>{ skill.origin() }</span><code>{ &skill.file }</code></p>
                    if let Some(href) = skill.homepage.clone() {
                        <a class="button small" {href} target="_blank" rel="noopener noreferrer">{ Text::SkillsHomepage.get() }</a>
                    }
                </div>
            </details>
            <Switch ..props.clone() />
        </li>
    }
}

#[component]
fn Switch(Props { skill, online, onchange, .. }: &Props) -> Html {
    // The gateway takes a moment to apply its settings, and the switch should not wait for that.
    let wished = use_state_eq(|| None);
    let enabled = wished.unwrap_or(skill.enabled);
    use_effect_with((skill.enabled, *wished), {
        let wished = wished.setter();
        move |(enabled, wish)| {
            if *wish == Some(*enabled) {
                wished.set(None);
            }
        }
    });
    let (key, onchange) = (skill.key.clone(), onchange.clone());
    let onclick = ui::on(move || {
        wished.set(Some(!enabled));
        let (wished, onchange) = (wished.setter(), onchange.clone());
        shell::ask(skills::enable(port(), key.clone(), !enabled), move |result| {
            if let Err(failure) = result {
                wished.set(None);
                toasts::show(Text::ChangeFailed.with(&[("cause", failure.message())]));
            }
            onchange.emit(());
        });
    });
    let label = Text::SkillsSwitch.with(&[("skill", &skill.name)]);
    html! { <button type="button" class="switch" role="switch" aria-checked={enabled.to_string()} aria-label={label} disabled={!online} {onclick} /> }
}
