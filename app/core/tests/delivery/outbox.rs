//! What the outbox does with each answer that the gateway can give.

use crate::{tab::Store, wire};
use ganglion_core::{
    gateway::{Failure, Reply},
    outbox::{Anchor, Ask, Change, Effect, Event, Hold, Outbox, State},
};
use serde_json::{Value, json};

const SESSION: &str = "agent:main:a";

/// An outbox whose writes succeed at once, unless they are held back.
#[derive(Default)]
struct Desk {
    outbox: Outbox,
    store: Store,
    now: u64,
    asks: Vec<Ask>,
    held_writes: Option<Vec<Change>>,
}

impl Desk {
    fn sending(text: &str) -> Self {
        let mut desk = Self::default();
        desk.tell(Event::Connected);
        desk.write("k1", text);
        assert_eq!(desk.asks, [send("k1")]);
        desk
    }

    /// The socket dropped before the gateway had answered, and is back.
    fn in_doubt(text: &str) -> Self {
        let mut desk = Self::sending(text);
        desk.reconnect();
        assert_eq!(desk.asks, [look("k1", 0)]);
        desk
    }

    fn tell(&mut self, event: Event) {
        let anchor = |_: &_| Some(Anchor { session: Some("life-1".into()), row: Some("row-1".into()) });
        for effect in self.outbox.update(event, self.now, &anchor) {
            match (effect, &mut self.held_writes) {
                (Effect::Write(change), Some(held)) => held.push(change),
                (Effect::Write(change), None) => {
                    let written = self.store.apply(change);
                    self.tell(written);
                }
                (Effect::Call(ask, _), _) => self.asks.push(ask),
                _ => {}
            }
        }
    }

    fn write(&mut self, id: &str, text: &str) {
        self.tell(Event::Compose { id: id.into(), session: SESSION.into(), text: text.into(), from_draft: true });
    }

    fn reconnect(&mut self) {
        self.tell(Event::Disconnected);
        self.asks.clear();
        self.tell(Event::Connected);
    }

    fn answer(&mut self, reply: Reply) {
        let ask = self.asks.remove(0);
        self.tell(Event::Answer(ask, reply));
    }

    fn wait(&mut self, pause: u64) {
        self.now += pause;
        self.tell(Event::Timer);
    }

    fn states(&self) -> Vec<State> {
        self.outbox.entries(&SESSION.into()).map(|entry| entry.state.clone()).collect()
    }
}

fn send(id: &str) -> Ask {
    Ask::Send(id.into())
}

fn look(id: &str, offset: u64) -> Ask {
    Ask::Look { id: id.into(), offset }
}

fn page(rows: &[Value]) -> Value {
    json!({ "sessionId": "life-1", "messages": rows })
}

fn unchanged() -> Value {
    page(&[wire::reply_row(1, "Hello.")])
}

fn listing(state: &str) -> Value {
    let mut page = unchanged();
    page["pendingInputs"] = json!({ "items": [{ "runId": "k1", "state": state }] });
    page["inputReceipts"] = json!([{ "runId": "k1", "state": "pending" }]);
    page
}

#[test]
fn nothing_is_sent_before_it_is_stored() {
    let mut desk = Desk { held_writes: Some(vec![]), ..Desk::default() };
    desk.tell(Event::Connected);
    desk.write("k1", "Hi");
    assert_eq!(desk.asks, []);
}

#[test]
fn the_next_message_waits_for_the_row_of_the_one_before() {
    let mut desk = Desk::sending("yes");
    desk.write("k2", "yes");
    desk.answer(Ok(json!({ "status": "started" })));
    assert_eq!(desk.asks, []);
    desk.tell(Event::Delivered("k1".into()));
    assert_eq!(desk.asks, [send("k2")]);
}

#[test]
fn a_redacted_row_is_recognised_by_its_key() {
    let mut desk = Desk::in_doubt("sk-secret");
    desk.answer(Ok(page(&[wire::prompt_row(2, "k1", "***")])));
    assert_eq!((desk.store.entries(), desk.asks), (vec![], vec![]));
}

#[test]
fn absence_is_believed_only_back_at_the_anchor() {
    let mut desk = Desk::in_doubt("Hi");
    desk.answer(Ok(
        json!({ "sessionId": "life-1", "messages": [wire::reply_row(9, "")], "hasMore": true, "nextOffset": 50 }),
    ));
    assert_eq!(desk.asks, [look("k1", 50)]);
    desk.answer(Ok(unchanged()));
    assert_eq!(desk.asks, [send("k1")]);
}

#[test]
fn an_input_is_sent_again_only_if_a_restart_cut_it_off() {
    for (state, asks) in [("interrupted", vec![send("k1")]), ("queued", vec![]), ("cancelled", vec![])] {
        let mut desk = Desk::in_doubt("Hi");
        desk.answer(Ok(listing(state)));
        assert_eq!(desk.asks, asks, "{state}");
    }
}

#[test]
fn what_cannot_be_proven_absent_is_left_to_the_user() {
    let replaced = json!({ "sessionId": "life-2", "messages": [wire::reply_row(1, "")] });
    for (text, history) in [("Hi", page(&[])), ("Hi", replaced), ("/compact", unchanged()), ("! ls", unchanged())] {
        let mut desk = Desk::in_doubt(text);
        desk.answer(Ok(history));
        assert_eq!((desk.states(), desk.asks), (vec![State::Held(Hold::Unconfirmed)], vec![]), "{text}");
    }
}

#[test]
fn a_message_that_starts_with_a_path_is_no_command() {
    let mut desk = Desk::sending("/etc/hosts looks wrong");
    // This is how the gateway answers any message that comes during a run.
    desk.tell(Event::RunEnded("k1".into()));
    assert_eq!(desk.states(), [State::Attempted]);
}

#[test]
fn a_command_is_done_when_its_run_ends() {
    let mut desk = Desk::sending("/model test/thinker");
    desk.tell(Event::RunEnded("k1".into()));
    assert_eq!(desk.store.entries(), []);
}

#[test]
fn a_refused_message_holds_up_no_other_and_is_retried_under_a_new_key() {
    let mut desk = Desk::sending("Hi");
    desk.write("k2", "Next");
    desk.answer(Err(Failure::Rejected { message: "No.".into(), details: Value::Null }));
    assert_eq!(desk.states(), [State::Held(Hold::Refused("No.".into())), State::Attempted]);
    desk.tell(Event::Retry { id: "k1".into(), as_id: "k3".into() });
    desk.tell(Event::Delivered("k2".into()));
    assert_eq!(desk.asks, [send("k2"), send("k3")]);
}

#[test]
fn a_busy_gateway_is_given_the_time_it_asks_for() {
    let mut desk = Desk::sending("Hi");
    desk.answer(Err(Failure::Busy { message: String::new(), after: Some(4000) }));
    desk.wait(3999);
    assert_eq!(desk.asks, []);
    desk.wait(1);
    assert_eq!(desk.asks, [look("k1", 0)]);
}

#[test]
fn a_fault_that_lasts_is_shown_unless_the_gateway_says_when_it_ends() {
    for (after, state) in [(None, State::Held(Hold::Refused("Broken.".into()))), (Some(1000), State::Attempted)] {
        let mut desk = Desk::sending("Hi");
        for _ in 0..4 {
            desk.answer(Err(Failure::Busy { message: "Broken.".into(), after }));
            desk.wait(1500);
            desk.answer(Ok(unchanged()));
        }
        desk.answer(Err(Failure::Busy { message: "Broken.".into(), after }));
        assert_eq!(desk.states(), [state]);
    }
}

#[test]
fn a_tab_that_loses_the_claim_does_not_send() {
    let mut desk = Desk::default();
    desk.write("k1", "Hi");
    desk.held_writes = Some(vec![]);
    desk.tell(Event::Connected);
    let claim = desk.held_writes.take().unwrap().remove(0);
    // The other tab makes the same change first.
    desk.store.apply(claim.clone());
    let lost = desk.store.apply(claim);
    desk.tell(lost);
    assert_eq!((desk.states(), desk.asks), (vec![State::Attempted], vec![]));
}

#[test]
fn a_tab_that_froze_looks_again_before_it_sends() {
    let mut desk = Desk::in_doubt("Hi");
    desk.now += 600_000;
    desk.answer(Ok(unchanged()));
    desk.wait(5000);
    assert_eq!(desk.asks, [look("k1", 0)]);
}

#[test]
fn stop_holds_back_what_was_waiting() {
    let mut desk = Desk::sending("First");
    desk.write("k2", "Second");
    desk.answer(Ok(json!({})));
    desk.tell(Event::Stop(SESSION.into()));
    desk.wait(1500);
    desk.answer(Ok(listing("cancelled")));
    assert_eq!((desk.states(), desk.asks), (vec![State::Held(Hold::Stopped); 2], vec![]));
}

#[test]
fn a_message_that_cannot_be_stored_is_still_sent() {
    let mut desk = Desk { held_writes: Some(vec![]), ..Desk::default() };
    desk.tell(Event::Connected);
    desk.write("k1", "Hi");
    let add = desk.held_writes.as_mut().unwrap().remove(0);
    desk.tell(Event::WriteFailed(add));
    assert_eq!(desk.asks, [send("k1")]);
}

#[test]
fn a_failed_write_does_not_bring_back_a_discarded_message() {
    let mut desk = Desk::default();
    desk.write("k1", "Hi");
    desk.held_writes = Some(vec![]);
    desk.tell(Event::Connected);
    desk.tell(Event::Discard("k1".into()));
    let claim = desk.held_writes.as_mut().unwrap().remove(0);
    desk.tell(Event::WriteFailed(claim));
    assert_eq!((desk.states(), desk.asks), (vec![], vec![]));
}
