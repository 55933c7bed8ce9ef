//! The stretch of a timeline that is in the page.

use crate::{for_seeds, gateway::Gateway};
use ganglion_core::chat::{Delivery, Timeline, Window};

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

#[test]
fn rows_that_arrive_above_an_unsent_message_are_shown() {
    let json = r#"{"id":"k","session":"s","text":"Hi","at":1,"anchor":{},"state":"queued","revision":0}"#;
    let with_unsent =
        |timeline: Timeline| timeline.with_outgoing(&serde_json::from_str(json).unwrap(), Delivery::Queued);
    let window = Window::default().settled(&with_unsent(Timeline::default()), true);
    let timeline = with_unsent(Gateway::with_rows(3, &mut fastrand::Rng::with_seed(1)).read_whole().timeline().clone());
    assert!(timeline.len() > 1);
    assert_eq!(window.settled(&timeline, true).range(&timeline), 0..timeline.len());
}
