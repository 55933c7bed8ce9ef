//! A WebSocket that falls silent and closes when it is dropped.

use super::{head_start, worker::field};
use gloo::events::EventListener;
use js_sys::Array;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{CloseEvent, MessageEvent, WebSocket};

pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 2],
}

impl Socket {
    /// `None` if the browser will not even try, as for `ws:` from an `https:` page.
    pub fn open(url: &str, on_text: impl Fn(String) + 'static, on_close: impl Fn(u16) + 'static) -> Option<Self> {
        let on_text = Rc::new(on_text);
        let socket = adopt(url, &on_text).or_else(|| WebSocket::new(url).ok())?;
        let message = EventListener::new(&socket, "message", move |event| {
            if let Some(text) = event.unchecked_ref::<MessageEvent>().data().as_string() {
                on_text(text);
            }
        });
        let close =
            EventListener::new(&socket, "close", move |event| on_close(event.unchecked_ref::<CloseEvent>().code()));
        Some(Self { socket, _listeners: [message, close] })
    }

    /// A frame that cannot be sent shows up as a close, or as silence.
    pub fn send(&self, text: &str) {
        _ = self.socket.send_with_str(text);
    }
}

/// The socket that was opened while the app loaded, unless it has closed since. What it has heard is told first.
fn adopt(url: &str, on_text: &Rc<impl Fn(String) + 'static>) -> Option<WebSocket> {
    let early = head_start::take(url)?;
    let socket: WebSocket = field(&early, "socket")?.unchecked_into();
    let heard: Array = field(&early, "heard")?.unchecked_into();
    if socket.ready_state() > WebSocket::OPEN {
        return None;
    }
    socket.set_onmessage(None);
    // Weak, so that a socket which is dropped at once stays silent.
    let on_text = Rc::downgrade(on_text);
    spawn_local(async move {
        for text in heard.iter().filter_map(|frame| frame.as_string()) {
            let Some(on_text) = on_text.upgrade() else { return };
            on_text(text);
        }
    });
    Some(socket)
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}
