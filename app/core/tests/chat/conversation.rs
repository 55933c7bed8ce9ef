//! A conversation, with events, pages and timers in any order.

use crate::{for_seeds, gateway::Gateway};
use fastrand::Rng;
use ganglion_core::{
    chat::{Ask, Body, Conversation, Effect, Event, Step, Work},
    gateway::{Call, Failure, Message, RunChange},
};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    rc::Rc,
};

/// A tab, and all that is on its way between it and the gateway.
struct Tab {
    chat: Conversation,
    gateway: Gateway,
    events: VecDeque<Event>,
    calls: Vec<(Ask, Call)>,
    answers: Vec<(Ask, Value)>,
    timer: bool,
}

impl Tab {
    fn open(gateway: Gateway) -> Self {
        let chat = Conversation::new("agent:main:main".into());
        let mut tab = Self { chat, gateway, events: VecDeque::new(), calls: vec![], answers: vec![], timer: false };
        tab.tell(Event::Sync);
        tab
    }

    fn tell(&mut self, event: Event) {
        for effect in self.chat.update(event) {
            match effect {
                Effect::Call(ask, call) => self.calls.push((ask, call)),
                Effect::Timer(_) => self.timer = true,
                _ => {}
            }
        }
    }

    /// Moves one thing along. An answer may be overtaken by events and by other answers.
    fn carry(&mut self, rng: &mut Rng) {
        match rng.u8(..6) {
            0 if !self.calls.is_empty() => {
                let (ask, call) = self.calls.remove(rng.usize(..self.calls.len()));
                self.answers.push((ask, self.gateway.answer(&call)));
            }
            1 if !self.answers.is_empty() => {
                let (ask, page) = self.answers.remove(rng.usize(..self.answers.len()));
                // What the gateway sent before it wrote the page is ahead of the page on the socket.
                self.events.push_back(Event::Answer(ask, Ok(page)));
            }
            2 if std::mem::take(&mut self.timer) => self.tell(Event::Timer),
            _ => self.events.pop_front().into_iter().for_each(|event| self.tell(event)),
        }
    }

    fn act(&mut self, rng: &mut Rng) {
        match rng.u8(..40) {
            0 => self.tell(Event::LoadOlder),
            1 => self.tell(Event::Sync),
            2..12 => self.events.extend(self.gateway.step(rng)),
            _ => self.carry(rng),
        }
    }

    fn miss(&mut self, rows: usize, rng: &mut Rng) {
        let sent =
            self.events.drain(..).filter_map(|event| if let Event::Answer(ask, _) = event { Some(ask) } else { None });
        let asks =
            sent.chain(self.calls.drain(..).map(|(ask, _)| ask)).chain(self.answers.drain(..).map(|(ask, _)| ask));
        for ask in asks.collect::<Vec<_>>() {
            self.tell(Event::Answer(ask, Err(Failure::Disconnected)));
        }
        self.tell(Event::Disconnected);
        self.gateway.grow(rows, rng);
        self.tell(Event::Sync);
    }

    fn settle(&mut self, rng: &mut Rng) {
        while self.gateway.is_busy() {
            self.events.extend(self.gateway.step(rng));
        }
        while self.timer || self.events.len() + self.calls.len() + self.answers.len() > 0 {
            self.carry(rng);
        }
    }

    fn assert_ends_like_a_fresh_read(mut self, rng: &mut Rng) {
        self.settle(rng);
        for page in 0.. {
            if !self.chat.transcript().has_older() {
                break;
            }
            assert!(page < 100, "paging makes no progress");
            self.tell(Event::LoadOlder);
            self.settle(rng);
        }
        let whole = self.gateway.read_whole();
        let (shown, stored) = (names(&self.chat), names(&whole));
        let same = shown.iter().zip(&stored).take_while(|(shown, stored)| shown == stored).count();
        assert_eq!(shown[same..], stored[same..], "after {same} items");
        assert!(content(&self.chat) == content(&whole));
        assert_eq!(self.chat.stage(), None);
    }
}

/// What each item and each step is, by the unique word that it starts with, and its id.
fn shown(chat: &Conversation) -> Vec<(&str, &Rc<str>)> {
    let texts = chat.timeline().iter().flat_map(|item| match &item.body {
        Body::Prompt { text, .. } | Body::Reply { text, .. } => vec![(text, &item.id)],
        Body::Steps(steps) => Vec::from_iter(steps.iter().map(|step| match &step.work {
            Work::Thinking(text) => (text, &step.id),
            Work::Call(tool) => (&tool.call, &step.id),
        })),
        other => panic!("the gateway wrote no {other:?}"),
    });
    texts.map(|(text, id)| (text.split(' ').next().unwrap(), id)).collect()
}

fn names(chat: &Conversation) -> Vec<&str> {
    shown(chat).into_iter().map(|(name, _)| name).collect()
}

/// All but the ids, which depend on how the rows arrived.
fn content(chat: &Conversation) -> Vec<Body> {
    let nameless = |step: &Rc<Step>| Rc::new(Step { id: "".into(), ..Step::clone(step) });
    let bodies = chat.timeline().iter().map(|item| match &item.body {
        Body::Steps(steps) => Body::Steps(steps.iter().map(nameless).collect()),
        other => other.clone(),
    });
    bodies.collect()
}

#[test]
fn any_order_of_events_and_pages_ends_like_a_fresh_read() {
    for_seeds(15, |rng| {
        let mut tab = Tab::open(Gateway::with_rows(rng.usize(..300), rng));
        for _ in 0..200 {
            match rng.u8(..100) {
                0 => tab.miss(rng.usize(..400), rng),
                1 => tab.miss(0, rng),
                2 if !tab.gateway.is_busy() => {
                    tab.gateway.reset();
                    tab.events.push_back(Event::Rewritten);
                }
                _ => tab.act(rng),
            }
        }
        tab.assert_ends_like_a_fresh_read(rng);
    });
}

#[test]
fn a_cache_of_any_age_leaves_no_hole() {
    for_seeds(15, |rng| {
        let mut gateway = Gateway::with_rows(rng.usize(150..300), rng);
        let cached = gateway.read_whole().transcript().for_cache();
        if rng.u8(..4) == 0 {
            gateway.reset();
        }
        gateway.grow(rng.usize(..500), rng);
        let mut tab = Tab::open(gateway);
        tab.tell(Event::Cached(cached));
        tab.tell(Event::LoadOlder);
        tab.assert_ends_like_a_fresh_read(rng);
    });
}

#[test]
fn an_item_shows_once_and_keeps_its_id_from_streaming_to_stored() {
    for_seeds(15, |rng| {
        let mut tab = Tab::open(Gateway::with_rows(rng.usize(..100), rng));
        tab.settle(rng);
        let mut ids = BTreeMap::<String, Rc<str>>::new();
        let mut groups = BTreeMap::<Rc<str>, Rc<str>>::new();
        for _ in 0..200 {
            tab.act(rng);
            let (shown, timeline) = (shown(&tab.chat), tab.chat.timeline());
            let (names, own_ids): (BTreeSet<_>, BTreeSet<_>) = shown.iter().copied().unzip();
            assert_eq!(names.len(), shown.len(), "an item is doubled: {shown:?}");
            assert_eq!(own_ids.len(), shown.len(), "an id is shared");
            assert_eq!(BTreeSet::from_iter(timeline.iter().map(|item| &item.id)).len(), timeline.len());
            for (name, id) in shown {
                assert_eq!(ids.entry(name.into()).or_insert_with(|| id.clone()), id, "the id of {name}");
            }
            for item in timeline.iter() {
                for step in item.steps() {
                    let group = groups.entry(step.id.clone()).or_insert_with(|| item.id.clone());
                    assert_eq!(*group, item.id, "the group of {}", step.id);
                }
            }
        }
    });
}

#[test]
fn an_injected_message_shows_once_though_its_row_has_other_words() {
    let row = json!({ "role": "assistant", "content": "Here.", "__openclaw": { "id": "m1", "seq": 1 } });
    let stored = || Event::Stored(Message::read(&row).unwrap());
    let told = || Event::Run("inject-m1".into(), RunChange::Finished(Some("Here.\nMEDIA:/a.csv".into())));
    for events in [[stored(), told()], [told(), stored()]] {
        let mut chat = Conversation::new("agent:main:main".into());
        events.into_iter().for_each(|event| drop(chat.update(event)));
        assert_eq!(chat.timeline().len(), 1);
    }
}

#[test]
fn a_long_reply_does_not_shrink_when_its_cut_row_comes() {
    let streamed = "Many words. ".repeat(2000);
    let meta = json!({ "id": "m1", "seq": 1, "runId": "r1", "truncated": true });
    let row = json!({ "role": "assistant", "content": streamed[..8000], "__openclaw": meta });
    let as_event = Event::Stored(Message::read(&row).unwrap());
    let in_a_page = Event::Answer(Ask::Tail, Ok(json!({ "messages": [row] })));
    for arrival in [as_event, in_a_page] {
        let mut chat = Conversation::new("agent:main:main".into());
        chat.update(Event::Run("r1".into(), RunChange::Text(streamed.as_str().into())));
        let effects = chat.update(arrival);
        let [Body::Reply { text, .. }] = &content(&chat)[..] else { panic!("{:?}", names(&chat)) };
        assert_eq!(text.trim().len(), streamed.trim().len());
        assert!(effects.iter().any(|effect| matches!(effect, Effect::Call(Ask::Whole(_), _))));
    }
}
