//! The files of drafts and of unsent messages. A file's content is base64 under `content ID`; while it belongs to a
//! draft, its description is under `draft SESSION`, a line break and its id.

use super::{
    schema::FILES,
    store::{Result, Store, decode, encode, finish},
};
use ganglion_core::{
    ids::{FileId, SessionKey},
    outbox::{Attached, Change, Entry},
};
use idb::{KeyRange, ObjectStore, TransactionMode};
use wasm_bindgen::JsValue;

fn content_key(file: &FileId) -> JsValue {
    format!("content {file}").into()
}

/// A session's key has no line break, so no key is the start of another's.
fn draft_key(session: &SessionKey, file: &str) -> JsValue {
    format!("draft {session}\n{file}").into()
}

/// Within the outbox's own transaction: a message takes its files from the draft, and they go when it does.
pub(super) fn follow(files: &ObjectStore, change: &Change, stored: Option<&Entry>) -> Result<()> {
    let doomed: Vec<JsValue> = match (change, stored) {
        (Change::Add { entry, .. }, _) => {
            entry.files.iter().map(|file| draft_key(&entry.session, file.id.as_str())).collect()
        }
        (Change::Remove(_), Some(entry)) => entry.files.iter().map(|file| content_key(&file.id)).collect(),
        _ => vec![],
    };
    doomed.into_iter().try_for_each(|key| Ok(files.delete(key).map(drop)?))
}

impl Store {
    pub async fn draft_files(&self, session: &SessionKey) -> Result<Vec<Attached>> {
        let files = self.begin(&[FILES], TransactionMode::ReadOnly).await?.object_store(FILES)?;
        let range = KeyRange::bound(&draft_key(session, ""), &draft_key(session, "~"), None, None)?;
        Ok(files
            .get_all(Some(range.into()), None)?
            .await?
            .iter()
            .filter_map(|json| decode(&json.as_string()?))
            .collect())
    }

    pub async fn keep_file(&self, session: &SessionKey, file: &Attached, content: &JsValue) -> Result<()> {
        let transaction = self.begin(&[FILES], TransactionMode::ReadWrite).await?;
        let files = transaction.object_store(FILES)?;
        files.put(content, Some(&content_key(&file.id)))?;
        files.put(&encode(file).into(), Some(&draft_key(session, file.id.as_str())))?;
        finish(transaction).await.inspect(|()| self.announce(FILES))
    }

    /// Another tab may have sent the draft meanwhile, and then the content is its message's.
    pub async fn drop_draft_file(&self, session: &SessionKey, file: &FileId) -> Result<()> {
        let transaction = self.begin(&[FILES], TransactionMode::ReadWrite).await?;
        let files = transaction.object_store(FILES)?;
        if files.get(draft_key(session, file.as_str()))?.await?.is_some() {
            files.delete(draft_key(session, file.as_str()))?;
            files.delete(content_key(file))?;
        }
        finish(transaction).await.inspect(|()| self.announce(FILES))
    }

    pub async fn file_content(&self, file: &FileId) -> Result<Option<JsValue>> {
        let files = self.begin(&[FILES], TransactionMode::ReadOnly).await?.object_store(FILES)?;
        Ok(files.get(content_key(file))?.await?)
    }
}
