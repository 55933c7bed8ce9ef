//! One device or request, with what can be done to it.

use super::{Own, command, dialogs::Asking};
use crate::{
    approvals::{ignore_held_enter, use_settled},
    platform::intl,
    ui::{self, Icon},
};
use ganglion_core::{
    devices::{Change, Device, Progress, Request, Wish, scope_words},
    text::{self, Text},
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub device: Device,
    pub request: Option<Request>,
    pub progress: Option<Progress>,
    pub own: Own,
    /// Changes when the row moves.
    pub place: (usize, usize),
    pub ask: Callback<Asking>,
    /// Takes the focus when the row goes.
    pub body: NodeRef,
}

#[component]
pub(super) fn Row(Props { device, request, progress, own, place, ask, body }: &Props) -> Html {
    let is_ready = use_settled(*place) && own.online && *progress != Some(Progress::Sending);
    let name = format!("device-{}", request.as_ref().map_or(&device.id, |request| &request.id));
    let button = |label: Text, class: &'static str, onclick: Callback<MouseEvent>| {
        html! {
            <button type="button" class={classes!("button", class)} aria-describedby={name.clone()} disabled={!is_ready} {onclick}>
                { label.get() }
            </button>
        }
    };
    let make = |change: Change| {
        let body = body.clone();
        ui::on(move || {
            ui::focus(&body);
            command(|registry| registry.change(change.clone()));
        })
    };
    let asks = |question: Asking| ask.reform(move |_| question.clone());
    let buttons = match request {
        Some(request) => html! {
            <>
                { button(Text::DevicesReject, "", make(Change::Reject(request.clone()))) }
                { button(Text::DevicesApprove, "primary", make(Change::Approve(request.clone()))) }
            </>
        },
        None => {
            let id = device.id.clone();
            let is_own = device.may_be(own.device.as_deref());
            let revoke = if is_own { asks(Asking::Revoke(id)) } else { make(Change::Revoke { device: id }) };
            html! { <>{ button(Text::Rename, "", asks(Asking::Rename(device.clone()))) }{ button(Text::DevicesRevoke, "revoke", revoke) }</> }
        }
    };
    let is_own = request.is_none() && own.device.as_ref() == Some(&device.id);
    html! {
        <li class="device" onkeydown={ignore_held_enter}>
            { Icon::Device.view() }
            <div>
                <h3 id={name.clone()}>
                    <bdi>{ &device.name }</bdi>
                    if is_own { <small class="own">{ if own.is_relay { Text::DevicesOwnRelay } else { Text::DevicesOwnBrowser }.get() }</small> }
                    if device.connected && own.online { <small class="up">{ Text::Connected.get() }</small> }
                </h3>
                if let Some(request) = request { <p>{ wish(&request.wish).get() }</p> }
                { facts(device, request.is_some()) }
                { access(device, request.as_ref()) }
                if request.is_some() && device.is_admin() { <p class="caution">{ Icon::Alert.view() }{ Text::DevicesAdminWarning.get() }</p> }
                if let Some(Progress::Failed(cause)) = progress {
                    <p class="form-error" role="alert">{ Text::ChangeFailed.with(&[("cause", cause)]) }</p>
                }
            </div>
            <div class="device-actions">{ buttons }</div>
        </li>
    }
}

fn wish(wish: &Wish) -> Text {
    match wish {
        Wish::Pair => Text::DevicesWishPair,
        Wish::Widen => Text::DevicesWishWiden,
        Wish::Offer(_) => Text::DevicesWishOffer,
    }
}

fn facts(device: &Device, is_request: bool) -> Html {
    let at = |words: Text, at| words.with(&[("when", &intl::moment(at))]);
    let since = match (is_request, device.automatic) {
        (true, _) => Text::DevicesAsked,
        (_, true) => Text::DevicesPairedAlone,
        _ => Text::DevicesPairedOn,
    };
    let seen = device.seen_at.filter(|_| !device.connected).map(|seen| at(Text::DevicesSeen, seen));
    let facts =
        [device.platform.clone(), device.address.clone(), device.origin.clone(), Some(at(since, device.since)), seen];
    html! {
        <p class="device-facts">
            <code title={device.id.clone()}>{ device.fingerprint() }</code>
            { for facts.into_iter().flatten().map(|fact| html! { <bdi>{ fact }</bdi> }) }
        </p>
    }
}

fn access(device: &Device, request: Option<&Request>) -> Html {
    let (heading, grants) = match request.map(|request| &request.wish) {
        Some(Wish::Offer(commands)) => (Text::DevicesCommands, commands),
        _ => (Text::DevicesScopes, &device.scopes),
    };
    let grant = |name: &String| {
        let short = name.strip_prefix("operator.").unwrap_or(name);
        html! { <code title={scope_words(name).map(Text::get)}>{ short }</code> }
    };
    html! {
        <dl>
            if !device.roles.is_empty() { <div><dt>{ Text::DevicesRole.get() }</dt><dd>{ text::list(&device.roles) }</dd></div> }
            <div>
                <dt>{ heading.get() }</dt>
                <dd>if grants.is_empty() { { Text::DevicesNoScopes.get() } } else { { for grants.iter().map(grant) } }</dd>
            </div>
        </dl>
    }
}
