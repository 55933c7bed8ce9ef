//! One gateway's data in IndexedDB.

use super::schema::{self, DRAFTS, FILES, LISTS, OUTBOX, RECORDS, TRANSCRIPTS};
use super::{enclosed, head_start};
use futures_util::future::{FutureExt, LocalBoxFuture, Shared};
use ganglion_core::{
    chat::Transcript,
    ids::SessionKey,
    outbox::{Change, Entry},
    sessions::Snapshot,
};
use gloo::events::EventListener;
use idb::{Database, ObjectStore, Transaction, TransactionMode};
use serde::{Serialize, de::DeserializeOwned};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{BroadcastChannel, Event, IdbVersionChangeEvent, MessageEvent};

const ROSTER: &str = "roster";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Full,
    Unavailable,
}

impl From<idb::Error> for Fault {
    fn from(error: idb::Error) -> Self {
        match error {
            idb::Error::DomException(error) if error.name() == "QuotaExceededError" => Self::Full,
            _ => Self::Unavailable,
        }
    }
}

pub(super) type Result<T> = std::result::Result<T, Fault>;

/// What another tab has written.
#[derive(Clone, Copy)]
pub enum Changed {
    /// The outbox, or a draft's files.
    Outbox,
    Records,
}

pub struct Store {
    name: String,
    database: Shared<LocalBoxFuture<'static, Result<Rc<Database>>>>,
    /// Tells other tabs which object store has changed.
    channel: Option<(BroadcastChannel, EventListener)>,
}

impl Store {
    /// `outdated` is called when a newer release, in another tab, needs the database for a migration, and
    /// `lost` when the browser closes it, as it does to clear the site's data.
    pub fn open(
        gateway: &str,
        changed: impl Fn(Changed) + 'static,
        outdated: impl FnOnce() + 'static,
        lost: impl FnOnce() + 'static,
    ) -> Self {
        let name = schema::name(gateway);
        let channel = BroadcastChannel::new(&name).ok().map(|channel| {
            let listener = EventListener::new(&channel, "message", move |event| {
                let store = event.unchecked_ref::<MessageEvent>().data();
                changed(if store == RECORDS { Changed::Records } else { Changed::Outbox });
            });
            (channel, listener)
        });
        let opened = name.clone();
        let opening = async move {
            let mut database = schema::open(&opened).await?;
            database.on_version_change(|event| {
                _ = event.target().map(|target| Database::try_from(target).map(|database| database.close()));
                // With no new version it is being erased, and this page must not go on showing it.
                if event.unchecked_ref::<IdbVersionChangeEvent>().new_version().is_none() {
                    super::address::reload()
                } else {
                    outdated()
                }
            });
            database.on_close(|_| lost());
            Ok(Rc::new(database))
        };
        Self { name, database: opening.boxed_local().shared(), channel }
    }

    /// Asks the browser not to clear the data when it is short of room.
    pub fn persist() {
        let window = gloo::utils::window();
        if window.is_secure_context() {
            _ = window.navigator().storage().persist();
        }
    }

    pub async fn roster(&self) -> Result<Option<Snapshot>> {
        Ok(self.get(LISTS, ROSTER).await?.as_deref().and_then(decode))
    }

    pub async fn save_roster(&self, snapshot: &Snapshot) -> Result<()> {
        self.put(LISTS, ROSTER, encode(snapshot).as_deref()).await
    }

    pub async fn transcript(&self, session: &SessionKey) -> Result<Option<Transcript>> {
        Ok(self.get(TRANSCRIPTS, session.as_str()).await?.as_deref().and_then(decode))
    }

    pub async fn save_transcript(&self, session: &SessionKey, transcript: Option<&Transcript>) -> Result<()> {
        self.put(TRANSCRIPTS, session.as_str(), transcript.and_then(encode).as_deref()).await
    }

    pub async fn draft(&self, session: &SessionKey) -> Result<Option<String>> {
        self.get(DRAFTS, session.as_str()).await
    }

    pub async fn save_draft(&self, session: &SessionKey, text: &str) -> Result<()> {
        self.put(DRAFTS, session.as_str(), Some(text).filter(|text| !text.is_empty())).await
    }

    pub async fn count_drafts(&self) -> Result<u32> {
        Ok(self.begin(&[DRAFTS], TransactionMode::ReadOnly).await?.object_store(DRAFTS)?.count(None)?.await?)
    }

    pub async fn outbox(&self) -> Result<Vec<Entry>> {
        entries(&self.begin(&[OUTBOX], TransactionMode::ReadOnly).await?.object_store(OUTBOX)?).await
    }

    /// Whether the change applied, and the whole outbox after it. The check and the write are one
    /// transaction, which is what keeps two tabs from both claiming a message.
    pub async fn change_outbox(&self, change: &Change) -> Result<(bool, Vec<Entry>)> {
        let transaction = self.begin(&[OUTBOX, DRAFTS, FILES], TransactionMode::ReadWrite).await?;
        let outbox = transaction.object_store(OUTBOX)?;
        let id = JsValue::from(change.id().as_str());
        let stored = match change {
            Change::Replace { .. } | Change::Remove(_) => {
                outbox.get(id.clone())?.await?.and_then(|json| decode(&json.as_string()?))
            }
            Change::Add { .. } => None,
        };
        let applies = change.applies_to(stored.as_ref());
        if applies {
            outbox.delete(id)?;
            if let Some(entry) = change.written() {
                outbox.put(&encode(entry).into(), Some(&entry.id.as_str().into()))?;
            }
        }
        if let Change::Add { entry, from_draft: true } = change {
            transaction.object_store(DRAFTS)?.delete(JsValue::from(entry.session.as_str()))?;
        }
        enclosed::follow(&transaction.object_store(FILES)?, change, stored.as_ref())?;
        let reading = outbox.get_all(None, None)?.into_future();
        finish(transaction).await?;
        if applies {
            self.announce(OUTBOX);
        }
        Ok((applies, decode_all(reading.await?)))
    }

    /// Makes room by dropping what the gateway can give again.
    pub async fn evict_caches(&self) -> Result<()> {
        let transaction = self.begin(&[TRANSCRIPTS, RECORDS], TransactionMode::ReadWrite).await?;
        transaction.object_store(TRANSCRIPTS)?.clear()?;
        transaction.object_store(RECORDS)?.delete(super::records::range(&ganglion_core::cache::keys())?)?;
        finish(transaction).await
    }

    pub async fn is_available(&self) -> bool {
        self.database.clone().await.is_ok()
    }

    pub(super) fn announce(&self, store: &str) {
        _ = self.channel.as_ref().map(|(channel, _)| channel.post_message(&store.into()));
    }

    pub(super) async fn begin(&self, stores: &[&str], mode: TransactionMode) -> Result<Transaction> {
        Ok(self.database.clone().await?.transaction(stores, mode)?)
    }

    async fn get(&self, store: &str, key: &str) -> Result<Option<String>> {
        if let Some(value) = head_start::take(&format!("{} {store} {key}", self.name)) {
            return Ok(value.as_string());
        }
        let store = self.begin(&[store], TransactionMode::ReadOnly).await?.object_store(store)?;
        Ok(store.get(JsValue::from(key))?.await?.and_then(|value| value.as_string()))
    }

    async fn put(&self, store: &str, key: &str, value: Option<&str>) -> Result<()> {
        let transaction = self.begin(&[store], TransactionMode::ReadWrite).await?;
        let store = transaction.object_store(store)?;
        match value {
            Some(value) => drop(store.put(&value.into(), Some(&key.into()))?),
            None => drop(store.delete(JsValue::from(key))?),
        }
        finish(transaction).await
    }
}

/// Commits without waiting for the page's next turn, so that the write outlives a page that is closing.
pub(super) async fn finish(transaction: Transaction) -> Result<()> {
    let transaction = web_sys::IdbTransaction::from(transaction.commit()?);
    // The crate's own future ends at the first failed request, before the cause is known and with events still to come.
    let end = js_sys::Promise::new(&mut |end, _| {
        transaction.set_oncomplete(Some(&end));
        transaction.set_onabort(Some(&end));
    });
    match JsFuture::from(end).await {
        Ok(event) if event.unchecked_ref::<Event>().type_() == "complete" => Ok(()),
        _ => Err(transaction.error().map_or(Fault::Unavailable, |error| idb::Error::DomException(error).into())),
    }
}

async fn entries(outbox: &ObjectStore) -> Result<Vec<Entry>> {
    Ok(decode_all(outbox.get_all(None, None)?.await?))
}

fn decode_all(values: Vec<JsValue>) -> Vec<Entry> {
    values.iter().filter_map(|json| decode(&json.as_string()?)).collect()
}

pub(super) fn encode(value: &impl Serialize) -> Option<String> {
    serde_json::to_string(value).ok()
}

pub(super) fn decode<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}
