//! The form for an agent's questions.

use crate::ui;
use ganglion_core::{
    approvals::{Draft, Response},
    gateway::approval::{Choice, Question, RequestId, SecretEntry},
    text::{self, Text},
};
use std::{cell::RefCell, rc::Rc};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: RequestId,
    pub questions: Vec<Question>,
    pub disabled: bool,
    pub respond: Callback<Response>,
}

#[component]
pub fn Questions(Props { id, questions, disabled, respond }: &Props) -> Html {
    let drafts = use_memo((), |()| questions.iter().map(|_| Rc::default()).collect::<Vec<Rc<RefCell<Draft>>>>());
    let unanswered = use_state_eq(|| false);
    let redraw = use_force_update();
    let changed = {
        let unanswered = unanswered.setter();
        Callback::from(move |()| {
            unanswered.set(false);
            redraw.force_update();
        })
    };
    let onsubmit = {
        let (questions, drafts, unanswered) = (questions.clone(), drafts.clone(), unanswered.setter());
        let respond = respond.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let answer = |(it, draft): (&Question, &Rc<RefCell<Draft>>)| (it.id.clone(), draft.borrow().values(it));
            let answers: Vec<_> = questions.iter().zip(drafts.iter()).map(answer).collect();
            if answers.iter().any(|(_, values)| values.is_empty()) {
                return unanswered.set(true);
            }
            respond.emit(Response::Answer(answers));
        }
    };
    html! {
        <form {onsubmit}>
            { for questions.iter().zip(drafts.iter()).map(|(question, draft)| fields(id, question, draft, &changed)) }
            if *unanswered { <p class="form-error" role="alert">{ Text::QuestionUnanswered.get() }</p> }
            <div class="buttons">
                <button class="button primary" disabled={*disabled}>{ Text::QuestionSend.get() }</button>
                <button type="button" class="button" disabled={*disabled} onclick={respond.reform(|_| Response::Skip)}>
                    { Text::QuestionSkip.get() }
                </button>
            </div>
        </form>
    }
}

fn fields(request: &str, question: &Question, draft: &Rc<RefCell<Draft>>, changed: &Callback<()>) -> Html {
    let choice = |(place, choice): (usize, &Choice)| {
        let checked = draft.borrow().has_picked(place);
        let (asked, draft) = (question.clone(), draft.clone());
        let onchange = changed.reform(move |_| draft.borrow_mut().pick(&asked, place));
        let kind = if question.takes_several { "checkbox" } else { "radio" };
        html! {
            <label class="choice">
                <input type={kind} name={format!("{request} {}", question.id)} {checked} {onchange} />
                <span dir="auto">{ &choice.label }if let Some(words) = &choice.description { <span class="hint">{ words }</span> }</span>
            </label>
        }
    };
    let oninput = {
        let (asked, draft) = (question.clone(), draft.clone());
        changed.reform(move |event: InputEvent| {
            draft.borrow_mut().write(&asked, event.target_unchecked_into::<HtmlInputElement>().value());
        })
    };
    let label = if question.choices.is_empty() { Text::QuestionOwnAnswer } else { Text::QuestionOtherAnswer };
    let (kind, value) = (if question.secret { "password" } else { "text" }, draft.borrow().typed().to_owned());
    html! {
        <fieldset>
            <legend dir="auto">if !question.header.is_empty() { <span class="hint">{ &question.header }</span> }{ &question.text }</legend>
            if let Some(link) = &question.link { <a href={link.clone()} target="_blank" rel="noopener noreferrer">{ link }</a> }
            { for question.choices.iter().enumerate().map(choice) }
            if question.takes_text { { ui::field(label, html! { <input type={kind} dir="auto" autocomplete="off" {value} {oninput} /> }) } }
            if let Some(entry) = &question.kept_as { <p class="hint">{ fate(entry) }</p> }
        </fieldset>
    }
}

fn fate(entry: &SecretEntry) -> String {
    let kept = if entry.readable { Text::SecretKeptReadable } else { Text::SecretKeptAs };
    let mut sentences = vec![kept.with(&[("name", &entry.name)])];
    let hosts = text::list(&entry.hosts);
    sentences.extend((!hosts.is_empty()).then(|| Text::SecretGoesTo.with(&[("hosts", &hosts)])));
    sentences.extend(entry.replaces.then(|| Text::SecretReplaces.get().into()));
    text::sentences(sentences)
}
