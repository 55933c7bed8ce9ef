//! What a conversation shows. An item keeps its id from pending to streaming to stored.

mod layout;

pub(super) use layout::Layout;

use super::{Step, media::File};
use crate::{
    Millis,
    gateway::{Notice, widget::Widget},
    ids::{MessageId, RunId},
    outbox::{Entry, Hold},
};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub id: Rc<str>,
    pub at: Option<Millis>,
    pub body: Body,
    /// Those of a prompt or a reply, whose text may then be empty.
    pub files: Vec<File>,
    /// The stored row that it shows, or the first of them.
    pub row: Option<MessageId>,
    /// The row to ask for, if this is only the start of it.
    pub cut: Option<MessageId>,
}

impl Item {
    fn live(id: Rc<str>, body: Body) -> Self {
        Self { id, at: None, body, files: vec![], row: None, cut: None }
    }

    pub fn steps(&self) -> &[Rc<Step>] {
        if let Body::Steps(steps) = &self.body { steps } else { &[] }
    }

    pub fn shows(&self, row: &MessageId) -> bool {
        self.row.as_ref() == Some(row) || self.steps().iter().any(|step| step.rows.contains(row))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Body {
    Prompt {
        text: Rc<str>,
        outgoing: Option<(RunId, Delivery)>,
    },
    Reply {
        text: Rc<str>,
        streaming: bool,
    },
    Remark(Rc<str>),
    /// Tool calls and reasoning with no words between them.
    Steps(Vec<Rc<Step>>),
    Widget(Widget),
    Failure(Rc<str>),
    Notice(Notice),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delivery {
    Offline,
    /// Behind an earlier message.
    Queued,
    Sending,
    /// The gateway has it, and the agent has yet to read it.
    Accepted,
    Held(Hold),
}

/// In two parts, so that a streamed token costs nothing for the rows before it.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Timeline {
    stored: Rc<Vec<Rc<Item>>>,
    live: Vec<Rc<Item>>,
}

impl Timeline {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Rc<Item>> {
        self.stored.iter().chain(&self.live)
    }

    pub fn len(&self) -> usize {
        self.stored.len() + self.live.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The place of the first item that shows some of a row.
    pub fn place_of(&self, row: &MessageId) -> Option<usize> {
        self.iter().position(|item| item.shows(row))
    }

    /// Every file in it, oldest first, with those that tools gave.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.iter().flat_map(|item| {
            let calls = item.steps().iter().filter_map(|step| step.call());
            item.files.iter().chain(calls.flat_map(|tool| &tool.files))
        })
    }

    pub fn is_streaming(&self) -> bool {
        self.live.iter().any(|item| matches!(item.body, Body::Reply { streaming: true, .. }))
    }

    /// The failure that ended the conversation, if one did: the only one worth a retry.
    pub fn last_failure(&self) -> Option<&Rc<str>> {
        self.iter().next_back().filter(|item| matches!(item.body, Body::Failure(_))).map(|item| &item.id)
    }

    pub fn with_outgoing(mut self, entry: &Entry, delivery: Delivery) -> Self {
        let id = prompt_id(&entry.id);
        if !self.iter().rev().any(|item| item.id == id) {
            let body = Body::Prompt { text: entry.text.clone(), outgoing: Some((entry.id.clone(), delivery)) };
            self.live.push(Rc::new(Item { at: Some(entry.at), ..Item::live(id, body) }));
        }
        self
    }
}

fn prompt_id(key: &RunId) -> Rc<str> {
    format!("prompt:{key}").into()
}
