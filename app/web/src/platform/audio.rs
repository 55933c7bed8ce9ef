//! Plays samples through Web Audio. Between sounds the output is suspended, so that it costs nothing.

use futures_util::future::select;
use js_sys::Promise;
use std::{
    cell::{Cell, OnceCell},
    pin::pin,
    time::Duration,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::platform::time::sleep;

/// A browser that forbids sound never answers.
const PATIENCE: Duration = Duration::from_secs(1);

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type AudioContext;
    type AudioBuffer;
    type AudioBufferSourceNode;

    #[wasm_bindgen(constructor, catch)]
    fn new() -> Result<AudioContext, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn state(this: &AudioContext) -> String;
    #[wasm_bindgen(method, getter)]
    fn destination(this: &AudioContext) -> JsValue;
    #[wasm_bindgen(method)]
    fn resume(this: &AudioContext) -> Promise;
    #[wasm_bindgen(method)]
    fn suspend(this: &AudioContext) -> Promise;
    #[wasm_bindgen(method, js_name = createBuffer)]
    fn create_buffer(this: &AudioContext, channels: u32, length: usize, rate: u16) -> AudioBuffer;
    #[wasm_bindgen(method, js_name = createBufferSource)]
    fn create_buffer_source(this: &AudioContext) -> AudioBufferSourceNode;

    #[wasm_bindgen(method, js_name = copyToChannel)]
    fn copy_to_channel(this: &AudioBuffer, samples: &[f32], channel: u32);

    #[wasm_bindgen(method, setter)]
    fn set_buffer(this: &AudioBufferSourceNode, buffer: &AudioBuffer);
    #[wasm_bindgen(method)]
    fn connect(this: &AudioBufferSourceNode, to: &JsValue);
    #[wasm_bindgen(method)]
    fn start(this: &AudioBufferSourceNode);
}

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static OPEN: Cell<u32> = const { Cell::new(0) };
}

/// Keeps the output running for as long as it lives.
pub struct Speaker(AudioContext);

impl Speaker {
    /// `None` where the browser will not play, as before the first click in a page.
    pub async fn open() -> Option<Self> {
        let speaker = Self(CONTEXT.with(|context| context.get_or_init(|| AudioContext::new().ok()).clone())?);
        OPEN.set(OPEN.get() + 1);
        select(JsFuture::from(speaker.0.resume()), pin!(sleep(PATIENCE))).await;
        (speaker.0.state() == "running").then_some(speaker)
    }

    pub async fn play(self, samples: &[f32], per_second: u16) {
        let buffer = self.0.create_buffer(1, samples.len(), per_second);
        buffer.copy_to_channel(samples, 0);
        let source = self.0.create_buffer_source();
        source.set_buffer(&buffer);
        source.connect(&self.0.destination());
        source.start();
        sleep(Duration::from_millis(samples.len() as u64 * 1000 / u64::from(per_second))).await;
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        OPEN.set(OPEN.get() - 1);
        if OPEN.get() == 0 {
            let suspending = JsFuture::from(self.0.suspend());
            wasm_bindgen_futures::spawn_local(async { _ = suspending.await });
        }
    }
}
