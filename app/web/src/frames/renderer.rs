//! The one hidden frame that draws every diagram, in turn. Its library is fetched and parsed once.

use super::theme::Theme;
use crate::platform::sandbox::{self, Heard, Link, Program, Sandbox};
use ganglion_core::{surfaces::Said, text::Text};
use gloo::{
    timers::callback::Timeout,
    utils::{body, document},
};
use serde_json::json;
use std::{
    cell::RefCell,
    collections::VecDeque,
    rc::{Rc, Weak},
};
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::Callback;

const LONGEST_SOURCE: usize = 50_000;
const PATIENCE_MS: u32 = 30_000;
const KEPT: usize = 32;

#[derive(PartialEq, Eq)]
pub struct Picture {
    pub svg: String,
    pub width: u64,
    pub height: u64,
}

#[derive(Clone, PartialEq)]
pub enum Fault {
    /// With Mermaid's words.
    Invalid(String),
    Lasting(Text),
    /// Another try may work.
    Passing(Text),
}

pub type Drawn = Result<Rc<Picture>, Fault>;
pub type Order = (Rc<str>, Rc<Theme>);

#[derive(Default)]
struct Renderer {
    /// The first is being drawn while there is a deadline.
    queue: VecDeque<(Order, Weak<Callback<Drawn>>)>,
    deadline: Option<Timeout>,
    stage: Stage,
    kept: VecDeque<(Order, Drawn)>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Closed,
    Fetching,
    Open {
        _sandbox: Sandbox,
        link: Option<Link>,
    },
}

thread_local! {
    static RENDERER: RefCell<Renderer> = RefCell::default();
    static HOLDER: Option<Element> = holder();
}

/// What is known without waiting.
pub fn known(order: &Order) -> Option<Drawn> {
    if order.0.chars().nth(LONGEST_SOURCE).is_some() {
        return Some(Err(Fault::Lasting(Text::DiagramTooLong)));
    }
    RENDERER
        .with_borrow(|renderer| renderer.kept.iter().find(|(kept, _)| kept == order).map(|(_, drawn)| drawn.clone()))
}

/// Dropping `then` withdraws the order.
pub fn draw(order: Order, then: &Rc<Callback<Drawn>>) {
    RENDERER.with_borrow_mut(|renderer| renderer.queue.push_back((order, Rc::downgrade(then))));
    advance();
}

fn advance() {
    RENDERER.with_borrow_mut(|renderer| {
        if renderer.deadline.is_some() {
            return;
        }
        renderer.queue.retain(|(_, then)| then.strong_count() > 0);
        match (&renderer.stage, renderer.queue.front()) {
            (Stage::Closed, Some(_)) => {
                renderer.stage = Stage::Fetching;
                spawn_local(async { open().await.unwrap_or_else(give_up) });
            }
            (Stage::Open { link: Some(link), .. }, Some(((source, theme), _))) => {
                link.send(&json!({ "source": source, "theme": theme.json() }));
                renderer.deadline = Some(Timeout::new(PATIENCE_MS, || {
                    RENDERER.with_borrow_mut(|renderer| renderer.stage = Stage::Closed);
                    finish(Err(Fault::Lasting(Text::DiagramTooSlow)));
                }));
            }
            _ => {}
        }
    });
}

async fn open() -> Result<(), Fault> {
    let address = sandbox::mermaid_address().ok_or(Fault::Lasting(Text::DiagramNotBuilt))?;
    // A file server may answer for a missing file with a page.
    let library = sandbox::download(&address).await.filter(|library| !library.starts_with("<", 0));
    let program = Program {
        policy: "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'".into(),
        style: "",
        library: Some(library.ok_or(Fault::Passing(Text::DiagramNotLoaded))?),
        script: include_str!("../../../../static/sandbox/diagram.js"),
        longest_message: 8_000_000,
    };
    let sandbox =
        HOLDER.with(|holder| Sandbox::open(holder.as_ref()?, Text::Diagram.get(), program, Rc::new(hear)).ok());
    let stage = Stage::Open { _sandbox: sandbox.ok_or(Fault::Passing(Text::FrameMissing))?, link: None };
    RENDERER.with_borrow_mut(|renderer| renderer.stage = stage);
    Ok(())
}

fn holder() -> Option<Element> {
    let holder = document().create_element("div").ok()?;
    holder.set_class_name("renderer");
    body().append_child(&holder).ok().map(|_| holder)
}

fn hear(heard: Heard) {
    match heard {
        Heard::Silence => give_up(Fault::Passing(Text::FrameMissing)),
        Heard::Ready(ready) => {
            RENDERER.with_borrow_mut(|renderer| {
                if let Stage::Open { link, .. } = &mut renderer.stage {
                    *link = Some(ready);
                }
            });
            advance();
        }
        Heard::Said(_, message) => finish(match Said::read(&message) {
            Some(Said::Diagram { svg, width, height }) => Ok(Picture { svg, width, height }.into()),
            Some(Said::Error(cause)) => Err(Fault::Invalid(cause)),
            Some(Said::Oversized) => Err(Fault::Lasting(Text::DiagramTooLarge)),
            _ => Err(Fault::Lasting(Text::DiagramInvalid)),
        }),
    }
}

fn finish(drawn: Drawn) {
    let then = RENDERER.with_borrow_mut(|renderer| {
        drop(renderer.deadline.take()?);
        let (order, then) = renderer.queue.pop_front()?;
        renderer.kept.truncate(KEPT - 1);
        renderer.kept.push_front((order, drawn.clone()));
        then.upgrade()
    });
    then.inspect(|then| then.emit(drawn));
    advance();
}

fn give_up(fault: Fault) {
    let queue = RENDERER.with_borrow_mut(|renderer| {
        renderer.stage = Stage::Closed;
        std::mem::take(&mut renderer.queue)
    });
    queue.iter().filter_map(|(_, then)| then.upgrade()).for_each(|then| then.emit(Err(fault.clone())));
}
