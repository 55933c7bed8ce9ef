//! The stream of events, and the state that replaying it gives. Intents and events are stored forms.

use super::{Budget, Caution, Close, Level, Limit, Limits, Rule, Scope, Span, Tally, Work, budget::MICRO_USD_PER_CENT};
use crate::{
    Millis,
    ids::RunId,
    sync::{Fold, Index, Stamp},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, rc::Rc};

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Ledger {
    spans: Index<Span>,
    open: BTreeSet<RunId>,
    pub budgets: Vec<Budget>,
    pub limits: Limits,
    pub halted: bool,
}

/// What one device sees of a run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub work: Work,
    pub began: Millis,
    pub tally: Tally,
    pub breach: Option<Rule>,
    pub close: Option<Close>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Intent {
    Report(Box<Report>),
    /// In place of any for the same scope.
    Budget(Budget),
    Unbudget(Scope),
    Limit(Limit, u32),
    Caution(Caution),
    Halt(bool),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Began(Work, Millis),
    Metered(RunId, Tally),
    Tripped(RunId, Rule),
    Closed(RunId, Close),
    Budgeted(Budget),
    Unbudgeted(Scope),
    Crossed(Budget, Level),
    Limited(Limit, u32),
    Cautioned(Caution),
    Halted(bool),
}

impl Ledger {
    pub fn span(&self, run: &RunId) -> Option<&Rc<Span>> {
        self.spans.get(run.as_str())
    }

    pub fn spans(&self) -> impl Iterator<Item = &Rc<Span>> {
        self.spans.values()
    }

    pub fn open_spans(&self) -> impl Iterator<Item = &Rc<Span>> {
        self.open.iter().filter_map(|run| self.span(run))
    }

    /// What the ledger does not know yet.
    pub(super) fn news(&self, Report { work, began, tally, breach, close }: &Report) -> Vec<Event> {
        let (span, run) = (self.span(&work.run), || work.run.clone());
        let known = span.map(|span| span.tally).unwrap_or_default();
        let is_open = span.is_none_or(|span| span.close.is_none());
        let breach = breach.clone().filter(|_| is_open && span.is_none_or(|span| span.breach.is_none()));
        let events = [
            span.is_none().then(|| Event::Began(work.clone(), *began)),
            (known.merged(*tally) != known).then(|| Event::Metered(run(), *tally)),
            breach.map(|rule| Event::Tripped(run(), rule)),
            close.clone().filter(|_| is_open).map(|close| Event::Closed(run(), close)),
        ];
        events.into_iter().flatten().collect()
    }

    /// The warnings and stops that follow from the step from `before` to this state.
    fn consequences(&self, before: &Self, now: Millis) -> Vec<Event> {
        let levels: Vec<_> = self.budgets.iter().map(|budget| (budget, self.level(budget, now))).collect();
        let risen = levels.iter().filter(|(budget, level)| *level > before.level(budget, now));
        let caps = || levels.iter().filter(|(budget, level)| budget.caps && *level == Level::Spent);
        let dearest = u64::from(self.limits.get(Limit::RunCents)) * MICRO_USD_PER_CENT;
        let stop = |span: &Rc<Span>| {
            let rule = match caps().find(|(budget, _)| budget.scope.covers(&span.work)) {
                _ if self.halted => Rule::Halt,
                Some((budget, _)) => budget.rule(),
                None if (1..=span.tally.micro_usd).contains(&dearest) => self.limits.rule(Limit::RunCents),
                None => return None,
            };
            Some(Event::Tripped(span.work.run.clone(), rule))
        };
        let stops = self.open_spans().filter(|span| span.breach.is_none()).filter_map(stop);
        risen.map(|(budget, level)| Event::Crossed((*budget).clone(), *level)).chain(stops).collect()
    }
}

impl Fold for Ledger {
    const STREAM: &'static str = "oversight";
    const VERSION: u32 = 1;
    const WRITER: u32 = 1;

    type Intent = Intent;
    type Change = Event;

    fn decide(&self, intent: &Intent, stamp: &Stamp) -> Result<Vec<Event>, String> {
        let mut events = match intent.clone() {
            Intent::Report(report) => self.news(&report),
            Intent::Budget(budget) => vec![Event::Budgeted(budget)],
            Intent::Unbudget(scope) => vec![Event::Unbudgeted(scope)],
            Intent::Limit(limit, value) => vec![Event::Limited(limit, value)],
            Intent::Caution(caution) => vec![Event::Cautioned(caution)],
            Intent::Halt(on) => vec![Event::Halted(on)],
        };
        let mut after = self.clone();
        events.iter().for_each(|event| after.apply(event.clone(), stamp));
        events.extend(after.consequences(self, stamp.at));
        Ok(events)
    }

    fn apply(&mut self, event: Event, _: &Stamp) {
        match event {
            Event::Began(work, began) if self.span(&work.run).is_none() => {
                self.open.insert(work.run.clone());
                self.spans.add(Span { work, began, tally: Tally::default(), breach: None, close: None }.into());
            }
            Event::Began(..) | Event::Crossed(..) => {}
            Event::Metered(run, tally) => self.spans.edit(run.as_str(), |span| span.tally = span.tally.merged(tally)),
            Event::Tripped(run, rule) => self.spans.edit(run.as_str(), |span| _ = span.breach.get_or_insert(rule)),
            Event::Closed(run, close) => {
                self.open.remove(&run);
                self.spans.edit(run.as_str(), |span| _ = span.close.get_or_insert(close));
            }
            Event::Budgeted(budget) => match self.budgets.iter_mut().find(|other| other.scope == budget.scope) {
                Some(known) => *known = budget,
                None => self.budgets.push(budget),
            },
            Event::Unbudgeted(scope) => self.budgets.retain(|budget| budget.scope != scope),
            Event::Limited(limit, value) => _ = self.limits.chosen.insert(limit, value),
            Event::Cautioned(caution) => self.limits.caution = caution,
            Event::Halted(on) => self.halted = on,
        }
    }
}
