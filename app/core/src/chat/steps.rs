//! What an agent does between its words: tool calls, the calls that those make, and reasoning.

use super::tool::{Tool, ToolState};
use crate::{Millis, ids::MessageId};
use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub id: Rc<str>,
    pub work: Work,
    /// How many calls it is nested in. It comes after them in its group.
    pub depth: usize,
    /// The stored rows that it shows: the call's, then the result's.
    pub rows: Vec<MessageId>,
    /// Those of them of which the gateway has given only the start.
    pub cut: Vec<MessageId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Work {
    Thinking(Rc<str>),
    Call(Tool),
}

impl Step {
    pub(super) fn new(id: Rc<str>, work: Work) -> Self {
        Self { id, work, depth: 0, rows: vec![], cut: vec![] }
    }

    pub fn call(&self) -> Option<&Tool> {
        if let Work::Call(tool) = &self.work { Some(tool) } else { None }
    }

    pub(super) fn is_call(&self, call: &str) -> bool {
        self.call().is_some_and(|tool| *tool.call == *call)
    }

    /// Joins a group: after all that is nested in its parent, or else at the end.
    pub(super) fn join(mut self, group: &mut Vec<Rc<Self>>) {
        let parent = self.call().and_then(|tool| tool.parent.as_deref());
        let parent = parent.and_then(|call| group.iter().enumerate().rfind(|(_, step)| step.is_call(call)));
        let mut place = group.len();
        if let Some((at, parent)) = parent {
            self.depth = parent.depth + 1;
            place = at + 1 + group.iter().skip(at + 1).take_while(|step| step.depth >= self.depth).count();
        }
        group.insert(place, Rc::new(self));
    }
}

/// What a group's one row says. A call that only makes other calls is not counted.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Overview<'a> {
    pub calls: usize,
    /// Each tool and how often it was called, in order of first use.
    pub names: Vec<(&'a str, usize)>,
    pub failed: usize,
    /// The newest call that has not ended.
    pub running: Option<&'a Tool>,
    /// From the first start to the last end.
    pub duration: Option<Millis>,
}

impl<'a> Overview<'a> {
    pub fn of(group: &'a [Rc<Step>]) -> Self {
        let mut overview = Self::default();
        let (mut first, mut last) = (None, None);
        for (place, step) in group.iter().enumerate() {
            let Some(tool) = step.call() else { continue };
            (first, last) = (first.or(tool.started), last.max(tool.ended));
            if tool.state == ToolState::Running {
                overview.running = Some(tool);
            }
            let mut nested = group.iter().skip(place + 1).take_while(|next| next.depth > step.depth).peekable();
            if nested.peek().is_none() {
                overview.count(&tool.name);
            }
            let failed = |step: &Rc<Step>| step.call().is_some_and(Tool::went_wrong);
            overview.failed += usize::from(failed(step) && !nested.any(failed));
        }
        overview.duration = first.zip(last).and_then(|(first, last)| last.checked_sub(first));
        overview
    }

    fn count(&mut self, name: &'a str) {
        self.calls += 1;
        match self.names.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => self.names.push((name, 1)),
        }
    }
}
