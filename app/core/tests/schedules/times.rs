use super::*;

#[test]
fn next_times_and_refusals_are_those_of_the_gateway() {
    let mut wrong = Vec::new();
    for case in recorded("case") {
        let expected: Vec<u64> = moments(case[3]).into_iter().map(|at| at as u64).collect();
        let preview = typed(case[0], case[1]).preview(&clock(case[2].parse().unwrap()));
        let times = preview.map(|(_, times)| times).unwrap_or_default();
        if !times.starts_with(&expected) || times.is_empty() != expected.is_empty() {
            wrong.push(format!("{case:?} gave {times:?}"));
        }
    }
    assert!(recorded("case").count() > 500);
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong[..wrong.len().min(30)].join("\n"));
}

#[test]
fn any_text_is_refused_or_has_times_in_order() {
    let pieces =
        ["*", "?", "/", "-", ",", "#", "L", "W", "+", "0", "1", "7", "31", "99999999999999999999", "sun", "龙", "@"];
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut fields = vec![String::from("*"); rng.usize(5..8)];
        let place = rng.usize(..fields.len());
        fields[place] = (0..rng.usize(1..5)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok((timing, times)) = typed(&fields.join(" "), "America/Santiago").preview(&clock(NOW)) {
            assert!(times[0] > NOW && times.is_sorted_by(|one, next| one < next), "seed {seed}");
            assert!(!timing.words(&clock(NOW), &WORDING).contains('{'), "seed {seed}");
        }
    }
}

#[test]
fn an_interval_counts_from_its_last_run_or_else_its_anchor() {
    let schedule = json!({ "kind": "every", "everyMs": 90_000, "anchorMs": NOW - 100_000 });
    let times = |state| job(json!({ "schedule": schedule, "state": state })).next_times(&clock(NOW));
    assert_eq!(times(json!({})), [NOW + 80_000, NOW + 170_000, NOW + 260_000]);
    assert_eq!(times(json!({ "lastRunAtMs": NOW - 1000, "lastRunStatus": "ok" }))[0], NOW + 89_000);
    assert_eq!(times(json!({ "nextRunAtMs": NOW + 5 }))[..2], [NOW + 5, NOW + 90_005]);
}

#[test]
fn with_no_zone_later_times_need_one_that_explains_the_first() {
    const HOUR: u64 = 3_600_000;
    let times = |due: u64| {
        let fields = json!({ "schedule": { "kind": "cron", "expr": "0 15 * * *" }, "state": { "nextRunAtMs": due } });
        job(fields).next_times(&clock(NOW)).into_iter().map(|at| (at - NOW) / HOUR).collect::<Vec<_>>()
    };
    assert_eq!(times(NOW + 2 * HOUR), [2, 26, 50]);
    assert_eq!(times(NOW + 3 * HOUR), [3, 27, 51]);
    assert_eq!(times(NOW + 8 * HOUR), [8]);
}
