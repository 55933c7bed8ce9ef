//! The connection, as lists of events and the effects that they must have.

use crate::wire;
use ganglion_core::gateway::{
    Call, Credentials, Failure, Refusal,
    connection::{Connection, Effect, Effect::*, Event, Outage, Status},
};
use serde_json::json;

const PATIENCE: u64 = 8000;
const QUIET: u64 = wire::TICK + PATIENCE;
const DROPPED: Event = Event::Closed { code: 1006 };

fn opening() -> Connection {
    let mut link = Connection::default();
    assert_eq!(link.update(Event::Start(Credentials::default()), 0), [Open, Timer(20_000)]);
    link
}

fn greet(link: &mut Connection, answer: String, now: u64) -> Vec<Effect> {
    assert!(matches!(&link.update(Event::Frame(wire::challenge()), now)[..], [Send(_)]));
    link.update(Event::Frame(answer), now)
}

fn live(now: u64) -> Connection {
    let mut link = opening();
    assert!(matches!(&greet(&mut link, wire::hello(), now)[..], [Timer(QUIET), Connected(_)]));
    link
}

fn refused(code: &str) -> Connection {
    let mut link = opening();
    let answer = wire::error("connect", json!({ "message": "No.", "details": { "code": code, "requestId": "r-1" } }));
    assert_eq!(greet(&mut link, answer, 0), [Close]);
    link
}

fn is_probe(effects: &[Effect]) -> bool {
    matches!(effects, [Send(frame), Timer(_)] if frame.contains(r#""method":"health""#))
}

fn pause(effects: &[Effect]) -> u64 {
    effects.iter().find_map(|effect| if let Timer(after) = effect { Some(*after) } else { None }).unwrap()
}

fn call_of(bytes: usize) -> Call {
    Call::new("chat.send", json!({ "message": "x".repeat(bytes) }))
}

#[test]
fn failures_double_the_pause_up_to_ten_seconds() {
    let mut link = opening();
    for expected in [250, 500, 1000, 2000, 4000, 8000].into_iter().chain([10_000; 70]) {
        assert_eq!(link.update(DROPPED, 0), [Close, Timer(expected), Diagnose]);
        assert_eq!(link.update(Event::Timer, 0), [Open, Timer(20_000)]);
    }
}

#[test]
fn devices_that_drop_together_come_back_apart() {
    let pauses: std::collections::BTreeSet<_> = (0..100).map(|now| pause(&opening().update(DROPPED, now))).collect();
    assert!(pauses.len() > 16 && pauses.iter().all(|pause| (187..=250).contains(pause)), "{pauses:?}");
}

#[test]
fn only_a_link_that_held_starts_the_pauses_afresh() {
    let mut link = live(0);
    for (dropped_at, expected) in [(32, 250), (64, 500), (96, 1000), (6400, 250)] {
        assert_eq!(link.update(DROPPED, dropped_at), [Close, Disconnected, Timer(expected)]);
        link.update(Event::Timer, dropped_at);
        greet(&mut link, wire::hello(), dropped_at);
    }
}

#[test]
fn a_handshake_that_hangs_is_given_up() {
    assert_eq!(opening().update(Event::Timer, 20_000), [Close, Timer(250), Diagnose]);
}

#[test]
fn missed_ticks_lead_to_a_probe_and_then_a_new_socket() {
    let mut link = live(0);
    assert!(is_probe(&link.update(Event::Timer, QUIET)));
    assert!(matches!(link.update(Event::Timer, QUIET + PATIENCE)[..], [Close, Disconnected, Timer(..=250)]));
    assert_eq!(*link.status(), Status::Down(Outage::Dropped));
}

#[test]
fn a_socket_that_ticks_is_never_probed() {
    let mut link = live(0);
    for seq in 1..10 {
        assert!(matches!(&link.update(Event::Frame(wire::tick(seq)), seq * wire::TICK)[..], [Heard(_)]));
        assert_eq!(link.update(Event::Timer, seq * wire::TICK + PATIENCE), [Timer(wire::TICK)]);
    }
}

#[test]
fn an_answered_probe_keeps_the_socket() {
    let mut link = live(0);
    assert!(is_probe(&link.update(Event::NetworkLost, 0)));
    assert_eq!(link.update(Event::Frame(wire::reply("probe", json!({}))), 0), []);
    assert_eq!(link.update(Event::Timer, PATIENCE), [Timer(wire::TICK)]);
}

#[test]
fn calls_into_silence_bring_the_probe_forward() {
    let mut link = live(0);
    assert_eq!(pause(&link.call(1, call_of(100), 0).unwrap()), PATIENCE);
    assert_eq!(pause(&link.call(2, call_of(100), 5000).unwrap()), 3000);
    assert!(is_probe(&link.update(Event::Timer, PATIENCE)));
}

#[test]
fn a_slow_upload_is_not_taken_for_a_dead_socket() {
    let mut link = live(0);
    link.call(1, call_of(1_000_000), 0);
    link.call(2, call_of(10), 100);
    link.update(Event::Wake, 200);
    assert!(matches!(link.update(Event::Timer, 45_000)[..], [Timer(_)]));
    assert!(link.update(Event::Timer, 60_000).contains(&Disconnected));
}

#[test]
fn a_finished_upload_excuses_no_more_silence() {
    let mut link = live(0);
    link.call(1, call_of(1_000_000), 0);
    link.update(Event::Frame(wire::reply("1", json!({}))), 100);
    assert_eq!(pause(&link.call(2, call_of(10), 200).unwrap()), PATIENCE);
}

#[test]
fn a_clock_set_back_does_not_hide_a_dead_socket() {
    let mut link = live(3_600_000);
    assert!(is_probe(&link.update(Event::Timer, 0)));
    assert!(link.update(Event::Timer, PATIENCE).contains(&Disconnected));
}

#[test]
fn a_call_that_is_never_answered_fails_once() {
    let mut link = live(0);
    link.call(1, call_of(10), 0);
    link.call(2, Call::new("agent.wait", json!({ "timeoutMs": 600_000 })), 0);
    link.update(Event::Frame(wire::tick(1)), 60_000);
    assert!(matches!(link.update(Event::Timer, 61_000)[..], [Timer(_), Reply(1, Err(Failure::Busy { .. }))]));
    assert_eq!(link.update(Event::Frame(wire::reply("1", json!(1))), 62_000), []);
    assert_eq!(link.update(Event::Frame(wire::reply("2", json!(2))), 62_000), [Reply(2, Ok(json!(2)))]);
}

#[test]
fn a_frame_over_the_limit_fails_without_being_sent() {
    let effects = live(0).call(1, call_of(wire::MAX_FRAME), 0).unwrap();
    assert!(matches!(effects[..], [Reply(1, Err(Failure::Rejected { .. }))]));
}

#[test]
fn a_gap_in_the_sequence_is_reported_once() {
    let mut link = live(0);
    let heard = [7, 8, 10, 11].map(|seq| link.update(Event::Frame(wire::tick(seq)), 0));
    assert!(matches!(
        heard.each_ref().map(Vec::as_slice),
        [[Heard(_)], [Heard(_)], [Heard(_), MissedEvents], [Heard(_)]]
    ));
}

#[test]
fn the_return_of_network_or_tab_reconnects_at_once() {
    let mut link = opening();
    for _ in 0..8 {
        link.update(Event::Timer, 0);
        link.update(DROPPED, 0);
    }
    assert_eq!(link.update(Event::Wake, 0), [Open, Timer(20_000)]);
    assert_eq!(pause(&link.update(DROPPED, 0)), 250);
}

#[test]
fn the_return_of_a_tab_checks_a_live_socket_once() {
    let mut link = live(0);
    assert!(is_probe(&link.update(Event::Wake, 0)));
    assert_eq!(link.update(Event::Wake, 10), []);
}

#[test]
fn a_refusal_is_tried_again_only_when_the_user_asks() {
    for (code, refusal) in [
        ("AUTH_TOKEN_MISSING", Refusal::TokenMissing),
        ("AUTH_TOKEN_MISMATCH", Refusal::WrongToken),
        ("AUTH_PASSWORD_MISSING", Refusal::PasswordMissing),
        ("AUTH_PASSWORD_MISMATCH", Refusal::WrongPassword),
        ("AUTH_RATE_LIMITED", Refusal::TooManyAttempts),
        ("PROTOCOL_MISMATCH", Refusal::ProtocolMismatch),
        ("CONTROL_UI_ORIGIN_NOT_ALLOWED", Refusal::OriginRefusedByGateway),
        ("UNHEARD_OF", Refusal::Other("No.".into())),
    ] {
        let mut link = refused(code);
        for event in [DROPPED, Event::Timer, Event::Wake, Event::NetworkLost, Event::Diagnosed(Ok(Outage::Relay))] {
            assert_eq!(link.update(event, 0), [], "{code}");
        }
        assert_eq!(*link.status(), Status::Refused(refusal));
        assert_eq!(link.update(Event::Retry, 0), [Open, Timer(20_000)]);
    }
}

#[test]
fn a_refusal_marked_retryable_still_shows_its_remedy() {
    let mut link = opening();
    let error = json!({ "retryable": true, "retryAfterMs": 300_000, "details": { "code": "AUTH_RATE_LIMITED" } });
    assert_eq!(greet(&mut link, wire::error("connect", error), 0), [Close]);
    assert_eq!(*link.status(), Status::Refused(Refusal::TooManyAttempts));
}

#[test]
fn pairing_is_checked_when_the_user_comes_back_and_not_before() {
    let mut link = refused("PAIRING_REQUIRED");
    assert_eq!(*link.status(), Status::Refused(Refusal::Pairing { request: Some("r-1".into()) }));
    assert_eq!(link.update(Event::Timer, 0), []);
    assert_eq!(link.update(Event::Wake, 0), [Open, Timer(20_000)]);
}

#[test]
fn a_hello_without_scopes_means_pairing() {
    let mut link = opening();
    assert_eq!(greet(&mut link, wire::reply("connect", json!({})), 0), [Close]);
    assert_eq!(*link.status(), Status::Refused(Refusal::Pairing { request: None }));
}

#[test]
fn a_gateway_that_is_still_starting_is_tried_again() {
    let answer = wire::error("connect", json!({ "code": "UNAVAILABLE" }));
    assert_eq!(greet(&mut opening(), answer, 0), [Close, Timer(250)]);
}

#[test]
fn a_refusal_by_the_relay_ends_the_attempts() {
    let mut link = opening();
    link.update(DROPPED, 0);
    link.update(Event::Diagnosed(Err(Refusal::OriginRefusedByRelay)), 0);
    assert_eq!(link.update(Event::Timer, 250), []);
    assert_eq!(*link.status(), Status::Refused(Refusal::OriginRefusedByRelay));
}

#[test]
fn an_ended_login_asks_for_the_password() {
    let mut link = live(0);
    assert_eq!(link.update(Event::Closed { code: 4401 }, 0), [Close, Disconnected]);
    assert_eq!(*link.status(), Status::Refused(Refusal::LoginRequired));
}
