//! The areas whose work is written as routines, and their place in the router.

use super::{Asker, Console, Effect, Timer};
use crate::{
    Millis,
    board::Desk,
    gateway::{Push, RunChange, RunEvent},
    ids::{AgentId, RunId, SessionKey},
    routine::{self, Port, Routines},
};
use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
    collections::VecDeque,
};

const KEPT_NEWS: usize = 500;

/// What the rest of the console tells those areas.
#[derive(Clone)]
pub(super) enum News<'a> {
    Push(Cow<'a, Push>),
    Sent(SessionKey, RunId),
    Agents(Vec<AgentId>),
    Shown,
    MissedEvents,
    RecordsChanged,
}

type Listener = Box<dyn Fn(&News)>;

/// The areas are made on first use and told through a closure, so that the router does not refer to their code,
/// which may load after it.
#[derive(Default)]
pub(super) struct Background {
    pub routines: Routines,
    board: OnceCell<(Desk, Listener)>,
    /// What they missed before that.
    early: RefCell<VecDeque<News<'static>>>,
}

impl Background {
    pub fn tell(&self, news: News<'static>) {
        let Some((_, listener)) = self.board.get() else {
            let mut early = self.early.borrow_mut();
            early.truncate(KEPT_NEWS - 1);
            return early.push_front(news);
        };
        listener(&news);
    }

    pub fn tell_push(&self, push: &Push) {
        match (self.board.get(), push) {
            (Some((_, listener)), _) => listener(&News::Push(Cow::Borrowed(push))),
            // Each piece of a stream is outdated by the next.
            (
                _,
                Push::Run(RunEvent {
                    change: RunChange::Text(_) | RunChange::MoreText(_) | RunChange::Thinking(_),
                    ..
                }),
            ) => {}
            (_, Push::Run(_)) => self.tell(News::Push(Cow::Owned(push.clone()))),
            _ => {}
        }
    }
}

fn pass_on(board: &Desk, news: &News) {
    match news {
        News::Push(push) => board.hear(push),
        News::Sent(session, run) => board.expect_reply(session, run),
        News::Agents(agents) => board.know_agents(agents.iter().cloned()),
        News::Shown => board.log().pull(),
        News::MissedEvents => board.catch_up(),
        News::RecordsChanged => board.log().hear_other_tab(),
    }
}

impl Console {
    pub fn board(&self) -> &Desk {
        let make = || {
            let board = Desk::new(self.port());
            self.background.early.take().iter().rev().for_each(|news| pass_on(&board, news));
            (board.clone(), Box::new(move |news: &News| pass_on(&board, news)) as Listener)
        };
        &self.background.board.get_or_init(make).0
    }

    pub fn port(&self) -> Port {
        self.background.routines.port()
    }

    /// Lets `work` command those areas, and carries on with whatever it began.
    pub fn act<T>(&mut self, now: Millis, work: impl FnOnce(&Self) -> T) -> (T, Vec<Effect>) {
        self.set_time(now);
        (work(self), self.settle())
    }

    pub(super) fn set_time(&mut self, now: Millis) {
        self.now = now;
        self.background.routines.set_time(now);
    }

    pub(super) fn run_routines(&mut self) {
        for effect in self.background.routines.run() {
            match effect {
                routine::Effect::Call(ticket, call) => self.call(Asker::Routine(ticket), call),
                routine::Effect::Store(ticket, transaction) => self.effects.push(Effect::Store(ticket, transaction)),
                routine::Effect::Timer(after) => self.effects.push(Effect::Timer(Timer::Routines, after)),
                routine::Effect::Notice(words) => self.effects.push(Effect::Trouble(words)),
            }
        }
    }
}
