//! Follows the git state of the folder on screen. Each look is a command, and those are rationed.

use super::Git;
use crate::{
    Millis, cache,
    console::{Area, News},
    gateway::Failure,
    ids::SessionKey,
    routine::Port,
    sessions::Roster,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

const MINUTE: Millis = 60_000;
const LOOKS_A_MINUTE: usize = 4;
/// So that passing through sessions, or a burst of changes, costs no more than one look.
const SETTLING: Millis = 1500;

pub fn folder_of(roster: &Roster, session: &SessionKey) -> Option<String> {
    let own = roster.get(session).and_then(|row| row.folder.clone());
    own.or_else(|| roster.catalog().agents.of(session)?.workspace.clone())
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sight {
    pub at: Millis,
    pub git: Git,
}

#[derive(Default)]
struct State {
    shown: Option<String>,
    /// A sight from before this moment is out of date.
    wanted_since: Option<Millis>,
    sights: BTreeMap<String, Rc<Sight>>,
    /// When the latest looks were taken, the oldest first.
    looks: VecDeque<Millis>,
}

#[derive(Clone)]
pub struct Checkouts {
    port: Port,
    state: Rc<RefCell<State>>,
}

impl Area for Checkouts {
    fn new(port: Port) -> Self {
        let checkouts = Self { port, state: Rc::default() };
        checkouts.port.spawn(checkouts.clone().follow());
        checkouts
    }

    fn hear(&self, _: &News) {}
}

impl Checkouts {
    pub fn sight(&self, folder: &str) -> Option<Rc<Sight>> {
        self.state.borrow().sights.get(folder).cloned()
    }

    /// Whether a newer sight is to come.
    pub fn is_looking(&self) -> bool {
        self.state.borrow().wanted_since.is_some()
    }

    /// What this device saw within the last minute will do.
    pub fn show(&self, folder: Option<String>) {
        let mut state = self.state.borrow_mut();
        state.wanted_since = folder.as_ref().map(|_| self.port.now().saturating_sub(MINUTE));
        state.shown = folder.clone();
        if let Some(folder) = folder {
            let checkouts = self.clone();
            self.port.spawn(async move { checkouts.recall(&folder).await });
        }
    }

    /// The folder may have changed.
    pub fn refresh(&self) {
        let mut state = self.state.borrow_mut();
        state.wanted_since = state.shown.as_ref().map(|_| self.port.now());
    }

    async fn follow(self) {
        loop {
            self.port.until(|| self.is_looking() && self.port.connection().is_some()).await;
            self.port.wait(self.pause(), || !self.is_looking()).await;
            let (Some(folder), Some(since)) = self.wanted() else { continue };
            // Another tab may have looked meanwhile.
            self.recall(&folder).await;
            let is_fresh = self.sight(&folder).is_some_and(|sight| (since..=self.port.now()).contains(&sight.at));
            let is_done = is_fresh || self.look(&folder).await;
            if is_done && self.wanted() == (Some(folder), Some(since)) {
                self.state.borrow_mut().wanted_since = None;
            }
        }
    }

    fn wanted(&self) -> (Option<String>, Option<Millis>) {
        let state = self.state.borrow();
        (state.shown.clone(), state.wanted_since)
    }

    fn pause(&self) -> Millis {
        let looks = &self.state.borrow().looks;
        let free_at = looks.front().filter(|_| looks.len() == LOOKS_A_MINUTE).map_or(0, |oldest| oldest + MINUTE);
        free_at.saturating_sub(self.port.now()).clamp(SETTLING, MINUTE)
    }

    /// False if it must be done again.
    async fn look(&self, folder: &str) -> bool {
        let at = self.port.now();
        {
            let looks = &mut self.state.borrow_mut().looks;
            looks.push_back(at);
            looks.drain(..looks.len().saturating_sub(LOOKS_A_MINUTE));
        }
        let git = match Git::of(&self.port, folder).await {
            Ok(git) => git,
            Err(Failure::Disconnected) => return false,
            // The commands are used up by work that someone is waiting for.
            Err(Failure::Busy { after: Some(after), .. }) => {
                self.port.wait(after, || !self.is_looking()).await;
                return false;
            }
            Err(failure) => Git::Unreadable(failure.message().into()),
        };
        if !matches!(git, Git::Unreadable(_)) {
            cache::keep(&self.port, &cache_name(folder), &(at, &git));
        }
        self.state.borrow_mut().sights.insert(folder.into(), Rc::new(Sight { at, git }));
        true
    }

    async fn recall(&self, folder: &str) {
        let Some((_, (at, git))) = cache::recall(&self.port, &cache_name(folder)).await else { return };
        if self.sight(folder).is_none_or(|sight| sight.at < at) {
            self.state.borrow_mut().sights.insert(folder.into(), Rc::new(Sight { at, git }));
        }
    }
}

fn cache_name(folder: &str) -> String {
    format!("git {folder}")
}
