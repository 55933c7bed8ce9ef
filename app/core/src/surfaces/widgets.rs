//! Fetches widgets, follows the open session's dashboard, and carries out what widgets ask for.

use super::{
    Dashboard, Document, Outcome, Owner, Pinned, Request,
    actions::{self, Allowance},
    dashboard::{Pass, pin_name},
    shelf,
};
use crate::{
    Millis,
    console::{Area, News},
    gateway::{
        Call, Failure, Push,
        json::Fields,
        widget::{Event, Widget},
    },
    ids::SessionKey,
    routine::Port,
    text::Text,
};
use serde_json::json;
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// A ticket lasts 20 minutes.
const PASS_LIFE: Millis = 15 * 60_000;
const LONGEST_TITLE: usize = 40;

/// Why a widget cannot be shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Missing {
    Offline,
    Failed(String),
}

impl From<Failure> for Missing {
    fn from(failure: Failure) -> Self {
        if failure == Failure::Disconnected { Self::Offline } else { Self::Failed(failure.message().into()) }
    }
}

struct Known {
    dashboard: Rc<Dashboard>,
    passes: Vec<Pass>,
    at: Millis,
    connection: Option<u64>,
}

struct State {
    watched: Option<SessionKey>,
    /// The connection on which the watched dashboard was asked for, unless it has changed since.
    asked: Option<u64>,
    /// Only those with widgets.
    known: BTreeMap<SessionKey, Known>,
    /// The tab that the agent last pointed to, and when.
    shown: Option<(Rc<str>, Millis)>,
    allowed_hosts: BTreeSet<String>,
    prompts: Allowance,
    calls: Allowance,
}

#[derive(Clone)]
pub struct Widgets {
    port: Port,
    state: Rc<RefCell<State>>,
}

impl Area for Widgets {
    fn new(port: Port) -> Self {
        let state = State {
            watched: None,
            asked: None,
            known: BTreeMap::new(),
            shown: None,
            allowed_hosts: BTreeSet::new(),
            prompts: Allowance::of_prompts(),
            calls: Allowance::of_calls(),
        };
        let widgets = Self { port, state: Rc::new(RefCell::new(state)) };
        widgets.port.spawn(widgets.clone().follow());
        widgets
    }

    fn hear(&self, news: &News) {
        let mut state = self.state.borrow_mut();
        match news {
            News::MissedEvents => state.asked = None,
            News::Push(push) => match &**push {
                Push::Widget(Event::Changed(session)) if state.watched.as_ref() == Some(session) => state.asked = None,
                Push::Widget(Event::Shown(session, tab)) if state.watched.as_ref() == Some(session) => {
                    state.shown = Some((tab.clone(), self.port.now()));
                }
                Push::SessionDeleted(session) => {
                    state.known.remove(session);
                    self.port.spawn(shelf::forget(self.port.clone(), session.clone()));
                }
                _ => {}
            },
            _ => {}
        }
    }
}

impl Widgets {
    pub fn watch(&self, session: SessionKey) {
        let mut state = self.state.borrow_mut();
        (state.watched, state.asked, state.shown) = (Some(session), None, None);
    }

    pub fn unwatch(&self, session: &SessionKey) {
        self.state.borrow_mut().watched.take_if(|watched| watched == session);
    }

    pub fn dashboard(&self, session: &SessionKey) -> Option<Rc<Dashboard>> {
        self.state.borrow().known.get(session).map(|known| known.dashboard.clone())
    }

    pub fn shown_tab(&self) -> Option<(Rc<str>, Millis)> {
        self.state.borrow().shown.clone()
    }

    /// For as long as this tab is open.
    pub fn allow_hosts(&self, hosts: &[String]) {
        self.state.borrow_mut().allowed_hosts.extend(hosts.iter().cloned());
    }

    pub fn allows(&self, hosts: &[String]) -> bool {
        hosts.iter().all(|host| self.state.borrow().allowed_hosts.contains(host))
    }

    async fn follow(self) {
        let is_due = || {
            let (state, connection) = (self.state.borrow(), self.port.connection());
            state.watched.is_some() && connection.is_some() && state.asked != connection
        };
        loop {
            self.port.until(is_due).await;
            self.state.borrow_mut().asked = self.port.connection();
            let Some(session) = self.state.borrow().watched.clone() else { continue };
            // A gateway that has no dashboards refuses, and then there is nothing to show.
            if let Err(Failure::Busy { after: Some(after), .. }) = self.refresh(&session).await {
                self.port.sleep(after.max(1000)).await;
                self.state.borrow_mut().asked = None;
            }
        }
    }

    async fn refresh(&self, session: &SessionKey) -> Result<(), Failure> {
        let board = self.port.call(Call::new("board.get", json!({ "sessionKey": session }))).await?;
        let (dashboard, passes) = Dashboard::read(&board);
        let known = &mut self.state.borrow_mut().known;
        if dashboard.tabs.is_empty() {
            known.remove(session);
        } else {
            let (at, connection) = (self.port.now(), self.port.connection());
            known.insert(session.clone(), Known { dashboard: dashboard.into(), passes, at, connection });
        }
        Ok(())
    }

    /// A widget that has been replaced gets none, so it cannot use its successor's grants.
    async fn pass(&self, session: &SessionKey, widget: &Pinned) -> Result<Pass, Missing> {
        let is_fresh = |known: &Known| {
            known.connection == self.port.connection() && self.port.now().abs_diff(known.at) < PASS_LIFE
        };
        if !self.state.borrow().known.get(session).is_some_and(is_fresh) {
            self.refresh(session).await?;
        }
        let state = self.state.borrow();
        let mut passes = state.known.get(session).into_iter().flat_map(|known| &known.passes);
        let pass = passes.find(|pass| pass.widget.version() == widget.version());
        pass.cloned().ok_or_else(|| Missing::Failed(Text::WidgetNotServed.get().into()))
    }

    /// Where on the gateway a pinned widget's document is.
    pub async fn path_of(self, session: SessionKey, widget: Rc<Pinned>) -> Result<String, Missing> {
        Ok(self.pass(&session, &widget).await?.path)
    }

    /// Makes the next use of a pinned widget ask for new tickets, after one was refused.
    pub fn distrust_passes(&self) {
        self.state.borrow_mut().known.values_mut().for_each(|known| known.connection = None);
    }

    /// The document of a widget in the transcript. The gateway may have replaced it, so it is asked first.
    pub async fn document(self, session: SessionKey, id: Rc<str>) -> Result<Document, Missing> {
        let html = match self.port.call(Call::new("canvas.document.view", json!({ "docId": id }))).await {
            Ok(reply) => {
                let html: String = reply.read("html").unwrap_or_default();
                self.port.spawn(shelf::keep(self.port.clone(), session, id.to_string(), html.clone()));
                html
            }
            Err(failure) => shelf::find(&self.port, &session, &id).await.ok_or(match failure {
                // Its one answer for a document that is gone, too large or switched off.
                Failure::Busy { .. } => Missing::Failed(Text::WidgetExpired.get().into()),
                other => other.into(),
            })?,
        };
        Document::read(&html, &[]).map_err(Missing::Failed)
    }

    pub fn pin(&self, session: &SessionKey, widget: &Widget) {
        let content = json!({ "kind": "canvas-doc", "docId": widget.id });
        let title = widget.title.as_ref().map(|title| title.chars().take(LONGEST_TITLE).collect::<String>());
        let params = json!({ "sessionKey": session, "name": pin_name(widget), "content": content });
        self.port
            .spawn(self.clone().change(session.clone(), Call::new("board.widget.put", params).with("title", title)));
    }

    /// Ends once the dashboard shows how it went. A widget that the agent has replaced meanwhile stays.
    pub async fn unpin(self, session: SessionKey, widget: Rc<Pinned>) {
        let is_there = |dashboard: Rc<Dashboard>| dashboard.widgets().any(|other| other.version() == widget.version());
        if self.dashboard(&session).is_some_and(is_there) {
            let removal = json!({ "kind": "widget_remove", "name": widget.name });
            let call = Call::new("board.update", json!({ "sessionKey": session, "ops": [removal] }));
            self.change(session, call).await;
        }
    }

    /// Covers only the revision that was shown.
    pub fn decide(&self, session: &SessionKey, widget: &Pinned, allowed: bool) {
        let params = json!({
            "sessionKey": session,
            "name": widget.name,
            "revision": widget.revision,
            "instanceId": widget.instance,
            "decision": if allowed { "granted" } else { "rejected" },
        });
        self.port.spawn(self.clone().change(session.clone(), Call::new("board.widget.grant", params)));
    }

    async fn change(self, session: SessionKey, call: Call) {
        if let Err(failure) = self.port.call(call).await {
            self.port.notice(Text::DashboardUnchanged.with(&[("cause", failure.message())]));
        }
        _ = self.refresh(&session).await;
    }

    /// `gesture` says whether the user has just clicked or typed in the widget.
    pub async fn perform(self, owner: Owner, request: Request, gesture: bool) -> Result<Outcome, String> {
        let may_prompt = owner.pinned.as_ref().is_none_or(|pinned| pinned.may_prompt());
        let outcome = match request {
            Request::Granted(call) => return self.call_as(&owner, call).await.map(Outcome::Answer),
            _ if !gesture => Err(Text::WidgetNeedsGesture),
            Request::Open(address) => actions::link(&address),
            Request::Action { note, .. } if !may_prompt => {
                let call = Call::new("board.event", json!({ "payload": note }));
                return self.call_as(&owner, call).await.map(|_| Outcome::Noted);
            }
            Request::Prompt(text) | Request::Action { prompt: text, .. } => actions::prompt(&text).and_then(|words| {
                let allowed = self.state.borrow_mut().prompts.take(self.port.now());
                let outcome = if may_prompt { Outcome::Say(words) } else { Outcome::Confirm(words) };
                allowed.then_some(outcome).ok_or(Text::WidgetTooManyPrompts)
            }),
        };
        outcome.map_err(|refusal| refusal.get().into())
    }

    async fn call_as(&self, owner: &Owner, call: Call) -> Result<serde_json::Value, String> {
        let widget = owner.pinned.as_ref().ok_or(Text::WidgetNotPinned.get())?;
        if !self.state.borrow_mut().calls.take(self.port.now()) {
            return Err(Text::WidgetTooManyCalls.get().into());
        }
        let pass = self.pass(&owner.session, widget).await.map_err(|missing| match missing {
            Missing::Offline => Text::NotConnected.get().into(),
            Missing::Failed(cause) => cause,
        })?;
        self.port.call(call.with("ticket", Some(pass.ticket))).await.map_err(|failure| failure.message().into())
    }
}
