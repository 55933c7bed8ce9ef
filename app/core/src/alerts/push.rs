//! Asks the gateway to reach this browser through its push service.

use super::Level;
use crate::{
    gateway::{Call, Failure, json::Fields},
    routine::Port,
    text::Text,
};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// As a browser's `PushSubscription` writes itself.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Subscription {
    pub endpoint: String,
    keys: SubscriptionKeys,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SubscriptionKeys {
    p256dh: String,
    auth: String,
}

/// The public key with which the gateway signs its pushes.
pub async fn gateway_key(port: Port) -> Result<Vec<u8>, Failure> {
    let reply = port.call(Call::new("push.web.vapidPublicKey", json!({}))).await?;
    let key = reply.text("vapidPublicKey").and_then(|key| URL_SAFE_NO_PAD.decode(key.trim_end_matches('=')).ok());
    key.ok_or_else(|| refusal(Text::PushKeyUnreadable.get()))
}

/// Gives the gateway's id for the subscription.
pub async fn register(port: Port, subscription: Subscription, level: Level) -> Result<String, Failure> {
    let Subscription { endpoint, keys } = subscription;
    let reply = port.call(Call::new("push.web.subscribe", json!({ "endpoint": endpoint, "keys": keys }))).await?;
    let categories =
        json!({ "approvalRequested": true, "agentQuestion": true, "agentFinished": level == Level::Everything });
    // Despite its name, this scope is the one subscription, so browsers behind one relay each keep their own choice.
    let preferences = json!({ "enabled": true, "label": "", "categories": categories });
    let params = json!({ "endpoint": endpoint, "scope": "device", "preferences": preferences });
    port.call(Call::new("push.web.preferences.set", params)).await?;
    Ok(reply.read("subscriptionId").unwrap_or_default())
}

/// If this fails, the gateway learns of the end from the push service.
pub async fn unregister(port: Port, endpoint: String) {
    _ = port.call(Call::new("push.web.unsubscribe", json!({ "endpoint": endpoint }))).await;
}

/// The gateway sends it to every browser that it knows. What counts here is how it went for this one.
pub async fn test(port: Port, subscription_id: String) -> Result<(), Failure> {
    let params = json!({ "title": Text::AppName.get(), "body": Text::AlertTest.get() });
    let outcome = match port.call(Call::new("push.web.test", params)).await {
        Ok(outcome) => outcome,
        Err(Failure::Busy { .. }) => return Err(refusal(Text::PushUnreachable.get())),
        Err(failure) => return Err(failure),
    };
    match outcome.list("results").iter().find(|result| result.text("subscriptionId") == Some(&subscription_id)) {
        Some(result) if result.flag("ok") => Ok(()),
        _ => Err(refusal(Text::PushUnreachable.get())),
    }
}

fn refusal(message: &str) -> Failure {
    Failure::Rejected { message: message.into(), details: json!(null) }
}
