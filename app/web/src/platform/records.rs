//! Runs the core's transactions on IndexedDB.

use super::{
    schema::RECORDS,
    store::{Result, Store, finish},
};
use ganglion_core::storage::{Keys, Rows, Transaction};
use idb::{KeyRange, Query, TransactionMode};
use wasm_bindgen::JsValue;

impl Store {
    pub async fn transact(&self, work: &Transaction) -> Result<Rows> {
        let mode = if work.writes() { TransactionMode::ReadWrite } else { TransactionMode::ReadOnly };
        let transaction = self.begin(&[RECORDS], mode).await?;
        let records = transaction.object_store(RECORDS)?;
        let applied = match &work.guard {
            Some((key, value)) => records.get(JsValue::from(key))?.await?.and_then(|held| held.as_string()) == *value,
            None => true,
        };
        if applied {
            for keys in &work.deletes {
                records.delete(range(keys)?)?;
            }
            for (key, value) in &work.puts {
                records.put(&value.into(), Some(&key.into()))?;
            }
        }
        let mut reading = Vec::new();
        for keys in &work.reads {
            reading.push(records.get_all(Some(range(keys)?), None)?.into_future());
        }
        finish(transaction).await?;
        if applied && work.writes() {
            self.announce(RECORDS);
        }
        let mut values = Vec::new();
        for read in reading {
            values.push(read.await?.iter().filter_map(JsValue::as_string).collect());
        }
        Ok(Rows { applied, values })
    }
}

pub(super) fn range(keys: &Keys) -> Result<Query> {
    Ok(KeyRange::bound(&keys.first.as_str().into(), &keys.last.as_str().into(), None, None)?.into())
}
