//! What agents may do to the board, asked and unasked.

use super::{moves::limit, *};
use ganglion_core::board::{Policy, Proposal, Request, Status::*, Verdict};
use serde_json::{Value, json};

impl Table {
    fn auto(review_required: bool) -> Self {
        let mut table = Self::default();
        table.configure(Setting::Policy(Policy::Auto));
        table.configure(Setting::ReviewRequired(review_required));
        table
    }

    fn propose(&mut self, id: &str, agent: &str, payload: Value) -> Verdict {
        let request = if payload["id"].is_null() { Request::create(&payload) } else { Request::update(&payload) };
        let (request, by, verdict) = (request.unwrap(), format!("agent:{agent}").into(), Verdict::Pending);
        let proposal = Proposal { id: id.into(), request, by, at: 0, source: None, verdict, unknown: None };
        self.commit(vec![Intent::Propose(proposal.into())]).unwrap();
        self.board.proposal(&id.into()).unwrap().verdict
    }
}

fn decide(approve: bool) -> Gesture {
    Gesture::Decide { proposal: "p".into(), approve }
}

#[test]
fn under_confirm_nothing_happens_until_a_person_approves() {
    for approve in [true, false] {
        let mut table = Table::default();
        assert_eq!(table.propose("p", "main", json!({ "title": "New" })), Verdict::Pending);
        assert_eq!((table.board.tasks().count(), table.board.inbox().count()), (0, 1));
        table.race(decide(approve), decide(true));
        assert_eq!((table.board.tasks().count(), table.board.inbox().count()), (approve.into(), 0));
    }
}

#[test]
fn under_auto_a_marker_seen_again_is_not_applied_again() {
    let mut table = Table::auto(true);
    table.perform(add("a", Todo));
    assert_eq!(table.propose("p", "main", json!({ "id": "a", "title": "Agent's" })), Verdict::Approved);
    assert_eq!(&*table.task("a").fields.title, "Agent's");
    table.set("a", title("a"));
    table.propose("p", "main", json!({ "id": "a", "title": "Agent's" }));
    assert_eq!(&*table.task("a").fields.title, "a");
}

#[test]
fn an_approval_does_not_overwrite_an_edit_that_it_never_saw() {
    let mut table = Table::with(&["a"]);
    table.propose("p", "main", json!({ "id": "a", "title": "Agent's" }));
    table.race(table.edit("a", title("Mine")), decide(true));
    assert_eq!((&*table.task("a").fields.title, &table.task("a").conflicts), ("Mine", &vec![title("Agent's")]));
}

#[test]
fn work_on_a_proposed_task_outlasts_a_rejection_elsewhere() {
    let mut table = Table::default();
    table.propose("p", "main", json!({ "title": "New" }));
    let mut offline = table.clone();
    let approval = offline.intents(decide(true));
    offline.perform(decide(true));
    table.perform(decide(false));
    table.commit([approval, offline.intents(offline.edit("p", title("Mine")))].concat()).unwrap();
    assert_eq!(&*table.task("p").fields.title, "Mine");
}

#[test]
fn agents_move_cards_only_as_the_table_allows() {
    let allowed = |from: &Status| match from {
        Backlog => vec![Todo, Blocked, Cancelled],
        Todo => vec![InProgress, Blocked, Backlog, Cancelled],
        InProgress => vec![Review, Done, Blocked, Todo, Cancelled],
        Review => vec![Done, InProgress, Blocked, Cancelled],
        Blocked => vec![Todo, InProgress, Backlog, Cancelled],
        _ => vec![],
    };
    for (from, review_required) in Status::COLUMNS.iter().flat_map(|from| [(from, true), (from, false)]) {
        for to in Status::COLUMNS.iter().filter(|to| *to != from) {
            let mut table = Table::auto(review_required);
            table.perform(add("a", from.clone()));
            table.set("a", Field::Assignee(Some("agent:worker".into())));
            table.propose("p", "critic", json!({ "id": "a", "status": to.key() }));
            let moves = allowed(from).contains(to) && !(*to == Done && review_required);
            assert_eq!(&table.status("a"), if moves { to } else { from }, "from {from:?} to {to:?}");
        }
    }
}

#[test]
fn no_sequence_of_markers_lets_an_agent_approve_its_own_work() {
    let statuses = Status::COLUMNS.map(|to| json!({ "id": "a", "status": to.key() }));
    let assignees = ["other", ""].map(|name| json!({ "id": "a", "assignee": name }));
    let both = json!({ "id": "a", "assignee": "other", "status": "done" });
    let markers = [&statuses[..], &assignees, &[both]].concat();
    for (review_required, worker) in
        [true, false].into_iter().flat_map(|it| ["ran", "assigned", "unnamed"].map(|how| (it, how)))
    {
        let mut table = Table::auto(true);
        table.perform(add("a", Review));
        match worker {
            "ran" => {
                table.perform(execute("a"));
                table.end("a", Outcome::Done, "Done.");
            }
            "assigned" => _ = table.set("a", Field::Assignee(Some("agent:main".into()))),
            _ => {}
        }
        table.configure(Setting::ReviewRequired(review_required));
        // Every state that markers can reach.
        let state = |table: &Table| (table.status("a"), table.task("a").fields.assignee.clone());
        let (mut seen, mut open) = (vec![state(&table)], vec![table]);
        while let Some(table) = open.pop() {
            for marker in &markers {
                let mut next = table.clone();
                next.propose(&table.log.len().to_string(), "main", marker.clone());
                assert_ne!(next.status("a"), Done, "{worker}, by {marker} from {:?}", state(&table));
                if !seen.contains(&state(&next)) {
                    seen.push(state(&next));
                    open.push(next);
                }
            }
        }
    }
}

#[test]
fn under_auto_what_breaks_a_rule_waits_for_a_person() {
    let mut table = Table::auto(true);
    for (id, status) in [("open", Todo), ("closed", Done), ("gone", Deleted), ("running", Todo)] {
        table.perform(add(id, status));
    }
    table.perform(execute("running"));
    table.configure(limit(Backlog, 0));
    let markers = [
        json!({ "title": "Finished already", "status": "done" }),
        json!({ "title": "No room", "status": "backlog" }),
        json!({ "id": "open", "status": "backlog" }),
        json!({ "id": "open", "dependsOn": ["open"] }),
        json!({ "id": "running", "status": "blocked" }),
        json!({ "id": "closed", "title": "Rewritten" }),
        json!({ "id": "gone", "title": "Rewritten" }),
        json!({ "id": "unknown", "title": "Rewritten" }),
    ];
    let before: Vec<_> = table.board.tasks().cloned().collect();
    for marker in markers {
        assert_eq!(table.propose(&marker.to_string(), "main", marker.clone()), Verdict::Pending, "{marker}");
    }
    assert!(table.board.tasks().eq(&before));
}

#[test]
fn a_marker_sets_only_listed_fields() {
    let request = Request::create(&json!({ "title": "A\nB", "model": "costly", "version": 9, "run": {} })).unwrap();
    assert_eq!(request.fields, [title("A B")]);
}
