//! Text that is meant for machines, arriving in pieces of any size.

use crate::for_seeds;
use fastrand::Rng;
use ganglion_core::{
    chat::{Body, Conversation, Event},
    gateway::RunChange,
};

const TAGS: [&str; 5] = ["", "[[reply_to_current]] ", "[[ reply_to: 42 ]]\n", "[[audio_as_voice]]", " "];

/// Every reply that shows while `text` streams, and then the one that stays.
fn shown(text: &str, rng: &mut Rng) -> (Vec<String>, Option<String>) {
    let mut chat = Conversation::new("agent:main:main".into());
    let mut show = |change| {
        chat.update(Event::Run("run".into(), change));
        let item = chat.timeline().iter().next()?;
        let Body::Reply { text, .. } = &item.body else { panic!("{item:?} is no reply") };
        Some(text.to_string())
    };
    let cuts = text.char_indices().map(|(at, _)| at).filter(|_| rng.bool());
    let streamed = cuts.filter_map(|at| show(RunChange::Text(text[..at].into()))).collect();
    (streamed, show(RunChange::Finished(Some(text.into()))))
}

fn tagged(words: &str, rng: &mut Rng) -> String {
    [rng.choice(TAGS).unwrap(), rng.choice(TAGS).unwrap(), words, rng.choice(TAGS).unwrap()].concat()
}

#[test]
fn a_silent_reply_never_shows_whatever_its_tags() {
    for_seeds(500, |rng| {
        let text = tagged(rng.choice(["NO_REPLY", "HEARTBEAT_OK"]).unwrap(), rng);
        assert_eq!(shown(&text, rng), (vec![], None), "{text:?}");
    });
}

#[test]
fn any_other_reply_shows_whole_and_never_a_piece_of_a_tag() {
    for_seeds(500, |rng| {
        let pieces = ["NO", "_REPLY!", "HEART", "é", "注意", "[x]", "[[wiki]]", "a b", "]"];
        let words: String = (0..rng.usize(1..5)).map(|_| rng.choice(pieces).unwrap()).collect();
        let text = tagged(&words, rng);
        let (streamed, kept) = shown(&text, rng);
        assert_eq!(kept.as_deref().map(str::trim), Some(words.as_str()), "{text:?}");
        assert!(streamed.iter().all(|piece| words.starts_with(piece.trim())), "{text:?} showed {streamed:?}");
    });
}
