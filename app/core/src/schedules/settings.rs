//! The fields of a job that the form shows. All others are never sent, so the gateway keeps them.

use super::{Timing, Work};
use crate::{gateway::json::Fields, ids::AgentId, text::Text};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    pub message: String,
    pub timing: Timing,
    /// As the gateway writes it: `isolated`, `main` or `session:<key>`.
    pub session: String,
    pub model: Option<String>,
    pub delivery: Delivery,
    pub delete_after_run: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Delivery {
    pub mode: Mode,
    pub channel: String,
    pub to: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    None,
    Announce,
    Webhook,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Message,
    Timing,
    Session,
    Model,
    Delivery,
}

impl Field {
    pub fn name(self) -> Text {
        match self {
            Self::Name => Text::ScheduleName,
            Self::Message => Text::ScheduleMessage,
            Self::Timing => Text::ScheduleWhen,
            Self::Session => Text::ScheduleSession,
            Self::Model => Text::Model,
            Self::Delivery => Text::ScheduleDelivery,
        }
    }
}

impl Settings {
    pub const NEW_SESSION: &str = "isolated";

    pub(super) fn read(job: &Value) -> Option<Self> {
        let (payload, delivery) = (job.field("payload"), job.field("delivery"));
        let session: String = job.read("sessionTarget")?;
        let mode = match delivery.text("mode") {
            Some("announce") => Mode::Announce,
            Some("webhook") => Mode::Webhook,
            // The gateway's default for a run of the agent.
            None if payload.text("kind") == Some("agentTurn") => Mode::Announce,
            _ => Mode::None,
        };
        let [channel, to] = ["channel", "to"].map(|name| delivery.read(name).unwrap_or_default());
        Some(Self {
            name: job.read("name")?,
            message: payload.read("message").or(payload.read("text")).unwrap_or_default(),
            timing: Timing::read(job.field("schedule")),
            session,
            model: payload.read("model"),
            delivery: Delivery { mode, channel, to },
            delete_after_run: job.flag("deleteAfterRun"),
        })
    }

    /// With `key`, sending it again after a lost reply makes no second job.
    pub(super) fn creation(&self, agent: &AgentId, key: &str) -> Value {
        let mut job = json!({
            "declarationKey": key,
            "agentId": agent,
            "name": self.name,
            "enabled": true,
            "schedule": self.timing.write(),
            "deleteAfterRun": self.delete_after_run,
            "sessionTarget": self.session,
            "wakeMode": "now",
            "payload": { "kind": "agentTurn", "message": self.message, "model": self.model },
            "delivery": self.delivery.changes(&Delivery::default(), true),
        });
        for part in job.as_object_mut().into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut) {
            part.retain(|_, value| !value.is_null());
        }
        job
    }

    /// Only what differs from `old`. The gateway merges a payload and a delivery, and replaces a schedule.
    pub(super) fn patch(&self, old: &Self, work: &Work) -> Map<String, Value> {
        let (kind, words) = if *work == Work::Event { ("systemEvent", "text") } else { ("agentTurn", "message") };
        let mut payload = changed([
            (words, self.message != old.message, json!(self.message)),
            ("model", self.model != old.model, json!(self.model)),
        ]);
        let has_payload = !payload.is_empty();
        payload.insert("kind".into(), kind.into());
        // Left alone, the gateway would set it by the new kind.
        let kind_changed = matches!(self.timing, Timing::Once(_)) != matches!(old.timing, Timing::Once(_));
        let says_deletion = kind_changed || self.delete_after_run != old.delete_after_run;
        changed([
            ("name", self.name != old.name, json!(self.name)),
            ("schedule", self.timing != old.timing, json!(self.timing.write())),
            ("deleteAfterRun", says_deletion, json!(self.delete_after_run)),
            ("sessionTarget", self.session != old.session, json!(self.session)),
            ("payload", has_payload, payload.into()),
            ("delivery", self.delivery != old.delivery, self.delivery.changes(&old.delivery, false).into()),
        ])
    }

    /// Takes over what changed from `base` to `theirs`, except where this has changed too. Gives those fields.
    pub(super) fn merge(&mut self, base: &Self, theirs: &Self) -> Vec<Field> {
        fn clashes<T: PartialEq + Clone>(mine: &mut T, base: &T, theirs: &T) -> bool {
            if mine == base {
                mine.clone_from(theirs);
            }
            theirs != base && theirs != mine
        }
        clashes(&mut self.delete_after_run, &base.delete_after_run, &theirs.delete_after_run);
        let fields = [
            (Field::Name, clashes(&mut self.name, &base.name, &theirs.name)),
            (Field::Message, clashes(&mut self.message, &base.message, &theirs.message)),
            (Field::Timing, clashes(&mut self.timing, &base.timing, &theirs.timing)),
            (Field::Session, clashes(&mut self.session, &base.session, &theirs.session)),
            (Field::Model, clashes(&mut self.model, &base.model, &theirs.model)),
            (Field::Delivery, clashes(&mut self.delivery, &base.delivery, &theirs.delivery)),
        ];
        fields.into_iter().filter_map(|(field, clashes)| clashes.then_some(field)).collect()
    }
}

impl Delivery {
    fn changes(&self, old: &Self, is_new: bool) -> Map<String, Value> {
        let text = |text: &str| json!(Some(text.trim()).filter(|text| !text.is_empty()));
        // The gateway forgets the address when the mode becomes a webhook, or stops being one.
        let forgets = (self.mode == Mode::Webhook) != (old.mode == Mode::Webhook);
        changed([
            ("mode", is_new || self.mode != old.mode, json!(self.mode)),
            ("channel", self.mode == Mode::Announce && self.channel != old.channel, text(&self.channel)),
            ("to", self.mode != Mode::None && (forgets || self.to != old.to), text(&self.to)),
        ])
    }

    pub fn words(&self) -> String {
        let sentence = match (self.mode, self.channel.as_str(), self.to.as_str()) {
            (Mode::None, ..) => Text::ScheduleDeliverNone,
            (Mode::Webhook, ..) => Text::SchedulePostedTo,
            (Mode::Announce, "" | "last", "") => Text::ScheduleSentToLast,
            (Mode::Announce, "" | "last", _) => Text::ScheduleSentTo,
            (Mode::Announce, _, "") => Text::ScheduleSentOn,
            (Mode::Announce, ..) => Text::ScheduleSentToOn,
        };
        sentence.with(&[("channel", &self.channel), ("to", &self.to)])
    }
}

fn changed<const N: usize>(fields: [(&str, bool, Value); N]) -> Map<String, Value> {
    fields.into_iter().filter_map(|(name, differs, value)| differs.then(|| (name.into(), value))).collect()
}
