//! The area, with a gateway and a store that are answered by hand.

use ganglion_core::{
    console::{Area, News},
    gateway::{Call, Failure, Push, Reply},
    ids::SessionKey,
    routine::{Effect, Event, Routines},
    storage::Memory,
    surfaces::{Widgets, a2ui::Node},
};
use serde_json::{Value, json};
use std::{borrow::Cow, cell::RefCell, rc::Rc};

pub struct Rig {
    pub routines: Routines,
    pub widgets: Widgets,
    pub memory: Memory,
    pub calls: Vec<Call>,
    /// The widgets that `board.get` lists, and the page that `canvas.document.view` gives.
    pub pinned: Value,
    pub page: Option<String>,
}

pub fn session() -> SessionKey {
    "agent:main:main".into()
}

impl Rig {
    pub fn new() -> Self {
        let mut routines = Routines::default();
        routines.hear(Event::Connected);
        let widgets = Widgets::new(routines.port());
        Self { routines, widgets, memory: Memory::default(), calls: vec![], pinned: json!([]), page: None }
    }

    pub fn push(&mut self, push: Push) {
        self.widgets.hear(&News::Push(Cow::Owned(push)));
        self.settle();
    }

    pub fn finish<T: 'static>(&mut self, work: impl Future<Output = T> + 'static) -> T {
        let result = Rc::new(RefCell::new(None));
        let slot = result.clone();
        self.routines.port().spawn(async move { drop(slot.replace(Some(work.await))) });
        self.settle();
        result.take().expect("the work ends")
    }

    pub fn settle(&mut self) {
        loop {
            let effects = self.routines.run();
            if effects.is_empty() {
                return;
            }
            for effect in effects {
                let event = match effect {
                    Effect::Call(ticket, call) => Event::Reply(ticket, self.answer(call)),
                    Effect::Store(ticket, transaction) => Event::Stored(ticket, Ok(self.memory.run(transaction))),
                    other => panic!("{other:?}"),
                };
                self.routines.hear(event);
            }
        }
    }

    fn answer(&mut self, call: Call) -> Reply {
        self.calls.push(call.clone());
        match (call.method, &self.page) {
            ("board.get", _) => Ok(json!({ "tabs": [{ "tabId": "main" }], "widgets": self.pinned })),
            ("canvas.document.view", Some(html)) => Ok(json!({ "html": html })),
            ("canvas.document.view", None) => Err(Failure::Busy { message: "unavailable".into(), after: None }),
            _ => Ok(json!({ "ok": true })),
        }
    }
}

/// Every element, in the order of the page, as its tag and attributes.
pub fn elements(nodes: &[Node]) -> Vec<(&'static str, &[(&'static str, String)])> {
    let mut found = Vec::new();
    for node in nodes {
        if let Node::Element { tag, attributes, children } = node {
            found.push((*tag, attributes.as_slice()));
            found.extend(elements(children));
        }
    }
    found
}

pub fn values_of(nodes: &[Node], attribute: &str) -> Vec<String> {
    let all = elements(nodes).into_iter().flat_map(|(_, attributes)| attributes);
    all.filter(|(name, _)| *name == attribute).map(|(_, value)| value.clone()).collect()
}

pub fn words(nodes: &[Node]) -> Vec<&str> {
    let all = nodes.iter().flat_map(|node| match node {
        Node::Text(text) => vec![text.as_str()],
        Node::Element { children, .. } => words(children),
    });
    all.filter(|text| !text.is_empty()).collect()
}
