//! A job in the form.

use super::{Clock, Delivery, Field, Job, Mode, Settings, Timing, When, Work};
use crate::{
    Millis,
    gateway::Call,
    ids::{AgentId, JobId, SessionKey},
    text::Text,
};
use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Editing {
    /// The version that the changes are made to, unless the job is new.
    base: Option<Job>,
    before: Settings,
    agent: AgentId,
    key: String,
    /// Its timing is that of `before`; `when` holds what is typed.
    pub draft: Settings,
    pub when: When,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub field: Option<Field>,
    pub message: String,
}

impl Editing {
    pub fn new(agent: AgentId, unique: &str, clock: &Clock) -> Self {
        let draft = Settings {
            name: String::new(),
            message: String::new(),
            timing: When::usual_timing(clock),
            session: Settings::NEW_SESSION.into(),
            model: None,
            delivery: Delivery::default(),
            delete_after_run: false,
        };
        let when = When::of(&draft.timing, clock);
        Self { base: None, before: draft.clone(), agent, key: format!("schedule-{unique}"), draft, when }
    }

    pub fn of(agent: AgentId, job: Job, clock: &Clock) -> Self {
        let (draft, when) = (job.settings.clone(), When::of(&job.settings.timing, clock));
        Self { base: Some(job), before: draft.clone(), agent, key: String::new(), draft, when }
    }

    pub fn job(&self) -> Option<&Job> {
        self.base.as_ref()
    }

    pub fn agent(&self) -> &AgentId {
        &self.agent
    }

    pub fn work(&self) -> &Work {
        self.base.as_ref().map_or(&Work::Turn, |job| &job.work)
    }

    /// The choices for where it runs, as `Settings::session` has them.
    pub fn sessions(&self, main: &SessionKey) -> Vec<String> {
        let mut targets = vec![Settings::NEW_SESSION.into(), format!("session:{main}")];
        if !targets.contains(&self.before.session) {
            targets.push(self.before.session.clone());
        }
        targets
    }

    pub fn is_changed(&self, clock: &Clock) -> bool {
        self.draft != self.before || self.timing(clock).as_ref() != Ok(&self.before.timing)
    }

    /// What is typed, and up to three times at which it would run.
    pub fn preview(&self, clock: &Clock) -> Result<(Timing, Vec<Millis>), String> {
        let timing = self.timing(clock)?;
        let times = match &self.base {
            Some(job) if job.status.is_on() && timing == job.settings.timing => job.next_times(clock),
            Some(job) => timing.times_from(job.first_by(&timing, clock), Some(&job.id), clock),
            None => timing.times_from(timing.next(clock.now, None, clock), None, clock),
        };
        Ok((timing, times))
    }

    /// What saving sends, which is nothing if nothing has changed.
    pub fn call(&self, clock: &Clock) -> Result<Option<Call>, Fault> {
        let settings = self.settings(clock)?;
        let Some(job) = &self.base else {
            return Ok(Some(Call::new("cron.add", settings.creation(&self.agent, &self.key))));
        };
        let mut patch = settings.patch(&self.before, &job.work);
        // The gateway allows pacing only to what recurs.
        if job.paced && matches!(settings.timing, Timing::Once(_)) {
            patch.insert("pacing".into(), Value::Null);
        }
        Ok((!patch.is_empty())
            .then(|| update(&job.id, patch.into()).with("expectedConfigRevision", job.revision.clone())))
    }

    /// Goes on from a version that was saved elsewhere. Gives the fields that both have changed, which stay as typed.
    pub fn rebase(&mut self, theirs: Job, clock: &Clock) -> Vec<Field> {
        let typed = self.timing(clock);
        if typed.as_ref() == Ok(&self.before.timing) {
            self.when = When::of(&theirs.settings.timing, clock);
        }
        self.draft.timing = typed.unwrap_or(Timing::Unknown);
        let clashes = self.draft.merge(&self.before, &theirs.settings);
        self.draft.timing = theirs.settings.timing.clone();
        (self.before, self.base) = (theirs.settings.clone(), Some(theirs));
        clashes
    }

    fn timing(&self, clock: &Clock) -> Result<Timing, String> {
        self.when.timing(&self.before.timing, clock)
    }

    fn settings(&self, clock: &Clock) -> Result<Settings, Fault> {
        let fault = |field, message: &str| Fault { field: Some(field), message: message.into() };
        let Settings { name, message, delivery, .. } = &self.draft;
        if name.trim().is_empty() {
            return Err(fault(Field::Name, Text::ScheduleNoName.get()));
        }
        if message.trim().is_empty() && matches!(self.work(), Work::Turn | Work::Event) {
            return Err(fault(Field::Message, Text::ScheduleNoMessage.get()));
        }
        let timing = self.timing(clock).map_err(|message| fault(Field::Timing, &message))?;
        let is_address =
            ["http://", "https://"].iter().any(|start| delivery.to.trim().to_lowercase().starts_with(start));
        if delivery.mode == Mode::Webhook && !is_address {
            return Err(fault(Field::Delivery, Text::ScheduleBadWebhook.get()));
        }
        // The box is on show only for a job that runs once.
        let delete_after_run = match (&timing, &self.before.timing) {
            (Timing::Once(_), _) => self.draft.delete_after_run,
            (_, Timing::Once(_)) => false,
            _ => self.before.delete_after_run,
        };
        Ok(Settings { timing, delete_after_run, ..self.draft.clone() })
    }
}

pub(super) fn update(job: &JobId, patch: Value) -> Call {
    Call::new("cron.update", json!({ "id": job, "patch": patch }))
}
