//! Frames with no origin, and messages to and from them. static/sandbox/sandbox.html is the other side.

use super::language;
use ganglion_core::digest;
use gloo::{
    events::EventListener,
    timers::callback::Timeout,
    utils::{document, window},
};
use js_sys::{Array, JsString, Object, Reflect};
use serde_json::Value;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlIFrameElement, MessageChannel, MessageEvent, MessagePort, Response};

const PAGE: &[u8] = include_bytes!("../../../../static/sandbox/sandbox.html");
/// An error page loads like any other, and is known only by its silence.
const SILENCE_MS: u32 = 4000;

/// What a frame runs.
#[derive(Clone, PartialEq)]
pub struct Program {
    pub policy: String,
    pub style: &'static str,
    /// It is large, so it stays out of the module's memory, which never shrinks.
    pub library: Option<JsString>,
    pub script: &'static str,
    /// A longer message from the frame is dropped unread.
    pub longest_message: u32,
}

pub enum Heard {
    /// The program has started. It starts again if the frame is moved in the page.
    Ready(Link),
    Said(Link, String),
    Silence,
}

/// A channel that only one frame has the other end of.
#[derive(Clone, PartialEq)]
pub struct Link(MessagePort);

impl Link {
    pub fn send(&self, message: &Value) {
        _ = self.0.post_message(&message.to_string().into());
    }
}

#[derive(Default)]
struct Contact {
    channel: Option<(Link, EventListener)>,
    silence: Option<Timeout>,
}

/// Dropping it removes the frame.
pub struct Sandbox {
    frame: HtmlIFrameElement,
    _listeners: [EventListener; 2],
}

impl Sandbox {
    pub fn open(parent: &Element, title: &str, program: Program, hear: Rc<dyn Fn(Heard)>) -> Result<Self, JsValue> {
        let frame: HtmlIFrameElement = document().create_element("iframe")?.unchecked_into();
        frame.set_attribute("sandbox", "allow-scripts")?;
        frame.set_title(title);
        frame.set_src(&format!("sandbox.html?{}", digest::short(&[PAGE])));

        let contact = Rc::new(RefCell::new(Contact::default()));
        let loaded = EventListener::new(&frame, "load", {
            let (contact, hear) = (contact.clone(), hear.clone());
            move |_| {
                let (mut contact, hear) = (contact.borrow_mut(), hear.clone());
                contact.silence =
                    contact.channel.is_none().then(|| Timeout::new(SILENCE_MS, move || hear(Heard::Silence)));
            }
        });
        let greeted = EventListener::new(&window(), "message", {
            let frame = frame.clone();
            move |event| {
                let source = event.unchecked_ref::<MessageEvent>().source();
                let Some(inside) = frame.content_window().filter(|inside| source.as_ref() == Some(inside)) else {
                    return;
                };
                if let Ok((link, listener)) = start(&inside, &program, hear.clone()) {
                    contact.replace(Contact { channel: Some((link.clone(), listener)), silence: None });
                    hear(Heard::Ready(link));
                }
            }
        });
        parent.append_child(&frame)?;
        Ok(Self { frame, _listeners: [loaded, greeted] })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.frame.remove();
    }
}

fn start(
    inside: &web_sys::Window,
    program: &Program,
    hear: Rc<dyn Fn(Heard)>,
) -> Result<(Link, EventListener), JsValue> {
    let scripts: Array = program.library.iter().cloned().chain([program.script.into()]).collect();
    let order = Object::new();
    Reflect::set(&order, &"policy".into(), &program.policy.as_str().into())?;
    Reflect::set(&order, &"style".into(), &program.style.into())?;
    Reflect::set(&order, &"language".into(), &language::shown().into())?;
    Reflect::set(&order, &"locale".into(), &language::locale().into())?;
    Reflect::set(&order, &"scripts".into(), &scripts)?;
    let channel = MessageChannel::new()?;
    // A frame with no origin can be addressed in no other way.
    inside.post_message_with_transfer(&order, "*", &Array::of1(&channel.port2()))?;

    let (link, longest) = (Link(channel.port1()), program.longest_message);
    let listener = EventListener::new(&channel.port1(), "message", {
        let link = link.clone();
        move |event| {
            let message = event.unchecked_ref::<MessageEvent>().data().dyn_into::<JsString>();
            if let Some(message) = message.ok().filter(|message| message.length() <= longest) {
                hear(Heard::Said(link.clone(), message.into()));
            }
        }
    });
    link.0.start();
    Ok((link, listener))
}

/// The app fetches for its frames, which have no cookies and no service worker.
pub async fn download(address: &str) -> Option<JsString> {
    let response: Response = JsFuture::from(window().fetch_with_str(address)).await.ok()?.unchecked_into();
    let text = response.text().ok().filter(|_| response.ok())?;
    JsFuture::from(text).await.ok()?.dyn_into().ok()
}

/// The address of the diagram library, if the build could fetch it.
pub fn mermaid_address() -> Option<String> {
    document().query_selector("meta[name=ganglion-mermaid]").ok()??.get_attribute("content")
}

pub fn open_tab(address: &str) {
    _ = window().open_with_url_and_target_and_features(address, "_blank", "noopener,noreferrer");
}
