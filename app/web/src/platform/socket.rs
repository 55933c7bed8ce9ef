//! A WebSocket that falls silent and closes when it is dropped.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{CloseEvent, MessageEvent, WebSocket};

pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 2],
}

impl Socket {
    /// `None` if the browser will not even try, as for `ws:` from an `https:` page.
    pub fn open(url: &str, on_text: impl Fn(String) + 'static, on_close: impl Fn(u16) + 'static) -> Option<Self> {
        let socket = WebSocket::new(url).ok()?;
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

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}
