use ganglion_core::{
    routine::{Effect, Event, Routines},
    settings::sounds::{Sound, claim},
    storage::Memory,
};
use std::{cell::RefCell, rc::Rc};

#[test]
fn a_sound_is_audible_never_clips_and_begins_and_ends_in_silence() {
    for sound in Sound::ALL {
        let samples = sound.samples();
        let peak = samples.iter().fold(0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.1..0.5).contains(&peak), "{sound:?} peaks at {peak}");
        assert_eq!((samples[0], samples[samples.len() - 1]), (0.0, 0.0));
    }
}

#[test]
fn each_event_is_claimed_by_one_tab_however_they_interleave() {
    const EVENTS: [&str; 3] = ["a", "b", "c"];
    for seed in 0..200 {
        let (mut rng, mut store, won) =
            (fastrand::Rng::with_seed(seed), Memory::default(), Rc::new(RefCell::new(vec![])));
        let mut tabs: [Routines; 3] = Default::default();
        for (tab, event) in tabs.iter().flat_map(|tab| EVENTS.map(|event| (tab, event))) {
            let (claiming, won) = (claim(tab.port(), event.into()), won.clone());
            tab.port().spawn(async move {
                if claiming.await {
                    won.borrow_mut().push(event);
                }
            });
        }
        let mut waiting = vec![];
        loop {
            for (place, tab) in tabs.iter_mut().enumerate() {
                waiting.extend(tab.run().into_iter().map(|effect| (place, effect)));
            }
            rng.shuffle(&mut waiting);
            let Some((place, Effect::Store(ticket, transaction))) = waiting.pop() else { break };
            tabs[place].hear(Event::Stored(ticket, Ok(store.run(transaction))));
        }
        won.borrow_mut().sort_unstable();
        assert_eq!(*won.borrow(), EVENTS, "seed {seed}");
    }
}
