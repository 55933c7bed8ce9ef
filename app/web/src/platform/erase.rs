//! Erases all that this console has stored in the browser, for every gateway.

use super::preferences;
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

pub async fn everything() {
    let names = databases().await.unwrap_or_default();
    preferences::erase();
    let own = names.iter().filter(|name| name.starts_with(&preferences::scoped("")));
    // All are asked for at once, since the first makes every tab that has it open reload, this one too.
    let deletions: Vec<_> = own.filter_map(|name| idb::Factory::new().ok()?.delete(name).ok()).collect();
    for deletion in deletions {
        _ = deletion.await;
    }
}

async fn databases() -> Option<Vec<String>> {
    let factory: JsValue = gloo::utils::window().indexed_db().ok()??.into();
    let list: Function = Reflect::get(&factory, &"databases".into()).ok()?.dyn_into().ok()?;
    let found: Array = JsFuture::from(Promise::from(list.call0(&factory).ok()?)).await.ok()?.unchecked_into();
    Some(found.iter().filter_map(|database| Reflect::get(&database, &"name".into()).ok()?.as_string()).collect())
}
