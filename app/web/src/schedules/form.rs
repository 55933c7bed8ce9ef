//! What the controls of the editor share: the job being edited, and the way to change it.

use crate::ui;
use ganglion_core::{
    schedules::{Editing, Field},
    text::Text,
};
use std::{cell::RefCell, rc::Rc};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Clone)]
pub struct Form {
    pub editing: Rc<RefCell<Editing>>,
    pub onchange: Callback<()>,
    /// The one that kept the job from being saved.
    pub faulty: Option<Field>,
}

impl Form {
    pub fn on<T>(&self, change: impl Fn(&mut Editing, T) + 'static) -> Callback<T> {
        let form = self.clone();
        Callback::from(move |value| {
            change(&mut form.editing.borrow_mut(), value);
            form.onchange.emit(());
        })
    }

    pub fn on_text(&self, text: fn(&mut Editing) -> &mut String) -> Callback<InputEvent> {
        self.on(move |editing, event: InputEvent| {
            let area = event.target_dyn_into::<HtmlTextAreaElement>().map(|area| area.value());
            *text(editing) = area.unwrap_or_else(|| event.target_unchecked_into::<HtmlInputElement>().value());
        })
    }

    pub fn invalid(&self, field: Field) -> Option<&'static str> {
        (self.faulty == Some(field)).then_some("true")
    }

    pub fn select(
        &self,
        label: Text,
        options: Vec<(String, String)>,
        chosen: &str,
        set: fn(&mut Editing, Option<String>),
    ) -> Html {
        ui::field(label, ui::select(label, options, Some(chosen), false, self.on(set)))
    }
}
