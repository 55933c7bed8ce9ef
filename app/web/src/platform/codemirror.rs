//! CodeMirror, which is fetched on first use. `app/codemirror/editor.js` is the other side.

use gloo::{events::EventListener, utils::document};
use js_sys::{JSON, Promise, Reflect};
use serde_json::Value;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type Handle;

    #[wasm_bindgen(js_namespace = ganglionCodeMirror, catch)]
    fn open(parent: &Element, options: &JsValue, text: &str, onchange: &Typing) -> Result<Handle, JsValue>;

    #[wasm_bindgen(method)]
    fn show(this: &Handle, text: &str);

    #[wasm_bindgen(method)]
    fn find(this: &Handle);

    #[wasm_bindgen(method)]
    fn focus(this: &Handle);

    #[wasm_bindgen(method)]
    fn close(this: &Handle);
}

type Typing = Closure<dyn Fn(String)>;

thread_local!(static LOADING: RefCell<Option<Promise>> = RefCell::default());

pub fn is_loaded() -> bool {
    Reflect::has(&js_sys::global(), &"ganglionCodeMirror".into()).unwrap_or(false)
}

/// False if the build has none, or it could not be fetched. Then the next call tries again.
pub async fn load() -> bool {
    if let Some(loading) = LOADING.with_borrow(Clone::clone).or_else(fetch) {
        LOADING.set(Some(loading.clone()));
        _ = JsFuture::from(loading).await;
        LOADING.with_borrow_mut(|loading| loading.take_if(|_| !is_loaded()));
    }
    is_loaded()
}

fn fetch() -> Option<Promise> {
    let address = document().query_selector("meta[name=ganglion-codemirror]").ok()??.get_attribute("content")?;
    let script = document().create_element("script").ok()?;
    script.set_attribute("src", &address).ok()?;
    document().body()?.append_child(&script).ok()?;
    Some(Promise::new(&mut |done, _| {
        for event in ["load", "error"] {
            let done = done.clone();
            EventListener::once(&script, event, move |_| _ = done.call0(&JsValue::NULL)).forget();
        }
    }))
}

/// It leaves the page when it is dropped.
pub struct Editor {
    handle: Handle,
    _typing: Typing,
}

impl Editor {
    pub fn open(parent: &Element, options: &Value, text: &str, onchange: impl Fn(String) + 'static) -> Option<Self> {
        let typing = Typing::new(onchange);
        let handle = open(parent, &JSON::parse(&options.to_string()).ok()?, text, &typing).ok()?;
        Some(Self { handle, _typing: typing })
    }

    /// Replaces the text, which does not count as typing.
    pub fn show(&self, text: &str) {
        self.handle.show(text);
    }

    pub fn find(&self) {
        self.handle.find();
    }

    pub fn focus(&self) {
        self.handle.focus();
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.handle.close();
    }
}
