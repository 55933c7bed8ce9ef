//! The native runtime in this tab: starting it, running its errands, and setting it up.

mod handover;
mod provider_form;
mod providers;
mod start;
mod vault;

pub use providers::Providers;
pub use start::Start;
pub use vault::{Obstacle, VaultRow};

use crate::{
    platform::{cipher, fetch},
    shell::{self, State},
};
use ganglion_core::native::{
    Errands, Host, Parts,
    keyring::{CipherFault, Keyring},
};
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;

/// Runs when the later part has loaded, and again after each reconnect.
pub fn start() {
    thread_local!(static STARTED: Cell<bool> = const { Cell::new(false) });
    if shell::read(|state| state.site.gateway.is_none()) || STARTED.replace(true) {
        return;
    }
    shell::act(|console| {
        let (keyring, registry, toolbox) = (console.area(), console.area(), console.area());
        console.area::<Host>().start(Parts { bridge: console.bridge(), keyring, registry, toolbox });
    });
    let keyring = shell::read(keyring);
    run_errands(keyring.wire.clone(), fetch::carry_out);
    run_errands(keyring.cipher.clone(), async |order| {
        cipher::carry_out(&*shell::store().ok_or(CipherFault::Refused)?, order).await
    });
    handover::start();
}

pub fn keyring(state: &State) -> Keyring {
    state.console.area()
}

/// They begin in the order given.
fn run_errands<Order: 'static, Answer: 'static>(
    errands: Errands<Order, Answer>,
    carry_out: impl AsyncFn(Order) -> Answer + Copy + 'static,
) {
    shell::ask(errands.clone().orders(), move |orders| {
        for (order, errand) in orders {
            spawn_local(async move {
                let answer = carry_out(order).await;
                shell::act(|_| errand.finish(answer));
            });
        }
        run_errands(errands, carry_out);
    });
}
