//! Keeps unsaved texts and open tabs on the device. Tabs of the browser share the records, so a text's record is
//! changed only if it is still what this tab last saw.

use super::{desk::Desk, document::Document, draft::Draft, tabs::Remembered};
use crate::{
    Millis,
    storage::{Fault, Keys, Transaction},
};
use std::collections::{BTreeMap, BTreeSet};

const DRAFTS: &str = "editor/draft/";
const TABS: &str = "editor/tabs/";
/// How long a version that was set aside is kept. Unsaved text is kept for good.
const ASIDE_LIFE: Millis = 30 * 24 * 60 * 60 * 1000;

/// By id, each record as it was last read or written.
type Shelf = BTreeMap<String, (Draft, String)>;

pub(super) async fn keep(desk: Desk) {
    let mut shelf = Shelf::new();
    let failed = load(&desk, &mut shelf).await.is_err();
    desk.change(|state| (state.loaded, state.storage_failed) = (true, failed));
    let mut tried = 0;
    loop {
        desk.port.until(|| desk.revision() != tried || desk.state.borrow().changed_elsewhere).await;
        let changed_elsewhere = std::mem::take(&mut desk.state.borrow_mut().changed_elsewhere);
        let unread = changed_elsewhere && catch_up(&desk, &mut shelf).await.is_err();
        tried = desk.revision();
        let failed = store(&desk, &mut shelf).await.is_err() || unread;
        if failed != desk.storage_failed() {
            desk.change(|state| state.storage_failed = failed);
        }
        desk.state.borrow_mut().stored = tried;
    }
}

async fn load(desk: &Desk, shelf: &mut Shelf) -> Result<(), Fault> {
    catch_up(desk, shelf).await?;
    let is_expired = |draft: &Draft| draft.aside.is_some() && desk.port.now().saturating_sub(draft.at) > ASIDE_LIFE;
    for document in desk.state.borrow_mut().documents.values_mut() {
        document.others.retain(|other| !is_expired(other));
        document.adopt();
    }
    let remembered = read(desk, TABS).await?;
    let state = &mut *desk.state.borrow_mut();
    for Remembered { agent, paths, .. } in remembered.iter().filter_map(|json| Remembered::decode(json)) {
        let tabs = state.tabs.entry(agent).or_default();
        tabs.retain(|opened| !paths.contains(opened));
        tabs.splice(..0, paths);
    }
    Ok(())
}

async fn read(desk: &Desk, prefix: &str) -> Result<Vec<String>, Fault> {
    Ok(desk.port.store(Transaction::reading(vec![Keys::under(prefix.into())])).await?.values.concat())
}

/// Tells the documents of each record that is not as this tab left it.
async fn catch_up(desk: &Desk, shelf: &mut Shelf) -> Result<(), Fault> {
    let decode = |json: String| Draft::decode(&json).map(|draft| (draft.id.clone(), (draft, json)));
    let found: Shelf = read(desk, DRAFTS).await?.into_iter().filter_map(decode).collect();
    for (id, (before, _)) in shelf.iter() {
        if found.get(id).is_none_or(|(now, _)| now.file != before.file) {
            // The other tab has probably saved it.
            desk.work(&before.file, |document| document.shelved(id, None));
            desk.refresh(&before.file);
        }
    }
    for (id, (now, _)) in found.iter().filter(|(id, record)| shelf.get(*id) != Some(record)) {
        desk.work(&now.file, |document| document.shelved(id, Some(now.clone())));
    }
    *shelf = found;
    Ok(())
}

/// New records go first, so that a text is never without one.
async fn store(desk: &Desk, shelf: &mut Shelf) -> Result<(), Fault> {
    let drafts = |document: &Document| document.draft.iter().chain(&document.others).cloned().collect::<Vec<_>>();
    let wanted: Vec<Draft> = desk.state.borrow().documents.values().flat_map(drafts).collect();
    let ids: BTreeSet<&String> = wanted.iter().map(|draft| &draft.id).collect();
    let gone: Vec<_> = shelf.keys().filter(|id| !ids.contains(id)).map(|id| (id.clone(), None)).collect();
    for (id, draft) in wanted.into_iter().map(|draft| (draft.id.clone(), Some(draft))).chain(gone) {
        let known = shelf.get(&id);
        if known.map(|(known, _)| known) == draft.as_ref() {
            continue;
        }
        let (key, json) = (format!("{DRAFTS}{id}"), draft.as_ref().map(Draft::encode));
        let transaction = Transaction {
            guard: Some((key.clone(), known.map(|(_, json)| json.clone()))),
            deletes: vec![Keys::only(key.clone())],
            puts: json.iter().map(|json| (key.clone(), json.clone())).collect(),
            ..Transaction::default()
        };
        match (desk.port.store(transaction).await?.applied, draft.zip(json)) {
            (true, Some(record)) => drop(shelf.insert(id, record)),
            (true, None) => drop(shelf.remove(&id)),
            (false, _) => desk.state.borrow_mut().changed_elsewhere = true,
        }
    }
    store_tabs(desk).await
}

async fn store_tabs(desk: &Desk) -> Result<(), Fault> {
    let agents = std::mem::take(&mut desk.state.borrow_mut().unstored_tabs);
    for agent in agents {
        let paths = desk.state.borrow().tabs.get(&agent).cloned().unwrap_or_default();
        let puts = vec![(format!("{TABS}{agent}"), Remembered::encode(agent, paths))];
        desk.port.store(Transaction { puts, ..Transaction::default() }).await?;
    }
    Ok(())
}
