//! Seeded boards through both round trips, and seeded damage.

use crate::bench::*;
use fastrand::Rng;
use ganglion_core::board::{
    Column, Ending, Feedback, Field, Fields, Filter, Intent, Outcome, Priority, Proposal, Request, Run, Setting,
    Status, Task, Verdict, transfer::Locale,
};
use serde_json::json;
use std::rc::Rc;

const SEEDS: u64 = 200;
const PIECES: [&str; 26] = [
    "plan", "é", "🦞", "日", " ", "\"", "'", ",", ";", "\t", "\n", "\r\n", "\r", "=", "-", "@", "007", "1E5", "1-2",
    "TRUE", "Total", "n/a", "\\", "{", "sep=", "Title",
];

fn text(random: &mut Rng, most: usize) -> String {
    (0..random.usize(..=most)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn title(random: &mut Rng) -> Field {
    Some(Field::title(&text(random, 3))).filter(|title| title.check().is_ok()).unwrap_or(Field::title("Task"))
}

fn task(random: &mut Rng, number: usize, statuses: &[Status]) -> Task {
    let earlier =
        |random: &mut Rng| (number > 0 && random.bool()).then(|| random.usize(..number).to_string().as_str().into());
    let mut fields = Fields {
        description: text(random, 8).into(),
        result: text(random, 8).into(),
        status: random.choice(statuses).unwrap().clone(),
        order: random.i64(-1 << 40..1 << 40),
        priority: random.choice(Priority::ALL).unwrap(),
        assignee: random.bool().then(|| "agent:main".into()),
        depends_on: Vec::from_iter(earlier(random)),
        parent: earlier(random),
        model: random.bool().then(|| "test/model".into()),
        thinking: random.bool().then(|| "none".into()),
        due_at: random.bool().then(|| random.u64(..100_000) * random.choice([HOUR, 40_000_001]).unwrap()),
        estimate_min: random.bool().then(|| random.u32(..)),
        ..Fields::default()
    };
    fields.set(title(random));
    fields.set(Field::labels([text(random, 4).as_str()]));
    let mut task = Task::new(number.to_string().as_str().into(), fields, "operator", random.u64(..NOW / 1000) * 1000);
    let name = *random.choice(&["Cost", "priority", "Title", "unknown", "=x", "run"]).unwrap();
    task.unknown = random.bool().then(|| json!({ name: format!("{}.", text(random, 3)) }).to_string().into());
    task.conflicts = Vec::from_iter(random.bool().then(|| title(random)));
    task.feedback = Vec::from_iter(random.bool().then(|| Feedback {
        at: NOW,
        by: "operator".into(),
        note: text(random, 4).into(),
    }));
    let ending = Some(Ending {
        at: NOW,
        outcome: Outcome::Error,
        cause: text(random, 3).into(),
        cost_micro_usd: random.u64(..1 << 40),
    });
    let (attempt, began) = (random.u32(1..9), random.bool());
    let run =
        Run { attempt, session: "agent:main:x".into(), nonce: "".into(), started_at: 5, began, stop: None, ending };
    Task { run: random.bool().then(|| run.into()), ..task }
}

fn board(seed: u64, with_deleted: bool) -> Bench {
    let (mut bench, random) = (Bench::new(), &mut Rng::with_seed(seed));
    // Clocks go back once a year, which gives some local times two meanings.
    let offset = |time: i64| if time / (180 * 24 * HOUR as i64) % 2 == 0 { -5 * HOUR as i64 } else { -4 * HOUR as i64 };
    bench.locale = Locale { offset, separator: random.choice([',', ';']).unwrap(), ..UTC };
    let mut statuses = Vec::from(Status::COLUMNS);
    statuses.extend(["Doing", "Waiting on QA", "2025"].map(Status::from_name));
    for key in &statuses {
        let title = if random.u8(..4) == 0 { text(random, 2).into() } else { Rc::default() };
        let column = Column {
            key: key.clone(),
            title,
            wip_limit: random.bool().then(|| random.u32(1..9)),
            visible: random.bool(),
        };
        bench.commit(&Intent::Configure(Setting::Column(column)));
        bench.commit(&Intent::Configure(Setting::PlaceColumn(key.clone(), random.u32(..10))));
    }
    bench.commit(&Intent::Configure(Setting::ReviewRequired(random.bool())));
    statuses.extend(with_deleted.then_some(Status::Deleted));
    for number in 0..random.usize(..12) {
        bench.commit(&Intent::Create(task(random, number, &statuses).into()));
        let request =
            Request { task: random.bool().then(|| "0".into()), fields: vec![title(random), Field::Assignee(None)] };
        let verdict = random.choice([Verdict::Pending, Verdict::Approved, Verdict::Rejected]).unwrap();
        let id = format!("p{number}").as_str().into();
        bench.commit(&Intent::Propose(
            Proposal { id, request, by: "agent:main".into(), at: NOW, source: None, verdict, unknown: None }.into(),
        ));
    }
    bench
}

#[test]
fn json_imports_back_whole_and_then_adds_nothing() {
    for seed in 0..SEEDS {
        let mut before = board(seed, true);
        let after = Bench::with(before.json());
        let tasks = |bench: &Bench| {
            Vec::from_iter(bench.board.tasks().map(|task| Task {
                trail: vec![],
                recorded: vec![],
                ..Task::clone(task)
            }))
        };
        assert_eq!(tasks(&after), tasks(&before), "seed {seed}");
        assert!(after.board.proposals().eq(before.board.proposals()), "seed {seed}");
        assert_eq!(after.board.config(), before.board.config(), "seed {seed}");
        assert!(after.trails.iter().filter(|(_, row)| &*row.action != "Imported").eq(&before.trails), "seed {seed}");
        assert_eq!(before.import(before.json()).intents, [], "seed {seed}");
    }
}

#[test]
fn csv_imports_back_unchanged_and_then_adds_nothing() {
    for seed in 0..SEEDS {
        let mut before = board(seed, false);
        let mut after = Bench::new();
        after.locale = before.locale;
        after.import(before.csv());
        assert_eq!(after.board.tasks().count(), before.board.tasks().count(), "seed {seed}");
        for lane in before.board.lanes(&Filter { everything: true, ..Filter::default() }) {
            let mut orders = Vec::new();
            for old in lane.cards.iter().map(|card| &card.task) {
                let new = after.board.task(&old.id).unwrap();
                assert_eq!(Fields { order: old.fields.order, ..new.fields.clone() }, old.fields, "seed {seed}");
                assert_eq!((new.created_at, &new.unknown), (old.created_at, &old.unknown), "seed {seed}");
                orders.push(new.fields.order);
            }
            assert!(orders.is_sorted(), "seed {seed}");
        }
        let again = before.import(before.csv());
        assert_eq!((noted(&again, ganglion_core::text::Text::NoteDiffers), again.intents), (0, vec![]), "seed {seed}");
    }
}

#[test]
fn any_bytes_are_refused_or_give_valid_tasks_once() {
    let samples = [
        NERVE,
        AUDIT,
        SHEET,
        include_str!("files/export-1.json"),
        "Title,Due,Estimate\nA,3/14/25 2:00:01.5 PM +01,1h 2,5m\n",
        "",
    ];
    let mut accepted = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let mut bytes = random.choice(samples).unwrap().as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..4));
            let damage = match random.u8(..3) {
                0 => (0..random.usize(..40)).map(|_| random.u8(..)).collect(),
                1 => text(random, 2).into_bytes(),
                _ => "9".repeat(random.usize(..25)).into_bytes(),
            };
            bytes.splice(start..end, damage);
        }
        let mut bench = Bench::new();
        if bench.preview(&[&bytes]).is_ok() {
            accepted += 1;
            bench.import(&bytes);
            let valid = |task: &Rc<Task>| {
                task.live_run().is_none() && task.fields.all().iter().all(|field| field.check().is_ok())
            };
            assert!(bench.board.tasks().all(valid), "seed {seed}");
            assert_eq!(bench.import(&bytes).intents, [], "seed {seed}");
            assert!(bench.preview(&[bench.json().as_bytes(), bench.csv().as_bytes()]).is_ok(), "seed {seed}");
        }
    }
    assert!((200..1300).contains(&accepted), "{accepted} were accepted");
}
