use crate::world::World;
use ganglion_core::activity::{Checkouts, Git, Repository};
use serde_json::json;

const FOLDER: &str = "/work";

fn showing(tabs: usize) -> World {
    let mut world = World::new(tabs);
    let report = json!({ "branch": "main", "ahead": 1, "codes": { " M": 2, "A ": 1, "??": 4, "UU": 1 } });
    world.replies.insert("cron.runs", json!({ "entries": [{ "status": "ok", "summary": report.to_string() }] }));
    world.act(0, |checkouts: Checkouts| checkouts.show(Some(FOLDER.into())));
    world
}

fn git(world: &World, tab: usize) -> Option<Git> {
    world.tabs[tab].area::<Checkouts>().sight(FOLDER).map(|sight| sight.git.clone())
}

#[test]
fn one_look_serves_two_tabs_and_none_follows_while_nothing_changes() {
    let mut world = showing(2);
    world.pass(5000);
    world.act(1, |checkouts: Checkouts| checkouts.show(Some(FOLDER.into())));
    world.pass(600_000);
    let (branch, blank) = (Some("main".into()), Repository::default());
    let expected = Repository { branch, ahead: 1, changed: 3, untracked: 4, conflicts: 1, ..blank };
    assert_eq!(git(&world, 1), Some(Git::Repository(expected)));
    assert_eq!((world.count("cron.add"), world.alarms.len()), (1, 0));
}

#[test]
fn endless_changes_cost_four_looks_a_minute_and_the_last_is_not_missed() {
    let mut world = showing(1);
    for _ in 0..120 {
        world.act(0, |checkouts: Checkouts| checkouts.refresh());
        world.pass(1000);
    }
    assert_eq!(world.count("cron.add"), 8);
    world.pass(60_000);
    assert_eq!((world.count("cron.add"), world.alarms.len()), (9, 0));
}

#[test]
fn a_refusal_is_shown_and_not_tried_again() {
    let mut world = showing(1);
    world.replies.insert("cron.add", json!({ "error": { "message": "missing scope" } }));
    world.pass(600_000);
    assert_eq!((git(&world, 0), world.count("cron.add")), (Some(Git::Unreadable("missing scope".into())), 1));
}
