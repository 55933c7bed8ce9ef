//! The composer's assistant: it completes commands and paths, takes files, and sees a message off.

use super::{around::Around, caret, sending};
use crate::{
    chat::line::{Cue, Line},
    shell::{self, use_view},
};
use ganglion_core::{
    compose::{Drafting, Suggestion},
    text::Text,
};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

const LIST_ID: &str = "suggestions";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub line: Line,
}

#[component]
pub fn Assistant(Props { line }: &Props) -> Html {
    let session = line.session.clone();
    let suggestions = use_view(move |state| state.console.area::<Drafting>().outlook(&session).suggestions.clone());
    let (chosen, redraw) = (use_mut_ref(|| 0_usize), use_force_update());
    let place = (*chosen.borrow()).min(suggestions.len().saturating_sub(1));
    use_effect_with(line.clone(), move |line| {
        let own = line.clone();
        line.answer_with(Some(Callback::from(move |cue| {
            match cue {
                Cue::Typed | Cue::Moved => {
                    chosen.replace(0);
                    follow(&own, matches!(cue, Cue::Typed));
                }
                Cue::Key(event) => {
                    let place = *chosen.borrow();
                    let Some(next) = steer(&own, &event, place) else { return false };
                    event.prevent_default();
                    chosen.replace(next);
                    redraw.force_update();
                }
                Cue::Send => sending::send(own.clone()),
            }
            true
        })));
        follow(
            line,
            line.textarea().is_some_and(|area| area.matches(":focus") == Ok(true) && !area.value().is_empty()),
        );
        if line.sending.get() {
            line.tell(Cue::Send);
        }
        let line = line.clone();
        move || line.answer_with(None)
    });
    use_effect_with((line.clone(), (!suggestions.is_empty()).then_some(place)), |(line, place)| point_at(line, *place));
    let option = |(index, suggestion): (usize, &Suggestion)| {
        let (line, accepted) = (line.clone(), suggestion.clone());
        html! {
            <li id={format!("{LIST_ID}-{index}")} role="option" aria-selected={(index == place).to_string()} onclick={move |_| accept(&line, &accepted)}>
                <span class="named"><b>{ &suggestion.label }</b><span>{ &suggestion.arguments }</span></span>
                <span class="gist">{ &suggestion.hint }</span>
            </li>
        }
    };
    html! {
        <>
            if !suggestions.is_empty() {
                // The focus stays in the text.
                <ul id={LIST_ID} class="suggestions" role="listbox" tabindex="-1" aria-label={Text::Suggestions.get()} onmousedown={|event: MouseEvent| event.prevent_default()}>
                    { for suggestions.iter().enumerate().map(option) }
                </ul>
            }
            <Around session={line.session.clone()} />
        </>
    }
}

pub fn follow(line: &Line, completing: bool) {
    let Some(area) = line.textarea() else { return };
    let text = area.value();
    let caret = completing.then(|| caret::position(&area, &text)).flatten();
    shell::act(|console| console.area::<Drafting>().write(&line.session, &text, caret));
}

/// The suggestion that is chosen after this key, or `None` if the key is the composer's.
fn steer(line: &Line, event: &KeyboardEvent, place: usize) -> Option<usize> {
    let outlook = shell::read(|state| state.console.area::<Drafting>().outlook(&line.session));
    let count = outlook.suggestions.len();
    let place = place.min(count.checked_sub(1)?);
    let chosen = outlook.suggestions.get(place)?;
    match event.key().as_str() {
        "ArrowDown" => return Some((place + 1) % count),
        "ArrowUp" => return Some((place + count - 1) % count),
        "Tab" => accept(line, chosen),
        "Enter" if !chosen.is_typed && !event.ctrl_key() && !event.meta_key() => accept(line, chosen),
        "Escape" => follow(line, false),
        "ArrowLeft" | "ArrowRight" | "Home" | "End" => {
            follow(line, false);
            return None;
        }
        _ => return None,
    }
    Some(0)
}

fn accept(line: &Line, suggestion: &Suggestion) {
    if let Some(area) = line.textarea() {
        caret::replace(&area, suggestion.span.clone(), &suggestion.text);
    }
}

/// Tells a screen reader of the chosen suggestion, and keeps it in view.
fn point_at(line: &Line, place: Option<usize>) {
    let Some(area) = line.textarea() else { return };
    let id = place.map(|place| format!("{LIST_ID}-{place}"));
    for (name, value) in [
        ("aria-activedescendant", id.as_deref()),
        ("aria-controls", place.and(Some(LIST_ID))),
        ("aria-autocomplete", Some("list")),
    ] {
        _ = value.map_or_else(|| area.remove_attribute(name), |value| area.set_attribute(name, value));
    }
    if let Some(option) = id.and_then(|id| gloo::utils::document().get_element_by_id(&id)) {
        let how = ScrollIntoViewOptions::new();
        how.set_block(ScrollLogicalPosition::Nearest);
        option.scroll_into_view_with_scroll_into_view_options(&how);
    }
}
