//! A sandbox in the page, which has the theme and is as high as its content.

use super::{
    focus::FocusWatch,
    parts::{trouble, use_attempt},
    theme::use_theme,
};
use crate::{
    platform::sandbox::{Heard, Link, Program, Sandbox},
    ui,
};
use ganglion_core::{
    surfaces::{Document, Said},
    text::Text,
};
use serde_json::json;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use web_sys::HtmlElement;
use yew::prelude::*;

const HEIGHT_AT_FIRST: u64 = 64;

// So that a widget that is scrolled back to takes its old room at once.
thread_local!(static HEIGHTS: RefCell<BTreeMap<Rc<str>, u64>> = RefCell::default());

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: Rc<str>,
    pub title: Rc<str>,
    pub program: Rc<Program>,
    /// Called when the program has started, and again for each new `content`.
    pub onready: Callback<Link>,
    pub content: Document,
    pub onsaid: Callback<(Link, Said)>,
}

#[component]
pub fn Frame(props: &Props) -> Html {
    let (holder, theme) = (use_node_ref(), use_theme());
    let (link, silent) = (use_state_eq(|| None::<Link>), use_state_eq(|| false));
    let (attempt, retry) = use_attempt();
    // The frame outlives each drawing of this component, and must reach the callback of the latest.
    let latest = use_mut_ref(Callback::noop);
    latest.replace(props.onsaid.clone());

    use_effect_with((props.program.clone(), attempt), {
        let (holder, id, title) = (holder.clone(), props.id.clone(), props.title.clone());
        let (link, silent, latest) = (link.setter(), silent.setter(), latest.clone());
        move |(program, _)| {
            silent.set(false);
            let sandbox = holder.cast::<HtmlElement>().and_then(|holder| {
                let style = holder.style();
                let resize = move |height: u64| _ = style.set_property("height", &format!("{height}px"));
                resize(HEIGHTS.with_borrow(|heights| heights.get(&id).copied()).unwrap_or(HEIGHT_AT_FIRST));
                let started = Rc::new(RefCell::new(None::<Link>));
                let ask = {
                    let started = started.clone();
                    move || started.borrow().iter().for_each(|link| link.send(&json!({ "type": "focused" })))
                };
                let focus = FocusWatch::new(holder.clone(), Rc::new(ask));
                let hear = move |heard| match heard {
                    Heard::Silence => silent.set(true),
                    Heard::Ready(ready) => {
                        silent.set(false);
                        started.replace(Some(ready.clone()));
                        link.set(Some(ready));
                    }
                    Heard::Said(link, message) => match Said::read(&message) {
                        Some(Said::Height(height)) => {
                            HEIGHTS.with_borrow_mut(|heights| heights.insert(id.clone(), height));
                            resize(height);
                        }
                        Some(said) => {
                            if said == Said::TookFocus {
                                focus.take_back();
                            }
                            let onsaid = latest.borrow().clone();
                            onsaid.emit((link, said));
                        }
                        None => {}
                    },
                };
                Sandbox::open(&holder, &title, Program::clone(program), Rc::new(hear)).ok()
            });
            move || drop(sandbox)
        }
    });
    // In this order, so that the first paint has the theme.
    use_effect_with(((*link).clone(), theme), |(link, theme)| {
        link.iter().for_each(|link| link.send(&json!({ "type": "theme", "theme": theme.json() })));
    });
    let onready = props.onready.clone();
    use_effect_with(((*link).clone(), props.content.clone()), move |(link, _)| {
        link.iter().for_each(|link| onready.emit(link.clone()))
    });

    html! {
        <>
            <div ref={holder} hidden={*silent} />
            if *silent { { trouble(Text::FrameMissing.get(), ui::button(Text::TryAgain, "small", retry)) } }
        </>
    }
}
