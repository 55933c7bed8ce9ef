use crate::world::{World, command};
use ganglion_core::{
    approvals::{Listing, Response, Stage},
    gateway::approval::Decision,
    text::Text,
};

#[test]
fn a_decision_that_the_gateway_does_not_offer_is_never_sent() {
    let mut world = World::new();
    world.ask("a", command("make"));
    world.respond("a", Response::Decide(Decision::Always));
    assert!(world.decided.is_empty());
    world.respond("a", Response::Decide(Decision::Deny));
    assert_eq!(world.decided["a"], "deny");
    assert!(world.cards(1).is_empty());
    assert_eq!((world.timers, world.tabs[0].desk.listing()), (0, Listing::Read));
}

#[test]
fn a_list_that_was_overtaken_by_events_undoes_none_of_them() {
    let mut world = World::new();
    world.ask("old", command("make"));
    world.connect(false);
    world.hold = Some("exec.approval.list");
    world.connect(true);
    world.decide("old", "deny");
    world.ask("new", command("make"));
    world.release();
    assert_eq!(world.cards(0), ["new"]);
}

#[test]
fn the_user_hears_when_another_decision_came_first() {
    let mut world = World::new();
    world.ask("a", command("make"));
    world.tabs[0].desk.respond("a", Response::Decide(Decision::Deny));
    world.decide("a", "allow-once");
    world.settle();
    assert_eq!(world.notices, [Text::AllowedElsewhere.get()]);
}

#[test]
fn an_answer_that_could_not_be_sent_says_so_and_can_be_given_again() {
    let mut world = World::new();
    world.ask("a", command("make"));
    world.connect(false);
    world.respond("a", Response::Decide(Decision::Once));
    assert!(matches!(world.tabs[0].desk.waiting()[0].stage, Stage::Failed(_)));
    world.connect(true);
    assert!(world.decided.is_empty());
    world.respond("a", Response::Decide(Decision::Once));
    assert_eq!(world.decided["a"], "allow-once");
}
