//! The widgets seen last, kept on this device so that they show offline and after the gateway has dropped them.

use crate::{
    digest,
    ids::SessionKey,
    routine::Port,
    storage::{Keys, Transaction},
};

/// The keys of the documents, one a line, the oldest first.
const INDEX: &str = "widgets/index";
const MOST: usize = 48;
const LARGEST: usize = 300_000;

fn folder(session: &SessionKey) -> String {
    format!("widgets/{}/", digest::short(&[session.as_str().as_bytes()]))
}

fn key(session: &SessionKey, id: &str) -> String {
    folder(session) + &digest::short(&[id.as_bytes()])
}

async fn read(port: &Port, key: String) -> Option<String> {
    port.store(Transaction::reading(vec![Keys::only(key)])).await.ok()?.values.pop()?.pop()
}

pub(super) async fn find(port: &Port, session: &SessionKey, id: &str) -> Option<String> {
    read(port, key(session, id)).await
}

pub(super) async fn keep(port: Port, session: SessionKey, id: String, html: String) {
    let key = key(&session, &id);
    if html.len() > LARGEST || read(&port, key.clone()).await.as_ref() == Some(&html) {
        return;
    }
    loop {
        let index = read(&port, INDEX.into()).await;
        let mut keys: Vec<&str> = index.iter().flat_map(|index| index.lines()).filter(|other| *other != key).collect();
        keys.push(&key);
        let deletes = keys.drain(..keys.len().saturating_sub(MOST)).map(|old| Keys::only(old.into())).collect();
        let puts = vec![(INDEX.into(), keys.join("\n")), (key.clone(), html.clone())];
        let transaction = Transaction { guard: Some((INDEX.into(), index)), deletes, puts, reads: vec![] };
        // It fails to apply only if another widget was kept meanwhile.
        if port.store(transaction).await.is_ok_and(|rows| !rows.applied) {
            continue;
        }
        return;
    }
}

pub(super) async fn forget(port: Port, session: SessionKey) {
    _ = port.store(Transaction { deletes: vec![Keys::under(folder(&session))], ..Transaction::default() }).await;
}
