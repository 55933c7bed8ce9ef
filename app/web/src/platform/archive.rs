//! What a search needs of the browser: the list of cached transcripts, and its tables of Unicode.

use super::{
    schema::TRANSCRIPTS,
    store::{Result, Store},
};
use ganglion_core::ids::SessionKey;
use idb::TransactionMode;
use js_sys::JsString;

impl Store {
    pub async fn cached_sessions(&self) -> Result<Vec<SessionKey>> {
        let store = self.begin(&[TRANSCRIPTS], TransactionMode::ReadOnly).await?.object_store(TRANSCRIPTS)?;
        let keys = store.get_all_keys(None, None)?.await?;
        Ok(keys.iter().filter_map(|key| Some(key.as_string()?.as_str().into())).collect())
    }
}

pub fn decompose(c: char) -> String {
    JsString::from(c).normalize("NFKD").into()
}
