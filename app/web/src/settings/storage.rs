//! What this device stores, and clearing the part that the gateway can give again.

use super::row;
use crate::{
    platform::{
        space::{self, Estimate, Used},
        store::Fault,
    },
    shell::{self, toasts},
    tools, ui,
};
use ganglion_core::text::Text;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

type Measured = Option<(Result<Used, Fault>, Option<Estimate>)>;

#[component]
pub fn Rows() -> Html {
    let measured = use_state_eq(Measured::default);
    let found = measured.setter();
    use_effect_with((), move |()| spawn_local(measure(found)));
    let found = measured.setter();
    let clear = ui::button(Text::StorageClear, "", ui::on(move || spawn_local(clear(found.clone()))));
    let (used, estimate) = match *measured {
        None => (None, None),
        Some((Ok(used), estimate)) => (Some(used), estimate),
        Some((Err(_), _)) => return html! { <p class="setting">{ Text::StorageUnreadable.get() }</p> },
    };
    let amount =
        |bytes: Option<u64>| html! { <span class="amount">{ bytes.map(tools::size).unwrap_or_default() }</span> };
    html! {
        <>
            { row(Text::StorageCaches, Text::StorageCachesHint.get(), html! { <>{ clear }{ amount(used.map(|used| used.caches)) }</> }) }
            { row(Text::StorageUnsent, Text::StorageUnsentHint.get(), amount(used.map(|used| used.unsent))) }
            { row(Text::StorageRecords, Text::StorageRecordsHint.get(), amount(used.map(|used| used.records))) }
            if let Some(Estimate { usage, quota }) = estimate {
                { row(Text::StorageWhole, &Text::StorageWholeHint.with(&[("quota", &tools::size(quota))]), amount(Some(usage))) }
            }
        </>
    }
}

async fn measure(found: UseStateSetter<Measured>) {
    let Some(store) = shell::store() else { return };
    found.set(Some((store.used().await, space::estimate().await)));
}

async fn clear(found: UseStateSetter<Measured>) {
    let Some(store) = shell::store() else { return };
    let outcome = if store.evict_caches().await.is_ok() { Text::StorageCleared } else { Text::StorageUnreadable };
    toasts::show(outcome.get().into());
    measure(found).await;
}
