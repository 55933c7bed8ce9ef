//! The only place that touches sockets, storage, the clipboard and the address bar.

pub mod address;
pub mod archive;
pub mod audio;
pub mod calendar;
pub mod cipher;
pub mod clipboard;
pub mod codemirror;
mod enclosed;
pub mod erase;
pub mod fetch;
pub mod files;
pub mod head_start;
pub mod install;
pub mod intl;
pub mod language;
pub mod locks;
pub mod media;
pub mod microphone;
pub mod module;
pub mod notify;
pub mod page;
pub mod pictures;
pub mod preferences;
pub mod random;
pub mod recognition;
mod recordings;
mod records;
pub mod relay;
pub mod sandbox;
mod schema;
pub mod selection;
pub mod socket;
pub mod space;
pub mod speech;
pub mod store;
pub mod synthesis;
pub mod worker;
pub mod zones;

pub fn now() -> ganglion_core::Millis {
    js_sys::Date::now() as u64
}
