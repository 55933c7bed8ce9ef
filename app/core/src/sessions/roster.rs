//! Keeps the list of sessions in step with the gateway.

use super::{Catalog, Edit, NewSession, Status, status::Statuses};
use crate::{
    Millis,
    gateway::{Agents, Call, Failure, Model, Reply, RunChange, Session, SessionPage},
    ids::SessionKey,
    native,
    text::Text,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

const PAGE: u64 = 200;
const RELIST_PAUSE: Millis = 300;
const BUSY_PAUSE: Millis = 2000;
/// Ends a walk through ancestors that run in a circle.
const MOST_ANCESTORS: usize = 16;

/// What is cached between visits.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub sessions: Vec<Rc<Session>>,
    pub catalog: Rc<Catalog>,
}

#[allow(clippy::large_enum_variant, reason = "events are passed on, never kept")]
pub enum Event {
    Cached(Snapshot),
    Connected,
    Native(native::Listing),
    Changed(Session),
    Deleted(SessionKey),
    Stale,
    CatalogStale,
    Run(SessionKey, RunChange),
    Idle(SessionKey),
    /// The user went to this session, or away from it.
    Visited(SessionKey),
    Create(NewSession),
    Edit(SessionKey, Edit),
    /// Takes it off the list until `Restore` or `Delete`, so that deleting can be undone.
    Hide(SessionKey),
    Restore(SessionKey),
    Delete(SessionKey),
    Answer(Ask, Reply),
    Timer,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Call(Ask, Call),
    Timer(Millis),
    Changed,
    Created(SessionKey, Result<(), String>),
    Reset(SessionKey),
    /// `here` is whether this tab deleted it.
    Gone {
        key: SessionKey,
        here: bool,
    },
    Trouble(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ask {
    Page(u64),
    Agents,
    Models,
    RestOfModels,
    Describe,
    Create(SessionKey),
    Edit(SessionKey, Edit, Option<Rc<Session>>),
    Delete(SessionKey),
}

/// A reading of the whole list, which may take several pages.
#[derive(Default)]
struct Listing {
    seen: BTreeSet<SessionKey>,
    again: bool,
    /// A deletion moved the later pages up, so a session may have slipped between two.
    shifted: bool,
}

#[derive(Default)]
pub struct Roster {
    sessions: BTreeMap<SessionKey, Rc<Session>>,
    catalog: Rc<Catalog>,
    statuses: Statuses,
    hidden: BTreeSet<SessionKey>,
    /// A run ends with several rows that say "unread", and one call answers them all.
    marking_read: BTreeSet<SessionKey>,
    listing: Option<Listing>,
    subscribed: bool,
    known: bool,
    /// The native host has spoken, so the cache has nothing to add of its agents.
    knows_natives: bool,
    error: Option<String>,
    revision: u64,
    /// The number of unread sessions, and the revision at which they were counted.
    unread: Cell<(usize, u64)>,
}

impl Roster {
    pub fn get(&self, key: &SessionKey) -> Option<&Rc<Session>> {
        self.sessions.get(key)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Rc<Session>> {
        self.sessions.values().filter(|session| !session.archived && !self.is_hidden(&session.key))
    }

    pub fn is_hidden(&self, key: &SessionKey) -> bool {
        self.hidden.contains(key)
    }

    pub fn catalog(&self) -> &Rc<Catalog> {
        &self.catalog
    }

    pub fn groups(&self) -> BTreeSet<String> {
        self.listed().filter_map(|session| session.group.clone()).collect()
    }

    /// Whether there is a list to show, from the cache or the gateway.
    pub fn is_known(&self) -> bool {
        self.known
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Changes whenever anything shown does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { sessions: self.sessions.values().cloned().collect(), catalog: self.catalog.clone() }
    }

    pub fn status(&self, key: &SessionKey) -> Status {
        self.statuses.of(key, self.get(key).map(Rc::as_ref))
    }

    /// Counts anew only after a change, since views ask at every streamed token.
    pub fn unread(&self) -> usize {
        if self.unread.get().1 != self.revision {
            let unread = self.listed().filter(|session| session.unread && !self.status(&session.key).is_working());
            self.unread.set((unread.count(), self.revision));
        }
        self.unread.get().0
    }

    /// Whether `key` is `owner` itself, or a sub-agent at any depth below it. A branch is not.
    pub fn works_for(&self, key: &SessionKey, owner: &SessionKey) -> bool {
        let employer = |key: &&SessionKey| self.get(key).filter(|session| session.depth > 0)?.parent.as_ref();
        std::iter::successors(Some(key), employer).take(MOST_ANCESTORS).any(|key| key == owner)
    }

    /// Not every row lists them; then they are those of its model.
    pub fn thinking_levels(&self, key: &SessionKey) -> &[String] {
        let row = self.get(key);
        match row.map(|row| &row.thinking_levels).filter(|levels| !levels.is_empty()) {
            Some(levels) => levels,
            None => self.catalog.thinking_levels(key, row.and_then(|row| row.model.as_deref())),
        }
    }

    pub fn is_main(&self, key: &SessionKey) -> bool {
        self.catalog.agents.of(key).map_or(key.name() == "main", |agent| agent.main == *key)
    }

    pub fn title(&self, key: &SessionKey) -> String {
        let session = self.get(key);
        let is_main = self.is_main(key);
        let named = session.and_then(|session| session.label.as_ref().or(session.title.as_ref().filter(|_| !is_main)));
        match named {
            Some(name) => name,
            None if is_main => Text::MainSession.get(),
            None if key.name().starts_with("dashboard:") => Text::UntitledSession.get(),
            None => key.name(),
        }
        .to_owned()
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let mut effects = Vec::new();
        let out = &mut effects;
        match event {
            Event::Cached(snapshot) if !self.known => {
                for session in snapshot.sessions.into_iter().filter(|it| !(self.knows_natives && it.key.is_native())) {
                    self.sessions.entry(session.key.clone()).or_insert(session);
                }
                let before = std::mem::replace(&mut self.catalog, snapshot.catalog);
                if self.knows_natives {
                    let natives = before.agents.0.iter().filter(|agent| agent.id.is_native()).cloned().collect();
                    self.take_natives(
                        native::Listing { agents: natives, models: before.native_models.clone(), sessions: None },
                        out,
                    );
                }
                self.known = true;
            }
            Event::Cached(_) => {}
            Event::Connected => {
                self.subscribed = false;
                self.statuses.reconnect();
                self.list(out);
                read_catalog(out);
            }
            Event::Native(listing) => self.take_natives(listing, out),
            Event::Changed(session) => self.take(session, out),
            Event::Deleted(key) => self.forget(key, out),
            Event::Stale => out.push(Effect::Timer(RELIST_PAUSE)),
            Event::CatalogStale => read_catalog(out),
            Event::Run(key, change) => {
                if !self.statuses.follow_run(key, &change) {
                    return effects;
                }
            }
            Event::Idle(key) => self.statuses.forget_if(&key, Status::is_working),
            Event::Visited(key) => self.statuses.forget_if(&key, |status| !status.is_working()),
            Event::Create(new) => {
                let depth = new.parent.as_ref().and_then(|parent| self.get(parent)).map_or(0, |parent| parent.depth);
                out.push(Effect::Call(Ask::Create(new.key.clone()), new.call(depth + 1)));
            }
            Event::Edit(key, edit) => self.edit(key, edit, out),
            Event::Hide(key) => _ = self.hidden.insert(key),
            Event::Restore(key) => _ = self.hidden.remove(&key),
            Event::Delete(key) if self.is_hidden(&key) => {
                let call = Call::new("sessions.delete", json!({ "key": key }));
                out.push(Effect::Call(Ask::Delete(key), call));
            }
            Event::Delete(_) => {}
            Event::Answer(ask, reply) => self.answered(ask, reply, out),
            Event::Timer => self.list(out),
        }
        self.revision += 1;
        effects
    }

    fn edit(&mut self, key: SessionKey, edit: Edit, out: &mut Vec<Effect>) {
        let before = self.get(&key).cloned();
        self.sessions.entry(key.clone()).and_modify(|session| edit.preview(Rc::make_mut(session)));
        match edit {
            Edit::Unread(false) if !self.marking_read.insert(key.clone()) => return,
            Edit::Unread(true) => _ = self.marking_read.remove(&key),
            _ => {}
        }
        out.push(Effect::Call(Ask::Edit(key.clone(), edit.clone(), before), edit.call(&key)));
    }

    fn list(&mut self, out: &mut Vec<Effect>) {
        match &mut self.listing {
            Some(listing) => listing.again = true,
            None => {
                self.listing = Some(Listing::default());
                self.read_page(0, out);
            }
        }
    }

    fn read_page(&self, offset: u64, out: &mut Vec<Effect>) {
        let method = if self.subscribed { "sessions.list" } else { "sessions.subscribe" };
        let params = json!({ "limit": PAGE, "offset": offset, "includeDerivedTitles": true });
        out.push(Effect::Call(Ask::Page(offset), Call::new(method, params)));
    }

    fn take_page(&mut self, offset: u64, page: SessionPage, out: &mut Vec<Effect>) {
        (self.subscribed, self.known, self.error) = (true, true, None);
        Rc::make_mut(&mut self.catalog).default_model = page.default_model;
        page.sessions.into_iter().for_each(|session| self.take(session, out));
        if let Some(next) = page.next_offset.filter(|next| *next > offset) {
            return self.read_page(next, out);
        }
        let listing = self.listing.take().unwrap_or_default();
        self.sessions.retain(|key, _| listing.shifted || listing.seen.contains(key) || key.is_native());
        out.push(Effect::Changed);
        out.extend((listing.again || listing.shifted).then_some(Effect::Timer(RELIST_PAUSE)));
    }

    fn take_natives(&mut self, native::Listing { agents, models, sessions }: native::Listing, out: &mut Vec<Effect>) {
        self.knows_natives = true;
        let catalog = Rc::make_mut(&mut self.catalog);
        catalog.take_agents(true, agents);
        catalog.native_models = models;
        if let Some(sessions) = sessions {
            self.sessions.retain(|key, _| !key.is_native());
            sessions.into_iter().for_each(|session| self.take(session, out));
        }
        out.push(Effect::Changed);
    }

    fn take(&mut self, session: Session, out: &mut Vec<Effect>) {
        let known = self.sessions.get(&session.key).map(Rc::as_ref);
        if known.is_none_or(|known| known.id != session.id || known.sampled_at <= session.sampled_at) {
            self.statuses.follow_row(&session, known);
            self.put(session, out);
        } else {
            self.saw(&session.key);
        }
    }

    /// `sessions.describe` does not say whether a run is under way, so it leaves that to rows that do.
    fn take_description(&mut self, mut session: Session, out: &mut Vec<Effect>) {
        let known = self.get(&session.key).filter(|known| known.id == session.id);
        if known.is_none_or(|known| known.sampled_at <= session.sampled_at) {
            (session.running, session.sampled_at) = known.map_or((false, 0), |known| (known.running, known.sampled_at));
            self.put(session, out);
        }
    }

    fn saw(&mut self, key: &SessionKey) {
        if let Some(listing) = &mut self.listing {
            listing.seen.insert(key.clone());
        }
    }

    fn put(&mut self, mut session: Session, out: &mut Vec<Effect>) {
        self.saw(&session.key);
        // Not every description includes the title.
        if let Some(known) = self.get(&session.key).filter(|known| known.id == session.id) {
            session.title = session.title.or(known.title.clone());
        }
        self.sessions.insert(session.key.clone(), Rc::new(session));
        if out.last() != Some(&Effect::Changed) {
            out.push(Effect::Changed);
        }
    }

    fn forget(&mut self, key: SessionKey, out: &mut Vec<Effect>) {
        self.listing.iter_mut().for_each(|listing| listing.shifted = true);
        self.sessions.remove(&key);
        self.statuses.forget_if(&key, |_| true);
        out.extend([Effect::Changed, Effect::Gone { here: self.hidden.remove(&key), key }]);
    }

    fn answered(&mut self, ask: Ask, reply: Reply, out: &mut Vec<Effect>) {
        let trouble = |text: Text, failure: &Failure| Effect::Trouble(text.with(&[("cause", failure.message())]));
        let describe = |key: &SessionKey| {
            let params = json!({ "key": key, "includeDerivedTitles": true });
            Effect::Call(Ask::Describe, Call::new("sessions.describe", params))
        };
        if let Ask::Edit(key, Edit::Unread(false), _) = &ask {
            self.marking_read.remove(key);
        }
        match (ask, reply) {
            (Ask::Page(offset), Ok(page)) => self.take_page(offset, SessionPage::read(&page), out),
            (Ask::Page(_), Err(failure)) => {
                self.listing = None;
                self.error = (failure != Failure::Disconnected).then(|| failure.message().into());
                out.extend(matches!(failure, Failure::Busy { .. }).then_some(Effect::Timer(BUSY_PAUSE)));
            }
            (Ask::Agents, Ok(list)) => {
                Rc::make_mut(&mut self.catalog).take_agents(false, Agents::read(&list).0);
                out.push(Effect::Changed);
            }
            (ask @ (Ask::Models | Ask::RestOfModels), Ok(list)) => {
                Rc::make_mut(&mut self.catalog).models = Model::read_all(&list);
                let rest = Model::call_for_rest(&list).filter(|_| ask == Ask::Models);
                out.extend(rest.map(|call| Effect::Call(Ask::RestOfModels, call)));
                out.push(Effect::Changed);
            }
            (Ask::Describe, Ok(reply)) => {
                if let Some(session) = reply.get("session").and_then(Session::read) {
                    self.take_description(session, out);
                }
            }
            (Ask::Agents | Ask::Models | Ask::RestOfModels | Ask::Describe, Err(_)) => {}
            (Ask::Create(key), Ok(_)) => out.extend([describe(&key), Effect::Created(key, Ok(()))]),
            (Ask::Create(key), Err(failure)) => out.push(Effect::Created(key, Err(failure.message().into()))),
            (Ask::Edit(key, Edit::Reset, _), Ok(_)) => out.push(Effect::Reset(key)),
            (Ask::Edit(key, ..), Ok(_)) => out.push(describe(&key)),
            (Ask::Edit(key, edit, before), Err(failure)) => {
                if let Some(text) = edit.failure() {
                    // If a newer row has come, or the session has gone, there is no preview left to undo.
                    if let (Some(shown), Some(before)) = (self.sessions.get_mut(&key), before)
                        && shown.sampled_at == before.sampled_at
                    {
                        *shown = before;
                    }
                    out.extend([trouble(text, &failure), describe(&key)]);
                }
            }
            (Ask::Delete(key), Ok(_)) => self.forget(key, out),
            (Ask::Delete(key), Err(failure)) => {
                self.hidden.remove(&key);
                out.push(trouble(Text::DeleteFailed, &failure));
            }
        }
    }
}

fn read_catalog(out: &mut Vec<Effect>) {
    out.push(Effect::Call(Ask::Agents, Call::new("agents.list", json!({}))));
    out.push(Effect::Call(Ask::Models, Model::list_call()));
}
