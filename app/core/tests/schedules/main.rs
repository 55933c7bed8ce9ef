mod editing;
mod times;
mod words;

use ganglion_core::schedules::{Clock, Editing, Job, Kind, Wording};
use serde_json::{Value, json};
use std::sync::LazyLock;

const RECORD: &str = include_str!("gateway-times.txt");
/// Noon on 1 March 2027, in UTC.
const NOW: u64 = 1_803_902_400_000;

const WORDING: Wording = Wording {
    time: |at| format!("{}:{:02}", at / 3600, at / 60 % 60),
    weekday: |day| ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][day as usize].into(),
    month: |month| format!("M{month}"),
    moment: |at| at.to_string(),
    list: |items| items.join(", "),
};

fn recorded(kind: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    RECORD.lines().filter_map(move |line| Some(line.strip_prefix(kind)?.split('|').skip(1).collect()))
}

fn moments(seconds: &str) -> Vec<i64> {
    seconds.split_whitespace().map(|number| number.parse::<i64>().unwrap() * 1000).collect()
}

fn clock(now: u64) -> Clock {
    static ZONES: LazyLock<Vec<(&str, Vec<i64>)>> =
        LazyLock::new(|| recorded("zone").map(|zone| (zone[0], moments(zone[1]))).collect());
    let offset = |zone: &str, at: i64| {
        let (_, changes) = ZONES.iter().find(|(name, _)| *name == zone)?;
        Some(changes.chunks(2).rfind(|change| change[0] <= at.max(0))?[1])
    };
    Clock { now, zone: "Europe/Berlin".into(), offset }
}

/// A job of the gateway, with these fields in place of the usual ones.
fn job(fields: Value) -> Job {
    let mut job = json!({
        "id": "job-1", "configRevision": "r1", "name": "Digest", "enabled": true, "sessionTarget": "isolated",
        "schedule": { "kind": "cron", "expr": "0 9 * * *", "tz": "America/New_York" },
        "payload": { "kind": "agentTurn", "message": "Sum up" },
    });
    job.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Job::read(&job).unwrap()
}

fn typed(expression: &str, zone: &str) -> Editing {
    let mut editing = Editing::new("main".into(), "1", &clock(NOW));
    editing.when.choose(Kind::Cron);
    (editing.when.expression, editing.when.zone) = (expression.into(), zone.into());
    editing
}
