//! The console's views, and the shell that carries out the core's effects.

// A panic takes the whole app down, so nothing here may have one.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing, clippy::string_slice)]

mod activity;
mod agents;
mod approvals;
mod board;
mod cached;
mod catalog;
mod charts;
mod chat;
mod compose;
mod connect;
mod devices;
mod editor;
mod files;
mod find;
mod frame;
mod frames;
mod guides;
mod inspector;
mod knowledge;
mod language;
mod later;
mod markdown;
mod mcp;
mod memory;
mod native;
mod oversight;
mod persona;
mod platform;
mod reading;
mod schedules;
mod sessions;
mod settings;
mod shell;
mod skills;
mod submission;
mod sync_state;
mod teams;
mod toolbox;
mod tools;
mod ui;
mod usage;
mod verification;
mod voice;
mod workspace;

fn main() {
    platform::page::show_crash_page_on_panic();
    wasm_bindgen_futures::spawn_local(async {
        platform::language::adopt().await;
        platform::head_start::catch_up().await;
        shell::start();
        if let Some(root) = gloo::utils::document().get_element_by_id("app") {
            yew::Renderer::<frame::App>::with_root(root).render();
        }
    });
}
