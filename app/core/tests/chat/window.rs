//! The stretch of a timeline that is in the page.

use crate::{for_seeds, gateway::Gateway};
use ganglion_core::chat::{Timeline, Window};

#[test]
fn a_window_reaches_both_ends_in_overlapping_steps_of_bounded_size() {
    for_seeds(20, |rng| {
        let chat = Gateway::with_rows(rng.usize(1..400), rng).read_whole();
        let timeline = chat.timeline();
        let mut window = Window::default().settled(timeline, true);
        assert_eq!(window.range(timeline).end, timeline.len());
        let mut walk = |step: fn(&Window, &Timeline) -> Window| loop {
            let before = window.range(timeline);
            window = step(&window, timeline);
            let after = window.range(timeline);
            assert!(after.len() <= 100 && after.start < before.end && before.start < after.end);
            if after == before {
                break after;
            }
        };
        assert_eq!(walk(Window::earlier).start, 0);
        assert_eq!(walk(Window::later).end, timeline.len());
    });
}

#[test]
fn new_items_move_a_window_only_while_it_follows() {
    for_seeds(20, |rng| {
        let mut gateway = Gateway::with_rows(rng.usize(1..200), rng);
        let before = gateway.read_whole();
        let window = Window::default().earlier(before.timeline());
        gateway.grow(rng.usize(..200), rng);
        let after = gateway.read_whole();
        let range = |following| window.settled(after.timeline(), following).range(after.timeline());
        assert_eq!(range(false).start, window.range(before.timeline()).start);
        assert_eq!(range(true).end, after.timeline().len());
    });
}
