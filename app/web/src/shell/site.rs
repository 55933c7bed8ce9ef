//! Finds out what the page is served by, whether the user is signed in, and which gateway to use.

use super::{change, dispatch, effects, navigation, read, release};
use crate::platform::{
    address, page,
    preferences::{self, Preference},
    random,
    relay::{self, Defaults, Error},
    socket::Socket,
};
use ganglion_core::{
    console::Input,
    gateway::{
        Credentials, Refusal, Secret,
        connection::{Event, Outage},
        is_local,
    },
    route::{Route, Source},
    settings::gateways::NONE,
};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

const CLOSED_ABNORMALLY: u16 = 1006;

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Site {
    pub relay: Relay,
    /// The gateway whose data this page has open. Changing it takes a new page.
    pub gateway: Option<Rc<str>>,
    pub cache_read: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Relay {
    #[default]
    Unknown,
    Present(Rc<Defaults>),
    SignedOut,
    /// With the relay's own words, if it gave any.
    Unreachable(Option<String>),
    /// The app is on a plain file server, and speaks to the gateway itself.
    Absent,
}

impl Site {
    pub fn defaults(&self) -> Option<&Defaults> {
        if let Relay::Present(defaults) = &self.relay { Some(defaults) } else { None }
    }

    pub fn is_standalone(&self) -> bool {
        self.gateway.as_deref() == Some(NONE)
    }

    fn socket_url(&self) -> Option<String> {
        let gateway = self.gateway.as_deref()?;
        Some(if self.relay == Relay::Absent { gateway.into() } else { relay::socket_url(gateway) })
    }
}

/// What held at the last visit is assumed until the relay answers, so that nothing waits for it.
pub(super) fn start() {
    if Preference::Direct.get().is_some() {
        change(|state| state.site.relay = Relay::Absent);
    }
    // A tab keeps to its gateway when another switches, but a sign-out holds for all.
    Preference::ChosenGateway.get_for_tab();
    if let Some(gateway) = Preference::LastGateway.get().and(Preference::LastGateway.get_for_tab()) {
        attach(&gateway);
    }
    spawn_local(refresh());
}

pub async fn refresh() {
    let before = read(|state| state.site.clone());
    let answer = relay::defaults().await;
    // While the relay's answer stays the same there is nothing new to store, and the service worker may sleep on.
    let is_same = answer.as_ref().is_ok_and(|now| before.defaults() == Some(now));
    if !is_same || read(|state| state.outdated || state.starts_offline != Some(true)) {
        release::check_soon();
    }
    let relay = match answer {
        Ok(defaults) => Relay::Present(Rc::new(defaults)),
        // A proxy may answer 404 while its relay is down, but only a relay marks the page with a build.
        Err(Error::NoRelay) if before.defaults().is_none() && page::build().is_none() => Relay::Absent,
        Err(Error::Refused(refused)) if refused.code == "login-required" => Relay::SignedOut,
        Err(_) if before.gateway.is_some() => return,
        Err(Error::Refused(refused)) => Relay::Unreachable(Some(refused.message)),
        Err(_) => Relay::Unreachable(None),
    };
    let chosen = Preference::ChosenGateway.get_for_tab();
    let wanted = match &relay {
        Relay::Present(defaults) => chosen.clone().or(Some(defaults.gateway_url.clone())),
        Relay::Absent => chosen.clone(),
        _ => None,
    };
    let rerouted = before.relay == Relay::SignedOut || (before.relay == Relay::Absent) != (relay == Relay::Absent);
    Preference::Direct.set((relay == Relay::Absent).then_some("true"));
    Preference::ChosenGateway.set_for_tab(chosen.as_deref());
    Preference::LastGateway.set_for_tab(wanted.as_deref());
    let attached = change(|state| {
        state.site.relay = relay;
        state.outdated |= state.site.defaults().zip(page::build()).is_some_and(|(served, own)| served.build != own);
        state.site.gateway.clone()
    });
    match (wanted, attached) {
        (Some(wanted), None) => attach(&wanted),
        (Some(wanted), Some(attached)) if wanted != *attached => restart(),
        (Some(_), Some(_)) if rerouted => connect(),
        _ => {}
    }
}

/// Connects to the gateway that the user named, with what they typed for it.
pub fn choose(gateway: &str, secret: Option<Secret>, remember: bool) {
    let site = read(|state| state.site.clone());
    if secret.is_some() {
        preferences::set_secret(gateway, secret.as_ref(), remember);
    }
    let unchanged = site.gateway.as_deref() == Some(gateway);
    if !unchanged {
        let is_default = site.defaults().is_some_and(|defaults| defaults.gateway_url == gateway);
        Preference::ChosenGateway.set_for_tab((!is_default).then_some(gateway));
        Preference::LastGateway.set_for_tab(Some(gateway));
    }
    match site.gateway {
        None => attach(gateway),
        Some(_) if unchanged => connect(),
        Some(_) => restart(),
    }
}

/// Does without a gateway, and opens the screen for a first model.
pub fn stand_alone(source: Source) {
    navigation::go(Route::Start(source));
    choose(NONE, None, false);
}

pub fn forget_secret() {
    if let Some(gateway) = read(|state| state.site.gateway.clone()) {
        preferences::set_secret(&gateway, None, false);
        connect();
    }
}

pub fn retry() {
    dispatch(Input::Connection(Event::Retry));
    spawn_local(refresh());
}

/// Carries on after signing in, with all that the page holds.
pub async fn resume() {
    refresh().await;
    if read(|state| state.site.relay != Relay::SignedOut && !state.console.connection().is_trying()) {
        dispatch(Input::Connection(Event::Retry));
    }
}

pub async fn sign_out() -> Result<(), Error> {
    relay::logout().await?;
    Preference::LastGateway.set_for_tab(None);
    Ok(())
}

pub(super) async fn diagnose() {
    let Site { relay, gateway: Some(gateway), .. } = read(|state| state.site.clone()) else { return };
    let finding = if relay == Relay::Absent { Ok(()) } else { relay::check(&gateway).await };
    let first_hop = if relay == Relay::Absent { gateway.to_string() } else { address::origin() };
    let diagnosis = match finding {
        Err(Error::Refused(refused)) => {
            Refusal::from_relay(&refused.code, &refused.message).map_or(Ok(Outage::Relay), Err)
        }
        Ok(()) if relay != Relay::Absent => Ok(Outage::Dropped),
        _ if !page::has_network() && !is_local(&first_hop) => Ok(Outage::Network),
        Ok(()) => Ok(Outage::Gateway),
        Err(_) => Ok(Outage::Relay),
    };
    // The relay may have been given a password, or another gateway.
    if diagnosis.is_err() {
        spawn_local(refresh());
    }
    dispatch(Input::Connection(Event::Diagnosed(diagnosis)));
}

fn attach(gateway: &str) {
    preferences::open_gateway(gateway);
    change(|state| state.site.gateway = Some(gateway.into()));
    effects::open_store(gateway);
    navigation::follow_address();
    connect();
}

fn connect() {
    let is_alone = read(|state| state.site.is_standalone());
    dispatch(Input::Connection(if is_alone { Event::StandAlone } else { Event::Start(credentials()) }));
}

pub fn credentials() -> Credentials {
    let Site { relay, gateway, .. } = read(|state| state.site.clone());
    let secret = gateway.and_then(|gateway| preferences::secret(&gateway));
    Credentials { secret, device: (relay == Relay::Absent).then(random::device_seed) }
}

/// To the gateway. One that the browser will not even try is told to have closed.
pub fn open_socket(tell: impl Fn(Event) + Copy + 'static) -> Option<Socket> {
    let closed = move |code| tell(Event::Closed { code });
    let url = read(|state| state.site.socket_url());
    let socket = url.and_then(|url| Socket::open(&url, move |text| tell(Event::Frame(text)), closed));
    if socket.is_none() {
        spawn_local(async move { closed(CLOSED_ABNORMALLY) });
    }
    socket
}

fn restart() {
    if matches!(address::route(), Route::Connect) {
        address::replace(&Route::Home);
    }
    address::reload();
}
