//! How much is stored on this device.

use super::{
    records::range,
    schema::{DRAFTS, FILES, OUTBOX, RECORDS, TRANSCRIPTS},
    store::{Result, Store},
    worker::field,
};
use ganglion_core::cache;
use idb::{Query, TransactionMode};
use js_sys::Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, StorageManager};

/// One gateway's data, in bytes before the browser compresses it.
#[derive(Clone, Copy, PartialEq)]
pub struct Used {
    pub caches: u64,
    pub unsent: u64,
    pub records: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Estimate {
    pub usage: u64,
    pub quota: u64,
}

/// For the whole site. Browsers give none on plain HTTP.
pub async fn estimate() -> Option<Estimate> {
    let storage: StorageManager = field(&gloo::utils::window().navigator(), "storage")?.unchecked_into();
    let estimate = JsFuture::from(storage.estimate().ok()?).await.ok()?;
    let bytes = |name| Some(field(&estimate, name)?.as_f64()? as u64);
    Some(Estimate { usage: bytes("usage")?, quota: bytes("quota")? })
}

impl Store {
    pub async fn used(&self) -> Result<Used> {
        let copies = self.size(RECORDS, Some(range(&cache::keys())?)).await?;
        Ok(Used {
            caches: copies + self.size(TRANSCRIPTS, None).await?,
            unsent: self.size(DRAFTS, None).await? + self.size(OUTBOX, None).await? + self.size(FILES, None).await?,
            records: self.size(RECORDS, None).await?.saturating_sub(copies),
        })
    }

    /// A blob counts the bytes without a copy into the module's memory, which never shrinks.
    async fn size(&self, store: &str, keys: Option<Query>) -> Result<u64> {
        let store = self.begin(&[store], TransactionMode::ReadOnly).await?.object_store(store)?;
        let values: Array = store.get_all(keys, None)?.await?.into_iter().collect();
        Ok(Blob::new_with_str_sequence(&values).map_or(0, |blob| blob.size() as u64))
    }
}
