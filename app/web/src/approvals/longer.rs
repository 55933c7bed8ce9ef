//! The choice of how long to allow something.

use super::{guard::use_settled, subject};
use crate::ui::{self, Dialog};
use ganglion_core::{
    approvals::{Response, Term, obstacle},
    gateway::approval::{Decision, Request, Subject},
    text::Text,
};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Session,
    Timed,
    Always,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub request: Rc<Request>,
    pub busy: bool,
    pub respond: Callback<Response>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Longer(Props { request, busy, respond, onclose }: &Props) -> Html {
    let obstacle = obstacle(request);
    // Always is never chosen in advance.
    let length = use_state_eq(|| obstacle.is_none().then_some(Length::Session));
    let busy = !use_settled(()) || *busy || length.is_none();
    let time = use_state_eq(|| Text::AllowUsualTime.get().to_owned());
    let refused = use_state_eq(|| false);
    let onsubmit = {
        let (length, term, refused, respond) = (*length, Term::typed(&time), refused.setter(), respond.clone());
        move |event: SubmitEvent| {
            let response = match (length, term) {
                (Some(Length::Session), _) => Response::Grant(Term::Session),
                (Some(Length::Timed), Some(term)) => Response::Grant(term),
                (Some(Length::Timed), None) => return refused.set(true),
                (Some(Length::Always), _) => Response::Decide(Decision::Always),
                (None, _) => return,
            };
            ui::dismiss(&event);
            respond.emit(response);
        }
    };
    let choice = |choice: Length, name: Text, hint: Text| {
        let choose = length.setter();
        html! {
            <label class="choice">
                <input type="radio" name="length" checked={*length == Some(choice)} onchange={ui::on(move || choose.set(Some(choice)))} />
                <span><b>{ name.get() }</b><span class="hint">{ hint.get() }</span></span>
            </label>
        }
    };
    let oninput = {
        let (length, time, refused) = (length.setter(), time.setter(), refused.setter());
        move |event: InputEvent| {
            time.set(event.target_unchecked_into::<HtmlInputElement>().value());
            length.set(Some(Length::Timed));
            refused.set(false);
        }
    };
    let is_command = matches!(request.subject, Subject::Command(_));
    let always_hint = if is_command { Text::AllowAlwaysHint } else { Text::AllowAlwaysActionHint };
    html! {
        <Dialog title={Text::AllowLongerTitle} action={Text::AllowIt} {busy} {onsubmit} onclose={onclose.clone()}>
            { subject::view(request) }
            <div role="radiogroup" aria-label={Text::AllowHowLong.get()}>
                if obstacle.is_none() {
                    { choice(Length::Session, Text::AllowForSession, Text::AllowForSessionHint) }
                    <div class="timed">
                        { choice(Length::Timed, Text::AllowForTime, Text::AllowForTimeHint) }
                        <span class="field">
                            <input value={(*time).clone()} aria-label={Text::AllowHowLong.get()} aria-invalid={refused.to_string()} {oninput} />
                        </span>
                    </div>
                }
                if request.allowed.contains(&Decision::Always) { { choice(Length::Always, Text::AllowAlways, always_hint) } }
            </div>
            if *refused && *length == Some(Length::Timed) { <p class="form-error" role="alert">{ Text::AllowBadTime.get() }</p> }
            <p class="hint">{ obstacle.unwrap_or(Text::GrantsHint).get() }</p>
        </Dialog>
    }
}
