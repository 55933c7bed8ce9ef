//! The only place that touches sockets, storage, the clipboard and the address bar.

pub mod address;
pub mod archive;
pub mod audio;
pub mod calendar;
pub mod clipboard;
pub mod codemirror;
mod enclosed;
pub mod erase;
pub mod files;
pub mod install;
pub mod intl;
pub mod language;
pub mod media;
pub mod module;
pub mod notify;
pub mod page;
pub mod pictures;
pub mod preferences;
pub mod random;
mod records;
pub mod relay;
pub mod sandbox;
mod schema;
pub mod selection;
pub mod socket;
pub mod space;
pub mod store;
pub mod worker;
pub mod zones;

pub fn now() -> ganglion_core::Millis {
    js_sys::Date::now() as u64
}
