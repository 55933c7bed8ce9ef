//! The list of sessions as lines: by agent, then pinned and grouped, with children under their parents.

use super::{Roster, Status};
use crate::{
    Millis,
    gateway::Session,
    ids::{AgentId, SessionKey},
    text::Text,
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    Agent { id: AgentId, name: String, fold: String, folded: bool },
    Group { name: String, fold: String, folded: bool, count: usize },
    Session(Entry),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub key: SessionKey,
    pub title: String,
    pub status: Status,
    pub unread: bool,
    pub pinned: bool,
    pub active_at: Millis,
    pub depth: usize,
    /// Whether its children are folded away, if it has any. Its key names the fold.
    pub folded: Option<bool>,
}

/// How the user has arranged the list.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Outline {
    pub filter: String,
    pub folded: BTreeSet<String>,
}

impl Outline {
    /// `open` is listed even if the gateway does not have it yet.
    pub fn lines(&self, roster: &Roster, open: Option<&SessionKey>) -> Vec<Line> {
        let agents = &roster.catalog().agents.0;
        let expected: BTreeSet<&SessionKey> = open.into_iter().chain(agents.iter().map(|agent| &agent.main)).collect();
        let unlisted = expected.into_iter().filter(|key| roster.get(key).is_none() && !roster.is_hidden(key));
        let mut sessions: Vec<Rc<Session>> = unlisted.map(|key| Rc::new(Session::blank(key.clone()))).collect();
        let needle = self.filter.trim().to_lowercase();
        sessions.extend(roster.listed().cloned());
        sessions.retain(|session| needle.is_empty() || matches(roster, session, &needle));
        sessions.sort_by_key(|session| {
            let is_main = agents.iter().any(|agent| agent.main == session.key);
            (!is_main, !session.pinned, session.id.is_some(), Reverse(session.active_at))
        });

        let (roots, children) = families(&sessions);
        let mut tree = Tree { outline: self, roster, children, lines: Vec::new() };
        let owner = |session: &Session| session.key.agent().or(agents.first().map(|agent| agent.id.clone()));
        let mut owners: Vec<Option<AgentId>> = agents.iter().map(|agent| Some(agent.id.clone())).collect();
        let strangers: BTreeSet<_> = roots.iter().map(|root| owner(root)).filter(|id| !owners.contains(id)).collect();
        owners.extend(strangers);
        for id in owners {
            let own: Vec<&Session> = roots.iter().copied().filter(|root| owner(root) == id).collect();
            if !own.is_empty() {
                tree.agent(id, &own);
            }
        }
        tree.lines
    }

    pub fn toggle(&mut self, fold: &str) {
        if !self.folded.remove(fold) {
            self.folded.insert(fold.into());
        }
    }

    /// A filter shows every match, folded or not.
    fn is_folded(&self, fold: &str) -> bool {
        self.filter.trim().is_empty() && self.folded.contains(fold)
    }
}

fn matches(roster: &Roster, session: &Session, needle: &str) -> bool {
    let group = session.group.as_deref().unwrap_or_default();
    [&roster.title(&session.key), group].iter().any(|text| text.to_lowercase().contains(needle))
}

type Children<'a> = BTreeMap<&'a SessionKey, Vec<&'a Session>>;

/// A session is a root if its parent is not listed, if the user gave it a place of its own, or if its
/// ancestors run in a circle.
fn families(sessions: &[Rc<Session>]) -> (Vec<&Session>, Children<'_>) {
    const DEEPEST: usize = 16;
    let by_key: BTreeMap<&SessionKey, &Session> = sessions.iter().map(|session| (&session.key, &**session)).collect();
    let parent = |session: &Session| {
        session
            .parent
            .as_ref()
            .filter(|_| !session.pinned && session.group.is_none())
            .and_then(|key| by_key.get(key).copied())
    };
    let (mut roots, mut children) = (Vec::new(), Children::new());
    for session in sessions.iter().map(Rc::as_ref) {
        let rooted = std::iter::successors(Some(session), |session| parent(session)).nth(DEEPEST).is_none();
        match parent(session).filter(|_| rooted) {
            Some(parent) => children.entry(&parent.key).or_default().push(session),
            None => roots.push(session),
        }
    }
    (roots, children)
}

struct Tree<'a> {
    outline: &'a Outline,
    roster: &'a Roster,
    children: Children<'a>,
    lines: Vec<Line>,
}

impl<'a> Tree<'a> {
    fn agent(&mut self, id: Option<AgentId>, roots: &[&'a Session]) {
        let known = self.roster.catalog().agents.0.iter().find(|agent| Some(&agent.id) == id.as_ref());
        let scope = id.as_ref().map_or("", AgentId::as_str).to_owned();
        if let Some(id) = id {
            let (name, fold) = (known.map_or(&scope, |agent| &agent.name).clone(), format!("@{scope}"));
            let folded = self.outline.is_folded(&fold);
            self.lines.push(Line::Agent { id, name, fold, folded });
            if folded {
                return;
            }
        }
        let (mut groups, mut rest) = (BTreeMap::<&str, Vec<&Session>>::new(), Vec::new());
        for &root in roots {
            let is_main = known.is_some_and(|agent| agent.main == root.key);
            match &root.group {
                _ if root.pinned || (is_main && root.group.is_none()) => self.session(root, 0),
                Some(group) => groups.entry(group).or_default().push(root),
                None => rest.push(root),
            }
        }
        let grouped = !groups.is_empty();
        for (name, members) in groups {
            // The board files its runs under one name, whatever the language of the device that starts them.
            let shown = if name == Text::Board.english() { Text::Board.get() } else { name };
            self.group(shown, format!("@{scope}/{name}"), &members);
        }
        if grouped && !rest.is_empty() {
            self.group(Text::Ungrouped.get(), format!("@{scope}/"), &rest);
        } else {
            rest.into_iter().for_each(|root| self.session(root, 0));
        }
    }

    fn group(&mut self, name: &str, fold: String, members: &[&'a Session]) {
        let folded = self.outline.is_folded(&fold);
        self.lines.push(Line::Group { name: name.into(), fold, folded, count: members.len() });
        members.iter().filter(|_| !folded).for_each(|member| self.session(member, 0));
    }

    fn session(&mut self, session: &'a Session, depth: usize) {
        let children = self.children.remove(&session.key);
        let folded = self.outline.is_folded(session.key.as_str());
        let status = self.roster.status(&session.key);
        self.lines.push(Line::Session(Entry {
            key: session.key.clone(),
            title: self.roster.title(&session.key),
            status,
            // The gateway counts the user's own prompt as unread; there is news only when the run ends.
            unread: session.unread && !status.is_working(),
            pinned: session.pinned,
            active_at: session.active_at,
            depth,
            folded: children.as_ref().map(|_| folded),
        }));
        children.into_iter().flatten().filter(|_| !folded).for_each(|child| self.session(child, depth + 1));
    }
}
