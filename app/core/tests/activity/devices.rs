use crate::world::{START, World};
use ganglion_core::devices::{Change, Pairings, Progress, Registry};
use serde_json::json;

fn with_a_request() -> World {
    let mut world = World::new(1);
    world.act(0, |_: Registry| ());
    let request = json!({ "requestId": "q", "deviceId": "d", "displayName": "Phone", "role": "operator" });
    world.replies.insert("device.pair.list", json!({ "pending": [request] }));
    world.broadcast("device.pair.requested", request);
    world
}

fn waiting(world: &World) -> usize {
    world.tabs[0].area::<Registry>().waiting()
}

#[test]
fn the_hello_tells_which_device_this_is_and_when_the_gateway_started() {
    let world = World::new(1);
    let hello = world.tabs[0].hello().unwrap();
    assert_eq!((hello.device.as_deref(), hello.started_at), (Some("own"), Some(START - 5000)));
}

#[test]
fn a_request_is_told_once_and_goes_when_it_lapses() {
    let mut world = with_a_request();
    world.broadcast("device.pair.requested", json!({ "requestId": "granted by the gateway itself" }));
    world.pass(120_000);
    assert_eq!((waiting(&world), world.notices.len()), (1, 1));
    world.replies.remove("device.pair.list");
    world.pass(60_000);
    assert_eq!((waiting(&world), world.alarms.len()), (0, 0));
}

#[test]
fn a_double_click_decides_once_and_a_refusal_stays_with_its_row() {
    let mut world = with_a_request();
    world.replies.insert("device.pair.approve", json!({ "error": { "message": "missing scope" } }));
    world.act(0, |registry: Registry| {
        let request = registry.listing().latest.unwrap().1.pending[0].clone();
        registry.change(Change::Approve(request.clone()));
        registry.change(Change::Reject(request));
    });
    assert_eq!([world.count("device.pair.approve"), world.count("device.pair.reject")], [1, 0]);
    assert_eq!(world.tabs[0].area::<Registry>().listing().changes["q"], Progress::Failed("missing scope".into()));
}

#[test]
fn a_name_hides_nothing_and_any_connected_device_may_be_this_one_if_that_is_unknown() {
    let name = format!("Lap\u{202E}top{}", "!".repeat(500));
    let paired =
        json!({ "paired": [{ "deviceId": "a", "displayName": name, "connected": true }, { "deviceId": "b" }] });
    let devices = Pairings::read(&paired, &json!({})).paired;
    assert_eq!(devices[0].name, format!("Lap top{}", "!".repeat(93)));
    let warned = |own| devices.iter().map(|device| device.may_be(own)).collect::<Vec<_>>();
    assert_eq!([warned(None), warned(Some("b"))], [[true, false], [false, true]]);
}
