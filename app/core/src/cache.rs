//! Copies of what the gateway last said, which a panel shows at once and while offline.

use crate::{
    Millis,
    routine::Port,
    storage::{Keys, Transaction},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, de::DeserializeOwned};

const PREFIX: &str = "cache/";

/// All of them. They may be dropped at any time.
pub fn keys() -> Keys {
    Keys::under(PREFIX.into())
}

/// A copy and when it was made. One that another release wrote in another form counts as none.
pub async fn recall<T: DeserializeOwned>(port: &Port, name: &str) -> Option<(Millis, T)> {
    let rows = port.store(Transaction::reading(vec![Keys::only(key(name))])).await.ok()?;
    serde_json::from_str(rows.values.first()?.first()?).ok()
}

pub fn keep<T: Serialize>(port: &Port, name: &str, value: &T) {
    if let Ok(json) = serde_json::to_string(&(port.now(), value)) {
        write(port, Transaction { puts: vec![(key(name), json)], ..Transaction::default() });
    }
}

pub fn forget(port: &Port, name: &str) {
    write(port, Transaction { deletes: vec![Keys::only(key(name))], ..Transaction::default() });
}

/// A copy that cannot be stored is read from the gateway next time.
fn write(port: &Port, transaction: Transaction) {
    let own = port.clone();
    port.spawn(async move { drop(own.store(transaction).await) });
}

fn key(name: &str) -> String {
    format!("{PREFIX}{}", utf8_percent_encode(name, NON_ALPHANUMERIC))
}
