//! The list of an agent's skills.

mod remedy;
mod row;

use crate::{
    cached::use_cached,
    platform::intl,
    shell::{self, use_view},
    ui::{self, Icon},
    workspace::PaneProps,
};
use ganglion_core::{
    files,
    routine::Port,
    skills::{self, Changes, Skill, Standing},
    text::Text,
};
use row::Row;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Clone, PartialEq, Default)]
struct Filter {
    words: String,
    only: Option<Standing>,
}

#[component]
pub fn Pane(PaneProps { agent, .. }: &PaneProps) -> Html {
    let own = agent.clone();
    // An agent may write a skill, or install a program that one needs.
    let changes = *use_view(move |state| {
        state.console.area::<Changes>().count() + state.console.area::<files::Changes>().count(&own)
    });
    let own = agent.clone();
    let listed = use_cached(format!("skills/{agent}"), changes, move || skills::list(port(), own));
    let filter = use_state(Filter::default);
    listed.view(|all| {
        if all.is_empty() {
            return ui::empty_state(Icon::Tool, Text::SkillsNone.get(), Text::SkillsNoneHint.get(), Html::default());
        }
        let matching: Vec<_> = all.iter().filter(|skill| skill.matches(&filter.words)).collect();
        let row = |skill: &Skill| {
            html! { <Row key={skill.name.clone()} agent={agent.clone()} skill={skill.clone()} online={listed.online} onchange={&listed.again} /> }
        };
        let rows: Vec<_> = within(&matching, filter.only).map(row).collect();
        let reset = filter.setter();
        let show_all = ui::button(Text::SkillsShowAll, "", ui::on(move || reset.set(Filter::default())));
        html! {
            <div class="skills">
                { toolbar(&filter, &matching) }
                if rows.is_empty() {
                    { ui::empty_state(Icon::Search, Text::SkillsNoMatch.get(), Text::SkillsNoMatchHint.get(), show_all) }
                } else {
                    <ul aria-label={Text::Skills.get()}>{ for rows }</ul>
                }
            </div>
        }
    })
}

fn toolbar(filter: &UseStateHandle<Filter>, matching: &[&Skill]) -> Html {
    let choice = |only: Option<Standing>| {
        let (checked, filter) = (filter.only == only, filter.clone());
        let onchange = ui::on(move || filter.set(Filter { only, words: filter.words.clone() }));
        html! {
            <label>
                <input type="radio" name="skills" {checked} {onchange} />
                { only.map_or(Text::SkillsAll, Standing::name).get() }
                <small>{ intl::count(within(matching, only).count() as u64) }</small>
            </label>
        }
    };
    let typed = filter.clone();
    let oninput = move |event: InputEvent| {
        typed.set(Filter { words: event.target_unchecked_into::<HtmlInputElement>().value(), only: typed.only });
    };
    html! {
        <header>
            <label class="filter">
                { Icon::Search.view() }
                <input type="search" aria-label={Text::SkillsFilter.get()} placeholder={Text::SkillsFilter.get()} value={filter.words.clone()} {oninput} />
            </label>
            <div class="segments" role="radiogroup" aria-label={Text::SkillsShow.get()}>
                { choice(None) }{ for Standing::ALL.map(Some).map(choice) }
            </div>
            <p class="hint">{ Text::SkillsSwitchHint.get() }</p>
        </header>
    }
}

fn within<'a>(skills: &[&'a Skill], only: Option<Standing>) -> impl Iterator<Item = &'a Skill> {
    skills.iter().copied().filter(move |skill| only.is_none_or(|only| skill.standing() == only))
}

fn port() -> Port {
    shell::read(|state| state.console.port())
}
