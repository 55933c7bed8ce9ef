//! Keeps the stored app up to date, and moves this tab to a new release.

use super::{change, toasts};
use crate::platform::{address, page, worker};
use ganglion_core::text::Text;
use gloo::{timers::callback::Timeout, utils::document};
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;

/// Lets the screen and the connection go first, and makes one check of several occasions.
const DELAY_MS: u32 = 2000;

thread_local! {
    static PLANNED: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    /// A page that came straight from a plain file server has no mark, and is taken for the first build seen.
    static OWN_BUILD: RefCell<Option<String>> = RefCell::new(page::build().or_else(worker::stored_build));
}

pub(super) fn start() {
    page::listen(&document(), "visibilitychange", || {
        if page::is_visible() {
            check_soon();
        }
    });
}

pub(super) fn check_soon() {
    PLANNED.set(Some(Timeout::new(DELAY_MS, || spawn_local(check()))));
}

async fn check() {
    let worker::Standing { kept, served } = worker::update().await.unwrap_or_default();
    let is_new = served.is_some_and(|served| !is_own(&served));
    change(|state| {
        state.starts_offline = Some(kept.is_some());
        state.outdated |= is_new;
    });
}

/// Reloads, unless that would bring back this release or a broken page.
pub async fn load_newest() {
    match worker::update().await {
        Some(worker::Standing { served: None, kept }) if kept.as_deref().is_none_or(is_own) => {
            toasts::show(Text::ReleaseNotFetched.get().into());
        }
        _ => address::reload(),
    }
}

fn is_own(build: &str) -> bool {
    OWN_BUILD.with_borrow_mut(|own| own.get_or_insert_with(|| build.into()) == build)
}
