//! Notifications, the push subscription and the app's badge.

use super::worker::{self, container, field};
use futures_util::future::{Either, select};
use ganglion_core::alerts::push::Subscription;
use gloo::{events::EventListener, utils::window};
use js_sys::{Function, JSON, Promise, Uint8Array};
use serde::Serialize;
use std::{pin::pin, time::Duration};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Notification, NotificationPermission, PushManager, PushSubscription, PushSubscriptionOptionsInit,
    ServiceWorkerRegistration,
};

/// A browser that cannot reach its push service may never answer.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    Insecure,
    Unsupported,
    Unasked,
    Denied,
    Granted,
}

/// What a tab tells the service worker, which alone shows notifications.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Note {
    Raise {
        tag: String,
        title: String,
        body: &'static str,
        path: String,
    },
    /// Takes it down, and keeps it from being shown later.
    Settle {
        tag: String,
    },
    /// Takes down those that lead to this screen.
    Clear {
        path: String,
    },
}

pub fn permission() -> Permission {
    if !window().is_secure_context() {
        return Permission::Insecure;
    }
    match field(&window(), "Notification").map(|_| Notification::permission()) {
        None => Permission::Unsupported,
        Some(NotificationPermission::Granted) => Permission::Granted,
        Some(NotificationPermission::Denied) => Permission::Denied,
        Some(_) => Permission::Unasked,
    }
}

pub async fn ask_permission() -> bool {
    if let Ok(asking) = Notification::request_permission() {
        _ = JsFuture::from(asking).await;
    }
    permission() == Permission::Granted
}

pub async fn has_worker() -> bool {
    worker::register().await.is_some()
}

pub fn tell(note: &Note) {
    let message = serde_json::to_string(note).ok().and_then(|json| JSON::parse(&json).ok());
    spawn_local(async move {
        if let Some((worker, message)) = ready().await.and_then(|ready| ready.active()).zip(message) {
            _ = worker.post_message(&message);
        }
    });
}

/// `open` is given the path of the screen that a clicked notification leads to.
pub fn on_click(open: fn(&str)) {
    let Some(container) = container() else { return };
    let heard = move |event: &web_sys::Event| {
        if let Some(path) = field(event, "data").and_then(|data| field(&data, "open")?.as_string()) {
            open(&path);
        }
    };
    EventListener::new(&container, "message", heard).forget();
}

pub async fn push_manager() -> Option<PushManager> {
    worker::register().await?;
    Some(field(&*ready().await?, "pushManager")?.unchecked_into())
}

/// The error is in the browser's own words.
pub async fn subscribe(manager: &PushManager, gateway_key: &[u8]) -> Result<Subscription, String> {
    // A subscription serves one gateway's key.
    let key_of = |held: &PushSubscription| field(&field(held, "options")?, "applicationServerKey");
    if let Some(held) = held(manager).await
        && key_of(&held).is_none_or(|key| Uint8Array::new(&key).to_vec() != gateway_key)
    {
        _ = settle(held.unsubscribe()).await;
    }
    let options = PushSubscriptionOptionsInit::new();
    options.set_user_visible_only(true);
    _ = js_sys::Reflect::set(&options, &"applicationServerKey".into(), &Uint8Array::from(gateway_key));
    let subscription = settle(manager.subscribe_with_options(&options)).await?;
    let json = JSON::stringify(&subscription).ok().and_then(|json| json.as_string()).unwrap_or_default();
    serde_json::from_str(&json).map_err(|error| error.to_string())
}

/// Gives the address that the subscription had, if there was one.
pub async fn unsubscribe() -> Option<String> {
    let registration = settle(Ok(container()?.get_registration())).await.ok()?;
    let held = held(field(&registration, "pushManager")?.unchecked_ref()).await?;
    _ = settle(held.unsubscribe()).await;
    Some(held.endpoint())
}

/// Only an installed app has one.
pub fn set_badge(count: usize) {
    let navigator = window().navigator();
    if let Some(set) = field(&navigator, "setAppBadge") {
        let setting = set.unchecked_into::<Function>().call1(&navigator, &count.into());
        spawn_local(async { _ = settle(setting.map(|promise| Promise::resolve(&promise))).await });
    }
}

async fn ready() -> Option<ServiceWorkerRegistration> {
    Some(settle(container()?.ready()).await.ok()?.unchecked_into())
}

async fn held(manager: &PushManager) -> Option<PushSubscription> {
    settle(manager.get_subscription()).await.ok().filter(JsValue::is_truthy).map(JsCast::unchecked_into)
}

async fn settle(promise: Result<Promise, JsValue>) -> Result<JsValue, String> {
    let words = |error: JsValue| field(&error, "message").and_then(|message| message.as_string()).unwrap_or_default();
    match select(JsFuture::from(promise.map_err(words)?), pin!(yew::platform::time::sleep(PATIENCE))).await {
        Either::Left((result, _)) => result.map_err(words),
        Either::Right(_) => Err(String::new()),
    }
}
