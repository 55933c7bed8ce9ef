use ganglion_core::{
    routine::{Effect, Event, Routines},
    storage::Memory,
    usage::{Choice, Measure, Query, Report, Spender},
};
use serde_json::{Value, json};
use std::{cell::RefCell, rc::Rc};

const NOW: u64 = 1_000_000;

fn report(reply: Value) -> Report {
    let mut routines = Routines::default();
    routines.set_time(NOW);
    routines.hear(Event::Connected);
    let query = Query { agent: None, days: 3, today: "2028-03-01".into(), zone: "UTC".into() };
    let result = Rc::new(RefCell::new(None));
    let (slot, port) = (result.clone(), routines.port());
    routines.port().spawn(async move { drop(slot.replace(Some(query.read(port).await))) });
    while let Some(effect) = routines.run().pop() {
        routines.hear(match effect {
            Effect::Call(ticket, _) => Event::Reply(ticket, Ok(reply.clone())),
            Effect::Store(ticket, transaction) => Event::Stored(ticket, Ok(Memory::default().run(transaction))),
            other => panic!("{other:?}"),
        });
    }
    result.take().unwrap().unwrap()
}

#[test]
fn every_day_of_the_period_has_a_bar() {
    let days = report(json!({ "aggregates": { "daily": [{ "date": "2028-02-29", "tokens": 5 }] } })).days;
    let days: Vec<_> = days.iter().map(|(day, amount)| (day.as_str(), amount.tokens)).collect();
    assert_eq!(days, [("2028-02-28", 0), ("2028-02-29", 5), ("2028-03-01", 0)]);
}

#[test]
fn sessions_add_up_to_the_total_and_the_dearest_is_named() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let amounts: Vec<_> = (0..rng.usize(1..40)).map(|_| (rng.u64(1..1000), rng.u64(1..1000))).collect();
        let row = |(place, (tokens, cost)): (usize, &(u64, u64))| {
            let scope = if place % 7 == 6 { "instance" } else { "family" };
            json!({ "key": format!("agent:main:{place}"), "scope": scope, "usage": { "totalTokens": tokens, "totalCost": cost } })
        };
        let (tokens, cost) = amounts.iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let sessions: Vec<_> = amounts.iter().enumerate().map(row).collect();
        let report = report(json!({ "totals": { "totalTokens": tokens, "totalCost": cost }, "sessions": sessions }));
        let rows = report.sessions(Measure::Cost);
        assert_eq!(rows.iter().map(|(_, amount)| amount.tokens).sum::<u64>(), tokens, "seed {seed}");
        assert_eq!(rows.iter().map(|(_, amount)| amount.micro_dollars).sum::<u64>(), cost * 1_000_000, "seed {seed}");
        let dearest = amounts.iter().map(|(_, cost)| cost * 1_000_000).max().unwrap();
        assert!(rows[0].0 != Spender::Others && rows[0].1.micro_dollars >= dearest, "seed {seed}");
    }
}

#[test]
fn it_is_read_again_only_while_a_better_answer_may_come() {
    let freshness =
        |age: u64, status| report(json!({ "updatedAt": NOW - age, "cacheStatus": { "status": status } })).freshness;
    assert_eq!(freshness(10_000, "fresh").next_reading(0, 0, NOW), None);
    assert_eq!(freshness(10_000, "fresh").next_reading(0, NOW, NOW), Some(21_000));
    for provisional in [freshness(60_000, "fresh"), freshness(0, "refreshing")] {
        assert_eq!(provisional.next_reading(0, 0, NOW), Some(1000));
        assert_eq!(provisional.next_reading(7, NOW, NOW), None);
    }
}

#[test]
fn a_choice_survives_the_address_bar() {
    for days in Choice::PERIODS {
        for (all_agents, measure) in [(true, Measure::Tokens), (false, Measure::Cost)] {
            let choice = Choice { days, all_agents, measure };
            assert_eq!(Choice::parse(Some(&choice.item())), choice);
        }
    }
    assert_eq!(Choice::parse(Some("9999d")), Choice::parse(None));
}
