//! Chat and sessions, on generated input. A failure names its seed.

mod conversation;
mod gateway;
mod hidden;
mod listing;
mod media;
mod roster;
mod steps;
mod tree;
mod window;

use fastrand::Rng;

/// Runs a check on `usual` seeds, or on as many as `CHAT_SEEDS` says.
fn for_seeds(usual: u64, check: impl Fn(&mut Rng)) {
    struct Named(u64);
    impl Drop for Named {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {}", self.0);
            }
        }
    }
    for seed in 0..std::env::var("CHAT_SEEDS").map_or(usual, |count| count.parse().unwrap()) {
        let _named = Named(seed);
        check(&mut Rng::with_seed(seed));
    }
}
