//! The line under a message: its buttons, or how its delivery stands.

use crate::{
    later,
    platform::{intl, random},
    shell,
    ui::{self, CopyButton, Icon},
};
use ganglion_core::{
    chat::{Delivery, Item},
    console::Input,
    ids::{RunId, SessionKey},
    outbox::{Event, Hold},
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

pub fn footer(session: &SessionKey, item: &Item, text: &Rc<str>) -> Html {
    let (session, message) = (session.clone(), text.clone());
    html! {
        <footer class={item.cut.is_none().then_some("quiet")}>
            <CopyButton text={AttrValue::Rc(text.clone())} label={Text::CopyMessage} />
            { ui::icon_button(Icon::Board, Text::MakeTask.get(), ui::on(move || later::make_task(session.clone(), message.clone()))) }
            if let Some(at) = item.at { <time>{ intl::moment(at) }</time> }
            if item.cut.is_some() { <span>{ Text::MessageCut.get() }</span> }
        </footer>
    }
}

pub fn sending(id: &RunId, delivery: &Delivery, text: &Rc<str>) -> Html {
    let (icon, words) = match delivery {
        Delivery::Offline => (Icon::Offline, Text::DeliveryOffline.get().into()),
        Delivery::Queued => (Icon::Clock, Text::DeliveryQueued.get().into()),
        Delivery::Sending => (Icon::Clock, Text::DeliverySending.get().into()),
        Delivery::Accepted => (Icon::Check, Text::DeliveryAccepted.get().into()),
        Delivery::Held(Hold::Unconfirmed) => (Icon::Alert, Text::DeliveryUnconfirmed.get().into()),
        Delivery::Held(Hold::Stopped) => (Icon::Alert, Text::DeliveryStopped.get().into()),
        Delivery::Held(Hold::Refused(cause)) => (Icon::Alert, Text::DeliveryRefused.with(&[("cause", cause)])),
    };
    let act = |label, event: fn(RunId) -> Event| {
        let id = id.clone();
        ui::button(label, "small", ui::on(move || shell::dispatch(Input::Outbox(event(id.clone())))))
    };
    let held = matches!(delivery, Delivery::Held(_));
    html! {
        <footer class={classes!("delivery", held.then_some("held"))}>
            <span>{ icon.view() }{ words }</span>
            if held {
                <CopyButton text={AttrValue::Rc(text.clone())} label={Text::CopyMessage} />
                { act(Text::Retry, |id| Event::Retry { id, as_id: random::run_id() }) }
            }
            if held || matches!(delivery, Delivery::Offline | Delivery::Queued) { { act(Text::Discard, Event::Discard) } }
        </footer>
    }
}
