//! Tells the views when jobs may have changed, and which are on their way out.

use super::calls;
use crate::{
    Millis,
    console::{Area, News},
    gateway::Push,
    ids::JobId,
    routine::Port,
};
use std::{cell::RefCell, rc::Rc};

/// A run sends several events at once, and one reading serves them all.
const GATHER: Millis = 100;

#[derive(Clone)]
pub struct Watch {
    port: Port,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    revision: u64,
    gathering: bool,
    hidden: Vec<JobId>,
}

impl Area for Watch {
    fn new(port: Port) -> Self {
        Self { port, state: Rc::default() }
    }

    fn hear(&self, news: &News) {
        match news {
            News::Push(push) if matches!(**push, Push::JobChanged | Push::JobRemoved) => self.stir(),
            News::MissedEvents | News::Shown => self.stir(),
            _ => {}
        }
    }
}

impl Watch {
    pub fn revision(&self) -> u64 {
        self.state.borrow().revision
    }

    /// Those that the user has deleted. The gateway is told only when the time to undo that is over.
    pub fn hidden(&self) -> Vec<JobId> {
        self.state.borrow().hidden.clone()
    }

    pub fn hide(&self, job: JobId) {
        self.state.borrow_mut().hidden.push(job);
    }

    pub fn restore(&self, job: &JobId) {
        self.state.borrow_mut().hidden.retain(|hidden| hidden != job);
    }

    pub fn delete(&self, job: JobId) {
        let watch = self.clone();
        self.port.spawn(async move {
            if let Err(why) = calls::remove(&watch.port, &job).await {
                watch.restore(&job);
                watch.port.notice(why);
            }
        });
    }

    fn stir(&self) {
        if !std::mem::replace(&mut self.state.borrow_mut().gathering, true) {
            let Self { port, state } = self.clone();
            self.port.spawn(async move {
                port.sleep(GATHER).await;
                let state = &mut *state.borrow_mut();
                (state.revision, state.gathering) = (state.revision + 1, false);
            });
        }
    }
}
