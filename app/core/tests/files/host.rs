use ganglion_core::{
    gateway::{Call, Failure, Reply},
    host::{self, Command, Output},
    routine::{Effect, Event, Routines},
};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

const MINUTE: u64 = 60_000;

struct Ran {
    outcome: Result<Output, Failure>,
    /// Each with the time at which it was made.
    calls: Vec<(u64, Call)>,
}

impl Ran {
    fn times(&self, method: &str) -> Vec<u64> {
        self.calls.iter().filter(|(_, call)| call.method == method).map(|(at, _)| *at).collect()
    }

    fn removed(&self) -> Vec<&Value> {
        self.calls.iter().filter(|(_, call)| call.method == "cron.remove").map(|(_, call)| &call.params["id"]).collect()
    }
}

/// What `special` does not answer goes well.
fn run(command: Command, special: impl Fn(&str, u64) -> Option<Reply>) -> Ran {
    let (mut routines, outcome) = (Routines::default(), Rc::new(RefCell::new(None)));
    routines.hear(Event::Connected);
    let (port, slot) = (routines.port(), outcome.clone());
    routines.port().spawn(async move { *slot.borrow_mut() = Some(host::run(&port, command).await) });
    let (mut now, mut calls, mut effects) = (0, vec![], VecDeque::from(routines.run()));
    while let Some(effect) = effects.pop_front() {
        match effect {
            Effect::Call(ticket, call) => {
                let usual = match call.method {
                    "cron.add" => json!({ "id": "own", "createdAtMs": 100 * MINUTE }),
                    "cron.runs" => json!({ "entries": [{ "status": "ok", "summary": "done" }] }),
                    _ => json!({}),
                };
                routines.hear(Event::Reply(ticket, special(call.method, now).unwrap_or(Ok(usual))));
                calls.push((now, call));
            }
            Effect::Timer(after) => {
                now += after;
                routines.set_time(now);
                routines.hear(Event::Timer);
            }
            _ => {}
        }
        effects.extend(routines.run());
    }
    Ran { outcome: outcome.take().expect("the command ends"), calls }
}

fn limited_for_a_while(method: &str, now: u64) -> Option<Reply> {
    (method == "cron.run" && now < 40_000)
        .then(|| Err(Failure::Busy { message: "limit".into(), after: Some(40_000 - now) }))
}

#[test]
fn the_limit_is_waited_out_unless_nobody_waits() {
    let ran = run(Command::new(&["true"]), limited_for_a_while);
    assert_eq!(ran.outcome.as_ref().unwrap().text, "done");
    assert!(matches!(ran.times("cron.run")[..], [0, 40_000..41_000]));

    let ran = run(Command { background: true, ..Command::new(&["true"]) }, limited_for_a_while);
    assert!(matches!(ran.outcome, Err(Failure::Busy { .. })));
    assert_eq!(ran.removed(), ["own"]);
}

#[test]
fn a_lost_answer_does_not_run_the_command_twice() {
    let is_lost = |method: &str, now| method == "cron.run" || (method == "cron.runs" && now < 5000);
    let ran = run(Command::new(&["true"]), |method, now| is_lost(method, now).then_some(Err(Failure::Disconnected)));
    assert!(ran.outcome.is_ok());
    assert_eq!(ran.times("cron.run").len(), 1);
}

#[test]
fn a_lost_call_is_made_again() {
    let ran = run(Command::new(&["true"]), |method, now| match (method, now) {
        ("cron.run", 0) => Some(Err(Failure::Disconnected)),
        ("cron.runs", ..=2000) => Some(Ok(json!({ "entries": [] }))),
        _ => None,
    });
    assert!(ran.outcome.is_ok());
    assert_eq!(ran.times("cron.run"), [0, 2000]);
}

#[test]
fn a_bad_exit_is_output_and_no_exit_is_a_failure() {
    let ending = |entries: Value| {
        run(Command::new(&["git"]), |method, _| (method == "cron.runs").then(|| Ok(json!({ "entries": entries }))))
            .outcome
    };
    let failed = |code: Value| json!([{ "status": "error", "error": "ENOENT", "diagnostics": { "entries": [{ "exitCode": code, "truncated": true }] } }]);
    assert_eq!(ending(failed(128.into())), Ok(Output { code: 128, text: String::new(), truncated: false }));
    assert!(ending(failed(Value::Null)).unwrap_err().message().contains("ENOENT"));
    assert!(ending(json!([])).unwrap_err().message().contains("did not say"));
}

#[test]
fn only_jobs_that_a_closed_tab_left_are_swept() {
    let job = |id, name, made: u64, seconds| json!({ "id": id, "name": name, "createdAtMs": made * MINUTE, "payload": { "timeoutSeconds": seconds } });
    let jobs = json!({ "jobs": [
        job("left", "ganglion-command-a", 80, 30),
        job("recent", "ganglion-command-b", 99, 30),
        job("long", "ganglion-command-c", 80, 3600),
        job("users", "about ganglion-command-", 1, 30),
    ] });
    let ran = run(Command::new(&["true"]), |method, _| (method == "cron.list").then(|| Ok(jobs.clone())));
    assert_eq!(ran.removed(), ["own", "left"]);
}
