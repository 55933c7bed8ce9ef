//! Text that is typed and not saved. It is kept on this device until it is saved or given up.

use super::Edit;
use crate::{
    console::{Area, News},
    editor::disk::File,
    routine::Port,
    storage::{Keys, Transaction},
    text::Text,
};
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// The number is the version of the stored form.
const PREFIX: &str = "memory-draft/1/";

/// This is the form that is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// Random, so that two tabs that edit one section both keep their text.
    pub id: String,
    pub file: File,
    pub edit: Edit,
    /// A save has begun, and may have arrived without its reply.
    #[serde(default)]
    pub sent: bool,
}

#[derive(Clone)]
pub struct Drafts {
    port: Port,
    open: Rc<RefCell<Vec<Rc<Draft>>>>,
    /// The key and the value of the record that a draft was found in. Another tab may still be typing in it.
    inherited: Rc<RefCell<BTreeMap<String, (String, String)>>>,
}

impl Drafts {
    pub fn all(&self) -> Vec<Rc<Draft>> {
        self.open.borrow().clone()
    }

    pub fn get(&self, id: &str) -> Option<Rc<Draft>> {
        self.open.borrow().iter().find(|draft| draft.id == id).cloned()
    }

    /// Gives its id.
    pub fn begin(&self, file: File, edit: Edit) -> String {
        let id = self.port.fresh_id();
        self.put(Draft { id: id.clone(), file, edit, sent: false });
        id
    }

    pub fn put(&self, draft: Draft) {
        let json = serde_json::to_string(&draft).ok().filter(|_| !draft.edit.is_idle());
        self.store(&draft.id, json);
        let mut open = self.open.borrow_mut();
        match open.iter_mut().find(|old| old.id == draft.id) {
            Some(old) => *old = Rc::new(draft),
            None => open.push(Rc::new(draft)),
        }
    }

    pub fn end(&self, id: &str) {
        self.open.borrow_mut().retain(|draft| draft.id != id);
        self.store(id, None);
    }

    fn store(&self, id: &str, json: Option<String>) {
        let key = format!("{PREFIX}{id}");
        let transaction = match json {
            Some(json) => Transaction { puts: vec![(key, json)], ..Transaction::default() },
            None => Transaction { deletes: vec![Keys::only(key)], ..Transaction::default() },
        };
        let (port, inherited) = (self.port.clone(), self.inherited.borrow_mut().remove(id));
        self.port.spawn(async move {
            if port.store(transaction).await.is_err() {
                port.notice(Text::MemoryDraftNotKept.get().into());
            } else if let Some((key, value)) = inherited {
                let (deletes, guard) = (vec![Keys::only(key.clone())], Some((key, Some(value))));
                // A record that stays comes back as a draft, which loses nothing.
                _ = port.store(Transaction { guard, deletes, ..Transaction::default() }).await;
            }
        });
    }

    async fn recall(self) {
        let Ok(rows) = self.port.store(Transaction::reading(vec![Keys::under(PREFIX.into())])).await else { return };
        for row in rows.values.into_iter().flatten() {
            let Ok(draft) = serde_json::from_str::<Draft>(&row) else { continue };
            let id = self.port.fresh_id();
            self.inherited.borrow_mut().insert(id.clone(), (format!("{PREFIX}{}", draft.id), row));
            self.open.borrow_mut().push(Rc::new(Draft { id, ..draft }));
        }
    }
}

impl Area for Drafts {
    fn new(port: Port) -> Self {
        let drafts = Self { port: port.clone(), open: Rc::default(), inherited: Rc::default() };
        port.spawn(drafts.clone().recall());
        drafts
    }

    fn hear(&self, _: &News) {}
}
