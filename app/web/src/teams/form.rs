//! The page that creates or edits a team.

use super::{
    avatar::{avatar, tint},
    command, conductor,
    standing::Standings,
};
use crate::{
    agents,
    shell::{self, toasts, use_view},
    ui::{self, Input},
};
use ganglion_core::{
    board::Field,
    gateway::Agent,
    ids::AgentId,
    route::{Quarter, Route},
    runtimes::Runtime,
    teams::{COLOURS, Cap, Caps, Charter, Member, Team, default_leader},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    #[prop_or_default]
    pub team: Option<Rc<Team>>,
}

#[component]
pub fn Form(Props { team }: &Props) -> Html {
    let agents = use_view(|state| state.console.roster().catalog().agents.0.clone());
    let teams = shell::read(|state| conductor(state).log().shown());
    let unused = Charter { colour: (teams.kept().count() % usize::from(COLOURS)) as u8, ..Charter::default() };
    let before = use_state(|| team.as_ref().map_or(unused, |team| team.charter.clone()));
    let (members, leader) = (use_state_eq(|| before.members.clone()), use_state_eq(|| before.leader.clone()));
    let (colour, refusal, is_adding) = (use_state_eq(|| before.colour), use_state_eq(|| None), use_state_eq(|| false));
    let [name, emoji, brief, rules] = [use_node_ref(), use_node_ref(), use_node_ref(), use_node_ref()];
    let caps = [use_node_ref(), use_node_ref(), use_node_ref()];
    let (repository, verify, has_gateway) =
        (use_node_ref(), use_node_ref(), shell::read(|state| !state.console.is_standalone()));

    // An agent that is made here is made for this team, and a new team starts with the first.
    let (known, expects_one) = (use_mut_ref(Vec::<AgentId>::new), use_mut_ref(|| team.is_none()));
    let (chosen, expected) = (members.clone(), expects_one.clone());
    use_effect_with(agents.clone(), move |agents| {
        let before = known.replace(agents.iter().map(|agent| agent.id.clone()).collect());
        if let Some(new) = agents.iter().find(|agent| !before.contains(&agent.id)).filter(|_| expected.take()) {
            chosen.set([(*chosen).clone(), vec![new.into()]].concat());
        }
    });

    let usual = agents.iter().map(|agent| &agent.id).find(|id| !id.is_native());
    let others = teams.kept().filter(|other| team.as_ref().is_none_or(|team| team.id != other.id));
    let others: Vec<_> = others.map(|other| &other.charter).collect();
    let lead = members.iter().find(|it| Some(&it.id) == leader.as_ref()).or(default_leader(&members, usual, &others));
    let lead = lead.map(|member| member.id.clone());

    let onsubmit = {
        let nodes = [&name, &emoji, &brief, &rules, &repository, &verify].map(NodeRef::clone);
        let (before, refusal, id) = (before.clone(), refusal.setter(), team.as_ref().map(|team| team.id.clone()));
        let (colour, members, leader, caps) = (*colour, (*members).clone(), lead.clone(), caps.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            let [name, emoji, brief, rules, repository, verify] =
                nodes.each_ref().map(|node| Rc::from(ui::value_of(node)));
            let (repository, verify) = (Field::repository(&repository), Field::command(&verify));
            let caps = match Caps::typed(caps.each_ref().map(ui::value_of).each_ref().map(String::as_str)) {
                Ok(caps) => caps,
                Err(fault) => return refusal.set(Some(fault)),
            };
            let charter = Charter {
                name,
                emoji,
                colour,
                members: members.clone(),
                leader: leader.clone(),
                brief,
                rules,
                repository,
                verify,
                caps,
            };
            let saved = match &id {
                Some(id) => command(|conductor| conductor.amend(id, &before, charter.clone())).map(|()| {
                    before.set(charter);
                    toasts::show(Text::TeamsSaved.get().into());
                }),
                None => command(|conductor| conductor.found(charter))
                    .map(|id| shell::redirect(Route::Teams(Quarter::Room(id)))),
            };
            refusal.set(saved.err());
        }
    };

    let candidate = |member: Member, agent: Option<&Agent>| {
        let checked = members.iter().any(|it| it.id == member.id);
        let (members, own) = (members.clone(), member.clone());
        let onchange = ui::on(move || {
            let rest = members.iter().filter(|it| it.id != own.id).cloned();
            members.set(rest.chain((!checked).then(|| own.clone())).collect());
        });
        html! {
            <label key={member.id.as_str()} class="setting">
                <input type="checkbox" {checked} {onchange} aria-label={member.name.clone()} />
                { avatar(&member.id) }
                <b dir="auto">{ &*member.name }</b>
                <span class="chip label">{ agent.map_or(Text::TeamsAgentGone.get(), |agent| Runtime::of(agent).name()) }</span>
            </label>
        }
    };
    let gone = before.members.iter().filter(|member| agents.iter().all(|agent| agent.id != member.id));
    let listed = agents.iter().map(|agent| candidate(agent.into(), Some(agent)));
    let listed = listed.chain(gone.map(|member| candidate(member.clone(), None)));
    let swatch = |(own, name): (u8, &'static str)| {
        let choose = colour.setter();
        html! { <input type="radio" name="colour" style={tint(own)} aria-label={name} title={name} checked={*colour == own} onchange={ui::on(move || choose.set(own))} /> }
    };
    let leaders = members.iter().map(|member| (member.id.to_string(), member.name.to_string())).collect();
    let choose = leader.setter();
    let choose = Callback::from(move |id: Option<String>| choose.set(id.as_deref().map(AgentId::from)));
    let adding = |on: bool| {
        let (is_adding, expects_one) = (is_adding.setter(), expects_one.clone());
        move || {
            expects_one.replace_with(|expects| *expects || on);
            is_adding.set(on);
        }
    };
    let text = |label, node: &NodeRef, initial: &str, hint: Text| {
        ui::field(label, html! { <Input {node} initial={initial.to_owned()} rows={3} placeholder={hint.get()} /> })
    };
    let line = |label, node: &NodeRef, initial: &Option<Rc<str>>, hint: Text| {
        let initial = initial.as_deref().unwrap_or_default().to_owned();
        ui::field(label, html! { <Input {node} {initial} mode="text" placeholder={hint.get()} /> })
    };
    let cap = |(cap, node): (Cap, &NodeRef)| {
        ui::field(cap.name(), html! { <Input {node} initial={before.caps.get(cap).to_string()} mode="numeric" /> })
    };
    html! {
        <>
            <div class="page-body">
                <form id="team-form" class="team-form" {onsubmit}>
                    <div class="field-row">
                        { ui::field(Text::AgentsName, html! { <Input node={&name} initial={before.name.to_string()} /> }) }
                        { ui::field(Text::TeamsEmoji, html! { <Input node={&emoji} initial={before.emoji.to_string()} list="team-emoji" /> }) }
                        <datalist id="team-emoji">{ for ["🚀", "🔬", "📚", "🛠️", "🎨", "📈", "🦞"].map(|value| html! { <option {value} /> }) }</datalist>
                    </div>
                    <fieldset class="team-colours">
                        <legend>{ Text::TeamsColour.get() }</legend>
                        { for (0..COLOURS).zip(Text::TeamsColours.get().split(' ')).map(swatch) }
                    </fieldset>
                    <fieldset>
                        <legend>{ Text::TeamsMembers.get() }</legend>
                        if !agents.is_empty() || !before.members.is_empty() { <div class="panel">{ for listed }</div> }
                        { ui::button(Text::AgentsNewAsk, "small", ui::on(adding(true))) }
                    </fieldset>
                    { ui::field(Text::TeamsLeader, ui::select(Text::TeamsLeader, leaders, lead.as_ref().map(AgentId::as_str), members.is_empty(), choose)) }
                    { text(Text::TeamsBrief, &brief, &before.brief, Text::TeamsBriefHint) }
                    { text(Text::TeamsRules, &rules, &before.rules, Text::TeamsRulesHint) }
                    if has_gateway {
                        { line(Text::FieldRepository, &repository, &before.repository, Text::ProofTeamRepositoryHint) }
                        { line(Text::FieldVerify, &verify, &before.verify, Text::ProofVerifyHint) }
                    }
                    <fieldset>
                        <legend>{ Text::TeamsCaps.get() }</legend>
                        <div class="team-caps">{ for Cap::ALL.into_iter().zip(&caps).map(cap) }</div>
                    </fieldset>
                </form>
                if let Some(team) = team { <Standings team={team.clone()} /> }
                if *is_adding { <agents::Form onclose={ui::on(adding(false))} /> }
            </div>
            <div class="page-foot">
                if let Some(words) = &*refusal { <p class="form-error" role="alert">{ words }</p> }
                <button form="team-form" class="button primary">{ if team.is_some() { Text::Save } else { Text::TeamsCreate }.get() }</button>
            </div>
        </>
    }
}
