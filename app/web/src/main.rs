//! The console's views, and the shell that carries out the core's effects.

// A panic takes the whole app down, so nothing here may have one.
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing, clippy::string_slice)]

mod approvals;
mod board;
mod charts;
mod chat;
mod compose;
mod connect;
mod find;
mod frame;
mod frames;
mod inspector;
mod later;
mod markdown;
mod platform;
mod sessions;
mod settings;
mod shell;
mod tools;
mod ui;

fn main() {
    platform::page::show_crash_page_on_panic();
    shell::start();
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<frame::App>::with_root(root).render();
    }
}
