//! The line between the composer and its assistant, which loads later and does all that plain text does not need.

use ganglion_core::ids::SessionKey;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// From the composer.
pub enum Cue {
    Typed,
    /// The text or the caret has changed in another way, which calls for no completion.
    Moved,
    Key(KeyboardEvent),
    Send,
}

/// To the composer.
pub enum Order {
    /// Send this in place of the draft.
    Post(String),
    Clear,
    Object(String),
    /// The send came to nothing, or waits for the user.
    Resume,
}

#[derive(Clone)]
pub struct Line(Rc<Ends>);

pub struct Ends {
    pub session: SessionKey,
    pub area: NodeRef,
    pub composer: Callback<Order>,
    /// Answers whether it took the cue.
    assistant: RefCell<Option<Callback<Cue, bool>>>,
    /// From Send until the order that answers it. Meanwhile Send does nothing, so that it cannot double a message.
    pub sending: Cell<bool>,
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl std::ops::Deref for Line {
    type Target = Ends;

    fn deref(&self) -> &Ends {
        &self.0
    }
}

impl Line {
    pub fn new(session: SessionKey, composer: Callback<Order>) -> Self {
        Self(Rc::new(Ends {
            session,
            composer,
            area: NodeRef::default(),
            assistant: RefCell::default(),
            sending: Cell::new(false),
        }))
    }

    pub fn textarea(&self) -> Option<HtmlTextAreaElement> {
        self.area.cast()
    }

    pub fn tell(&self, cue: Cue) -> bool {
        let assistant = self.assistant.borrow().clone();
        assistant.is_some_and(|assistant| assistant.emit(cue))
    }

    pub fn answer_with(&self, assistant: Option<Callback<Cue, bool>>) {
        self.assistant.replace(assistant);
    }
}
