//! Finds the address of a file, finds out why it did not load, and downloads it.

use crate::{
    platform::{self, address, files, media, preferences},
    shell::{self, site::Relay, toasts, use_view},
};
use ganglion_core::{
    Millis,
    chat::media::{Access, File, Found, Plan, Trouble},
    gateway::Secret,
    ids::SessionKey,
    text::Text,
};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::prelude::*;

/// A ticket lasts five minutes. One younger than this is not why a file failed.
const FRESH_TICKET: Millis = 60_000;

pub type Outcome = Result<Found, Trouble>;

pub fn access() -> Option<Access> {
    let (gateway, relayed) = shell::read(|state| (state.site.gateway.clone(), state.site.relay != Relay::Absent));
    let gateway = gateway?;
    Some(Access { typed_secret: preferences::secret(&gateway).is_some(), gateway, relayed, origin: address::origin() })
}

fn locate(session: SessionKey, file: File, then: impl FnOnce(Outcome) + 'static) {
    let Some(access) = access() else { return then(Err(Trouble::Offline)) };
    match access.plan(&session, &file) {
        Plan::Known(outcome) => then(outcome),
        Plan::Describe(address) => spawn_local(async move {
            let secret =
                preferences::secret(&access.gateway).map(|(Secret::Token(secret) | Secret::Password(secret))| secret);
            // A proxy in front of the relay may have its own use for `Authorization`.
            let header = if access.relayed { "x-gateway-authorization" } else { "authorization" };
            let answer = media::read(&address, secret.map(|secret| (header, format!("Bearer {secret}")))).await;
            then(access.described(&session, &file, answer));
        }),
        Plan::Ask(call) => {
            let port = shell::read(|state| state.console.port());
            shell::ask(async move { port.call(call).await }, move |reply| then(access.answered(reply)));
        }
    }
}

/// An element says only that it failed, and a download says nothing.
async fn trouble_at(address: &str) -> Option<Trouble> {
    if !access()?.can_read(address) {
        return None;
    }
    media::probe(address).await.map_or(Some(Trouble::Offline), |(status, body)| Trouble::of_answer(status, &body))
}

pub fn download(session: &SessionKey, file: &File) {
    let name = file.name.clone();
    let save = async move |outcome: Outcome| {
        let saved = async {
            let found = outcome?;
            trouble_at(&found.address).await.map_or(Ok(()), Err)?;
            match found.content() {
                // With its own type it could be a page of this origin.
                Some(bytes) => files::save(&name, "application/octet-stream", &bytes),
                None => media::download(
                    &found.address,
                    &name,
                    access().is_some_and(|access| access.can_read(&found.address)),
                ),
            }
            .map_err(|_| Trouble::Unreadable)
        };
        if let Err(trouble) = saved.await {
            toasts::show(Text::MediaNotSaved.with(&[("name", &name), ("cause", trouble.words())]));
        }
    };
    locate(session.clone(), file.clone(), move |outcome| spawn_local(async move { save(outcome).await }));
}

/// The file's bytes, to send again.
pub fn fetch_file(session: SessionKey, file: File, then: impl FnOnce(Result<Blob, Trouble>) + 'static) {
    let fetch = async |outcome: Outcome| {
        let Found { address, media_type, .. } = outcome?;
        if !address.starts_with("data:") && !access().is_some_and(|access| access.can_read(&address)) {
            return Err(Trouble::Unreadable);
        }
        let blob = media::blob(&address, media_type.as_deref()).await;
        blob.map_err(|answer| {
            answer.and_then(|(status, body)| Trouble::of_answer(status, &body)).unwrap_or(Trouble::Offline)
        })
    };
    locate(session, file, move |outcome| spawn_local(async move { then(fetch(outcome).await) }));
}

pub struct Located {
    /// `None` while it is being found.
    pub outcome: Option<Outcome>,
    pub retry: Callback<()>,
    /// For an element that could not load it.
    pub onerror: Callback<Event>,
}

#[derive(Default)]
struct Attempt {
    /// Tells the newest attempt from those that it overtook.
    number: Cell<u32>,
    at: Cell<Millis>,
}

#[hook]
pub fn use_located(session: &SessionKey, file: &File) -> Located {
    let outcome = use_state_eq(|| None::<Outcome>);
    let attempt = use_memo((), |()| Attempt::default());
    let retry = use_callback((session.clone(), file.clone()), {
        let (set, attempt) = (outcome.setter(), attempt.clone());
        move |(), (session, file)| {
            attempt.number.update(|number| number.wrapping_add(1));
            attempt.at.set(platform::now());
            locate(session.clone(), file.clone(), unless_overtaken(&attempt, &set));
        }
    });
    use_effect_with(retry.clone(), |retry| retry.emit(()));

    let online = *use_view(|state| state.console.is_online());
    let was_online = use_mut_ref(|| online);
    let (again, is_found) = (retry.clone(), matches!(*outcome, Some(Ok(_))));
    use_effect_with(online, move |online| {
        if !was_online.replace(*online) && *online && !is_found {
            again.emit(());
        }
    });

    let (again, held) = (retry.clone(), outcome.clone());
    let onerror = Callback::from(move |_| match (*held).clone() {
        Some(Ok(found)) if found.ticketed && platform::now().abs_diff(attempt.at.get()) > FRESH_TICKET => {
            again.emit(())
        }
        Some(Ok(found)) => {
            let report = unless_overtaken(&attempt, &held.setter());
            let otherwise =
                if online || found.address.starts_with("data:") { Trouble::Unreadable } else { Trouble::Offline };
            spawn_local(async move { report(Err(trouble_at(&found.address).await.unwrap_or(otherwise))) });
        }
        _ => {}
    });
    Located { outcome: (*outcome).clone(), retry, onerror }
}

fn unless_overtaken(attempt: &Rc<Attempt>, set: &UseStateSetter<Option<Outcome>>) -> impl FnOnce(Outcome) + use<> {
    let (number, attempt, set) = (attempt.number.get(), attempt.clone(), set.clone());
    move |outcome| {
        if attempt.number.get() == number {
            set.set(Some(outcome));
        }
    }
}
