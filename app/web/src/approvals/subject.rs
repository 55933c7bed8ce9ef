//! What exactly would be allowed.

use crate::ui::Icon;
use ganglion_core::{
    approvals::{Piece, reveal, seems_masked},
    gateway::approval::{Action, Command, Request, Scope, Subject},
    text::{self, Text},
};
use yew::prelude::*;

const LINE_BREAK: &str = "\\u{A}";

pub fn view(request: &Request) -> Html {
    let agent = request.agent.as_ref().map(|agent| fact(Text::Agent, exact(agent.as_str())));
    let (body, facts, mut cautions) = match &request.subject {
        Subject::Command(command) => of_command(command),
        Subject::Action(action) => of_action(action),
        Subject::Questions(_) => return Html::default(),
    };
    cautions.extend(request.scope.as_ref().map(at_stake));
    html! {
        <>
            { body }
            <dl>{ for facts }{ for agent }</dl>
            for caution in cautions { <p class="caution">{ Icon::Alert.view() }<span>{ prose(&caution) }</span></p> }
        </>
    }
}

/// Every character of it, in the order in which a shell reads them.
pub fn exact(text: &str) -> Html {
    html! { <code class="exact">{ for reveal(text).into_iter().map(piece) }</code> }
}

fn prose(text: &str) -> Html {
    reveal(text)
        .into_iter()
        .map(|it| {
            if it == Piece::Hidden('\n') {
                html! { <br /> }
            } else {
                piece(it)
            }
        })
        .collect()
}

fn piece(piece: Piece) -> Html {
    let escape = match piece {
        Piece::Plain(text) => return text.into(),
        Piece::Escape(escape) => escape.to_owned(),
        Piece::Hidden(letter) => format!("\\u{{{:X}}}", u32::from(letter)),
    };
    html! { <><mark title={Text::HiddenCharacter.get()}>{ &escape }</mark>if escape == LINE_BREAK { <br /> }</> }
}

fn fact(name: Text, value: Html) -> Html {
    html! { <div><dt>{ name.get() }</dt><dd>{ value }</dd></div> }
}

fn of_command(command: &Command) -> (Html, Vec<Html>, Vec<String>) {
    let folder = command.folder.as_deref().map_or(Text::RequestFolderUnknown.get().into(), exact);
    let host: Vec<&str> = command.host.iter().chain(&command.node).map(String::as_str).collect();
    let words: Vec<String> = command.words.iter().map(|word| serde_json::Value::from(&**word).to_string()).collect();
    let mut facts = vec![fact(Text::RequestFolder, folder)];
    facts.extend((!words.is_empty()).then(|| fact(Text::RequestWords, exact(&words.join(" ")))));
    facts.extend(command.program.as_deref().map(|program| fact(Text::RequestProgram, exact(program))));
    facts.extend((!host.is_empty()).then(|| fact(Text::RequestHost, exact(&host.join(" ")))));
    if !command.variables.is_empty() {
        let names = exact(&command.variables.join(", "));
        facts.push(fact(Text::RequestVariables, html! { <>{ names }{ " " }{ Text::RequestVariablesHidden.get() }</> }));
    }
    let masked = seems_masked(command).then(|| Text::RequestMasked.get().to_owned());
    (html! { <pre>{ exact(&command.text) }</pre> }, facts, command.warnings.iter().cloned().chain(masked).collect())
}

fn of_action(action: &Action) -> (Html, Vec<Html>, Vec<String>) {
    let body = html! {
        <>
            <p dir="auto"><b>{ prose(&action.title) }</b><br />{ prose(&action.description) }</p>
            if let Some(detail) = &action.detail { <pre>{ prose(detail) }</pre> }
        </>
    };
    let named = [(Text::RequestPlugin, &action.plugin), (Text::RequestTool, &action.tool)];
    let facts = named.into_iter().filter_map(|(name, value)| Some(fact(name, exact(value.as_deref()?))));
    (body, facts.collect(), action.critical.then(|| Text::RequestCritical.get().into()).into_iter().collect())
}

fn at_stake(scope: &Scope) -> String {
    match scope {
        Scope::Message { via, count, recipients } => {
            Text::ScopeMessage.with(&[("via", via), ("count", &count.to_string()), ("names", &text::list(recipients))])
        }
        Scope::Payment { to, amount, currency } => {
            Text::ScopePayment.with(&[("amount", amount), ("currency", currency), ("to", to)])
        }
        Scope::Post { to, public: true } => Text::ScopePublicPost.with(&[("to", to)]),
        Scope::Post { to, public: false } => Text::ScopePost.with(&[("to", to)]),
        Scope::Schedule { name } => Text::ScopeSchedule.with(&[("name", name)]),
    }
}
