//! Erases what this console has stored in the browser.

use super::{preferences, schema};
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

pub async fn everything() {
    let own = databases().await.unwrap_or_default();
    preferences::erase();
    // All are asked for at once, since the first makes every tab that has it open reload, this one too.
    let deletions: Vec<_> = own.iter().filter_map(|name| idb::Factory::new().ok()?.delete(name).ok()).collect();
    for deletion in deletions {
        _ = deletion.await;
    }
}

pub async fn gateway(address: &str) {
    preferences::forget_gateway(address);
    if let Ok(deletion) = idb::Factory::new().and_then(|factory| factory.delete(&schema::name(address))) {
        _ = deletion.await;
    }
}

/// The addresses of the gateways that have data here.
pub async fn gateways() -> Vec<String> {
    let names = databases().await.unwrap_or_default();
    names.iter().filter_map(|name| name.strip_prefix(&preferences::scoped(""))).map(String::from).collect()
}

pub async fn holds_other_gateways() -> bool {
    databases().await.is_some_and(|own| own.len() > 1)
}

async fn databases() -> Option<Vec<String>> {
    let factory: JsValue = gloo::utils::window().indexed_db().ok()??.into();
    let list: Function = Reflect::get(&factory, &"databases".into()).ok()?.dyn_into().ok()?;
    let found: Array = JsFuture::from(Promise::from(list.call0(&factory).ok()?)).await.ok()?.unchecked_into();
    let names = found.iter().filter_map(|database| Reflect::get(&database, &"name".into()).ok()?.as_string());
    Some(names.filter(|name| name.starts_with(&preferences::scoped(""))).collect())
}
