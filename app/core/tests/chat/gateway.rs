//! One session of a stand-in gateway, with the habits of the real one. Every text in it is unique.

use fastrand::Rng;
use ganglion_core::{
    chat::{Ask, Conversation, Effect, Event},
    gateway::{Call, Message, RunChange, ToolChange},
};
use serde_json::{Value, json};
use std::collections::VecDeque;

enum Step {
    Row(Value),
    Run(String, RunChange),
}

#[derive(Default)]
pub struct Gateway {
    rows: Vec<Value>,
    plan: VecDeque<Step>,
    /// The run under way, and all that it has streamed.
    running: Option<(String, String)>,
    names: usize,
}

impl Gateway {
    pub fn with_rows(count: usize, rng: &mut Rng) -> Self {
        let mut gateway = Self::default();
        gateway.grow(count, rng);
        gateway
    }

    pub fn grow(&mut self, count: usize, rng: &mut Rng) {
        let goal = self.rows.len() + count;
        while self.rows.len() < goal || self.is_busy() {
            self.step(rng);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.plan.is_empty()
    }

    /// The session keeps its id, and the count of rows starts again.
    pub fn reset(&mut self) {
        self.rows.clear();
    }

    /// Goes on with the run, or starts one. Returns the event that this raises, if any.
    pub fn step(&mut self, rng: &mut Rng) -> Option<Event> {
        if !self.is_busy() {
            self.plan_run(rng);
        }
        match self.plan.pop_front()? {
            Step::Row(mut row) => {
                row["__openclaw"]["id"] = self.name("row").into();
                row["__openclaw"]["seq"] = (self.rows.len() + 1).into();
                self.rows.push(row.clone());
                Message::read(&row).filter(|_| row["role"] != "toolResult").map(Event::Stored)
            }
            Step::Run(run, change) => {
                let text = match &change {
                    RunChange::Text(text) => text.to_string(),
                    _ => self.running.take().unwrap_or_default().1,
                };
                self.running = (!change.ends_run()).then(|| (run.clone(), text));
                Some(Event::Run(run.as_str().into(), change))
            }
        }
    }

    pub fn answer(&self, call: &Call) -> Value {
        let number = |name: &str| call.params[name].as_u64().unwrap_or(0) as usize;
        let end = self.rows.len().saturating_sub(number("offset"));
        let start = end.saturating_sub(number("limit"));
        json!({
            "sessionId": "life",
            "messages": self.rows[start..end],
            "totalMessages": self.rows.len(),
            "hasMore": start > 0,
            "nextOffset": self.rows.len() - start,
            "sessionInfo": { "hasActiveRun": self.is_busy() },
            "inFlightRun": self.running.as_ref().map(|(run, text)| json!({ "runId": run, "text": text })),
        })
    }

    /// The session as someone sees it who reads all of it in one page.
    pub fn read_whole(&self) -> Conversation {
        let mut conversation = Conversation::new("agent:main:main".into());
        let asked = conversation.update(Event::Sync);
        assert!(matches!(asked[..], [Effect::Call(Ask::Tail, _)]));
        let page = self.answer(&Call::new("chat.history", json!({ "limit": self.rows.len() })));
        conversation.update(Event::Answer(Ask::Tail, Ok(page)));
        conversation
    }

    fn name(&mut self, kind: &str) -> String {
        self.names += 1;
        format!("{kind}-{}-", self.names)
    }

    fn plan_run(&mut self, rng: &mut Rng) {
        let run = self.name("run");
        let event = |change| Step::Run(run.clone(), change);
        let row = |mut row: Value| {
            row["__openclaw"] = json!({ "runId": run });
            Step::Row(row)
        };
        let mut streamed = String::new();
        // Each further turn is a message that was sent during the run.
        for turn in 0..rng.usize(1..3) {
            let key = if turn == 0 { run.clone() } else { self.name("steer") };
            let prompt = json!({ "role": "user", "content": self.name("prompt"), "idempotencyKey": key + ":user" });
            self.plan.push_back(Step::Row(prompt));
            for _ in 0..rng.usize(0..3) {
                let (call, thought, output) = (self.name("call"), self.name("thought"), self.name("output"));
                let tool = |change| {
                    event(RunChange::Tool {
                        call: call.as_str().into(),
                        name: "exec".into(),
                        parent: None,
                        at: None,
                        change,
                    })
                };
                let content = json!([{ "thinking": thought }, { "type": "toolCall", "id": call, "name": "exec" }]);
                self.plan.extend([
                    event(RunChange::Thinking(thought.as_str().into())),
                    row(json!({ "role": "assistant", "content": content })),
                    tool(ToolChange::Started { arguments: "".into() }),
                    tool(ToolChange::Ended { output: output.as_str().into(), failed: false, diff: None }),
                    row(json!({ "role": "toolResult", "toolCallId": call, "toolName": "exec", "content": output })),
                ]);
            }
            let opening = self.name("reply");
            streamed += if turn == 0 { "" } else { "\n\n" };
            streamed += &opening;
            self.plan.push_back(event(RunChange::Text(streamed.as_str().into())));
            streamed += " and the rest";
            let mut ending = [
                event(RunChange::Text(streamed.as_str().into())),
                row(json!({ "role": "assistant", "content": opening + " and the rest" })),
            ];
            // Deltas are throttled, so the last may come after the row.
            rng.shuffle(&mut ending);
            self.plan.extend(ending);
        }
        self.plan.push_back(event(RunChange::Finished(Some(streamed.into()))));
    }
}
