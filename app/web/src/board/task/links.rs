//! How a task is tied to others: what it depends on, its parent, and its subtasks.

use super::{Props, Typed, edit};
use crate::{
    board::actions,
    ui::{self, Icon, Link},
};
use ganglion_core::{
    board::{Field, Fields, Task},
    ids::TaskId,
    route::{Panel, Route},
    text::Text,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_MATCHES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Dependency,
    Parent,
}

#[component]
pub fn Links(Props { board, task }: &Props) -> Html {
    let search = use_state_eq(|| None::<(Tie, String)>);
    let fields = &task.fields;
    let row = |other: &Task, untie| {
        html! {
            <li key={other.id.as_str()} data-status={other.fields.status.key().to_owned()}>
                <i class="status-mark" />
                <Link to={Route::Board(Panel::Task(other.id.clone()))}>{ &*other.fields.title }</Link>
                <small class="hint">{ board.config().name_of(&other.fields.status) }</small>
                { ui::icon_button(Icon::Close, Text::Unlink.with(&[("task", &other.fields.title)]), actions::on(untie)) }
            </li>
        }
    };
    let tied = |tie, other: &TaskId| match tie {
        Tie::Dependency => Field::DependsOn([fields.depends_on.as_slice(), std::slice::from_ref(other)].concat()),
        Tie::Parent => Field::Parent(Some(other.clone())),
    };
    let picker = |tie: Tie, label: Text| {
        let typed = search.as_ref().filter(|(of, _)| *of == tie).map(|(_, typed)| typed.clone()).unwrap_or_default();
        let wanted = typed.trim().to_lowercase();
        let free = |other: &&std::rc::Rc<Task>| {
            other.id != task.id && !other.is_deleted() && (tie == Tie::Parent || !fields.depends_on.contains(&other.id))
        };
        let found = board.tasks().take_while(|_| !wanted.is_empty()).filter(free);
        let found =
            found.filter(|other| other.id.as_str() == wanted || other.fields.title.to_lowercase().contains(&wanted));
        let choices: Vec<_> = found
            .take(MOST_MATCHES)
            .map(|other| {
                let (gesture, search) = (edit(task, tied(tie, &other.id)), search.setter());
                (other, Callback::from(move |()| _ = actions::perform(gesture.clone()).then(|| search.set(None))))
            })
            .collect();
        let first = choices.first().map(|(_, choose)| choose.clone()).unwrap_or_default();
        let onkeydown =
            move |event: KeyboardEvent| _ = (event.key() == "Enter" && !event.is_composing()).then(|| first.emit(()));
        let search = search.setter();
        let oninput =
            move |event: InputEvent| search.set(Some((tie, event.target_unchecked_into::<HtmlInputElement>().value())));
        html! {
            <div class="typed picker">
                <input aria-label={label.get()} placeholder={label.get()} value={typed} {oninput} {onkeydown} />
                <>{ for choices.iter().map(|(other, choose)| html! { <button type="button" onclick={choose.reform(drop)}>{ &*other.fields.title }</button> }) }</>
                if choices.is_empty() && !wanted.is_empty() { <p class="hint">{ Text::NoTasksMatch.get() }</p> }
            </div>
        }
    };
    let without =
        |id: &TaskId| Field::DependsOn(fields.depends_on.iter().filter(|other| *other != id).cloned().collect());
    let dependencies = fields
        .depends_on
        .iter()
        .filter_map(|id| board.task(id))
        .map(|other| row(other, edit(task, without(&other.id))));
    let subtasks = board.subtasks(&task.id).map(|child| row(child, edit(child, Field::Parent(None))));
    let parent = task.id.clone();
    let add_subtask = Callback::from(move |(_, title): (String, String)| {
        let mut fields = Fields { parent: Some(parent.clone()), ..Fields::default() };
        fields.set(Field::title(&title));
        actions::attempt(actions::add(fields, None)).map(drop)
    });
    html! {
        <>
            <section class="ties">
                <h3>{ Text::FieldDependsOn.get() }</h3>
                <ul>{ for dependencies }</ul>
                { picker(Tie::Dependency, Text::AddDependency) }
            </section>
            <section class="ties">
                <h3>{ Text::Subtasks.get() }</h3>
                <ul>{ for subtasks }</ul>
                <Typed label={Text::AddSubtask.get()} owner={task.id.to_string()} hint={Text::AddSubtask.get()} value="" adds=true onsave={add_subtask} />
            </section>
            <section class="ties">
                <h3>{ Text::FieldParent.get() }</h3>
                if let Some(parent) = fields.parent.as_ref().and_then(|id| board.task(id)) {
                    <ul>{ row(parent, edit(task, Field::Parent(None))) }</ul>
                } else {
                    { picker(Tie::Parent, Text::SetParent) }
                }
            </section>
        </>
    }
}
