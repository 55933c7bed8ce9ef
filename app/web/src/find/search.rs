//! Search of every session and task, or of one session. The index lives only as long as this component.

use super::{
    folder,
    results::{self, Beyond, Shown},
};
use crate::{
    platform::{self, page},
    shell::{self, use_view},
};
use ganglion_core::{
    Millis,
    board::Board,
    chat::{self, Timeline, Transcript},
    console::{Console, Input},
    gateway::{Failure, Session},
    ids::SessionKey,
    search::{
        Index, Query, Scope, Target,
        remote::{self, Gaps},
    },
    text::Text,
};
use gloo::timers::callback::Timeout;
use std::{
    cell::RefCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// How long the page is kept busy at a time.
const SLICE: Millis = 16;
/// How often results are shown while the sessions are still being read.
const PROGRESS: Millis = 300;
/// How long typing must pause before the gateway is asked.
const PAUSE_MS: u32 = 250;
const PORTION: usize = 30;

// What the screen showed when it was left, for Back to return to at once.
thread_local!(static LEFT: RefCell<Option<Shown>> = const { RefCell::new(None) });

#[derive(Properties, PartialEq)]
pub struct SearchProps {
    #[prop_or_default]
    pub only: Option<SessionKey>,
}

#[component]
pub fn Search(SearchProps { only }: &SearchProps) -> Html {
    let only = only.clone();
    let props = use_view(move |state| {
        let (console, log) = (&state.console, state.console.board().log());
        let chat = only.as_ref().and_then(|key| console.conversation(key));
        Props {
            online: console.is_online(),
            is_listed: console.roster().is_known(),
            changes: (console.roster().revision(), chat.map_or(0, |chat| chat.transcript().messages().len())),
            board: only.is_none().then(|| Tasks(log.shown())),
            has_query: only.is_none() && state.finding.query.is_some(),
            only: only.clone(),
        }
    });
    html! { <Searcher ..Props::clone(&props) /> }
}

#[derive(Properties, PartialEq, Clone)]
struct Props {
    only: Option<SessionKey>,
    online: bool,
    is_listed: bool,
    /// They differ whenever a session may have.
    changes: (u64, usize),
    board: Option<Tasks>,
    has_query: bool,
}

/// Compared by address, since a board can be large.
#[derive(Clone)]
struct Tasks(Rc<Board>);

impl PartialEq for Tasks {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub enum Message {
    Typed(String),
    Scope(Scope),
    More,
    /// The user went to the hit at this place.
    Opened(usize),
    AskAgain,
    Listed(Vec<SessionKey>),
    Read(SessionKey, Option<Transcript>),
    Work,
    Paused,
    Answered(Query, Result<Gaps, Failure>),
    /// What this device has of these sessions is from before a reset.
    Stale(Vec<SessionKey>),
}

/// The reading of the cached sessions, one at a time.
#[derive(PartialEq)]
enum Reading {
    Unstarted,
    Listing,
    /// Those still to be read, the next last, and whether one is on its way.
    Sessions(Vec<SessionKey>, bool),
    Done,
}

struct Searcher {
    index: Rc<RefCell<Index>>,
    reading: Reading,
    shown: Shown,
    /// When the results may next change while sessions are being read.
    show_at: Millis,
    /// The results are those of the last visit, and stay until new ones are complete.
    is_restored: bool,
    asked: Option<Query>,
    /// Each session as it was when the gateway was last asked about its resets.
    checked: BTreeMap<SessionKey, Rc<Session>>,
    root: NodeRef,
    to_focus: bool,
    working: Option<Timeout>,
    pausing: Option<Timeout>,
}

impl Component for Searcher {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let is_screen = context.props().only.is_none();
        let mut left = LEFT.with_borrow(Clone::clone).filter(|_| is_screen);
        if let Some(Shown { results, .. }) = &mut left {
            let is_gone = |target: &Target| matches!(target, Target::Message(key, _) if !shell::read(|state| exists(&state.console, key)));
            results.hits.retain(|hit| !is_gone(&hit.target));
        }
        let mut searcher = Self {
            index: Rc::new(RefCell::new(Index::new(folder()))),
            reading: Reading::Unstarted,
            show_at: 0,
            is_restored: left.as_ref().is_some_and(|left| left.has_query),
            shown: left.unwrap_or(Shown { limit: PORTION, ..Shown::default() }),
            asked: None,
            checked: BTreeMap::new(),
            root: NodeRef::default(),
            to_focus: is_screen,
            working: None,
            pausing: None,
        };
        if is_screen {
            page::set_title(&format!("{} · {}", Text::Search.get(), Text::AppName.get()));
            (searcher.shown.busy, searcher.shown.beyond) = (true, Beyond::Asking);
            searcher.index.borrow_mut().look_for(&searcher.shown.typed);
            searcher.start(context);
            searcher.take_query(context);
        }
        searcher
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        self.take_query(context);
        // The gateway is asked about listed sessions only, so it is asked again once there is a list.
        if (props.online, props.is_listed) != (old.online, old.is_listed) {
            (self.asked, self.checked, self.shown.beyond) = (None, BTreeMap::new(), Beyond::Asking);
        }
        if self.reading != Reading::Unstarted {
            self.learn(props, props.board != old.board);
            self.work_soon(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let is_users = matches!(message, Message::Typed(_) | Message::Scope(_) | Message::More | Message::AskAgain);
        self.is_restored &= !is_users;
        match message {
            Message::Typed(typed) => self.look_for(typed, context),
            Message::Scope(scope) => (self.shown.scope, self.shown.limit, self.show_at) = (scope, PORTION, 0),
            Message::More => (self.shown.limit, self.show_at) = (self.shown.limit + PORTION, 0),
            Message::Opened(place) => self.shown.opened = Some(place),
            Message::AskAgain => (self.asked, self.shown.beyond) = (None, Beyond::Asking),
            Message::Listed(mut keys) => {
                shell::read(|state| keys.sort_by_key(|key| state.console.roster().get(key).map(|row| row.active_at)));
                self.reading = Reading::Sessions(keys, false);
                self.learn(context.props(), true);
            }
            Message::Read(key, cached) => {
                if let Some(cached) = cached.filter(|_| !shell::read(|state| is_in_memory(&state.console, &key))) {
                    self.index.borrow_mut().know_session(&key, &cached.timeline(), cached.has_older());
                }
                if let Reading::Sessions(_, awaited) = &mut self.reading {
                    *awaited = false;
                }
            }
            Message::Work => return self.work(context),
            Message::Paused => {
                self.consult(context);
                return false;
            }
            Message::Answered(query, answer) if self.asked.as_ref() == Some(&query) => {
                self.shown.beyond =
                    answer.map_or_else(|failure| Beyond::Failed(failure.message().into()), Beyond::Done);
            }
            Message::Answered(..) => {}
            Message::Stale(keys) => keys.into_iter().for_each(|key| self.drop_stale(key)),
        }
        self.work_soon(context);
        is_users
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { only, online, .. } = context.props();
        results::view(&self.shown, only.is_some(), *online, &self.root, &context.link().callback(|message| message))
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.to_focus) {
            results::focus(&self.root, self.shown.opened.take());
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        if context.props().only.is_none() {
            LEFT.set(Some(std::mem::take(&mut self.shown)));
            page::set_title(Text::AppName.get());
        }
    }
}

impl Searcher {
    fn start(&mut self, context: &Context<Self>) {
        self.reading = Reading::Listing;
        let only = context.props().only.clone();
        context.link().send_future(async move {
            Message::Listed(match (only, shell::store()) {
                (Some(key), _) => vec![key],
                (None, Some(store)) => store.cached_sessions().await.unwrap_or_default(),
                (None, None) => vec![],
            })
        });
    }

    fn take_query(&mut self, context: &Context<Self>) {
        if let Some(query) =
            context.props().has_query.then(|| shell::change(|state| state.finding.query.take())).flatten()
        {
            (self.shown.scope, self.shown.results, self.to_focus) = (Scope::Everything, Default::default(), true);
            self.look_for(query, context);
        }
    }

    fn look_for(&mut self, typed: String, context: &Context<Self>) {
        let mut index = self.index.borrow_mut();
        index.look_for(&typed);
        if self.asked.as_ref() != Some(index.query()) {
            (self.asked, self.shown.beyond) = (None, Beyond::Asking);
        }
        drop(index);
        (self.shown.typed, self.shown.limit, self.shown.opened, self.shown.busy) = (typed, PORTION, None, true);
        (self.show_at, self.is_restored, self.pausing) = (0, false, None);
        if self.reading == Reading::Unstarted {
            self.start(context);
        }
    }

    /// Takes in what is in memory: it is newer than the cache, and may reach further back.
    fn learn(&self, props: &Props, tasks_too: bool) {
        let mut index = self.index.borrow_mut();
        shell::read(|state| {
            for chat in sessions(&state.console, props).iter().filter_map(|key| state.console.conversation(key)) {
                if chat.is_known() {
                    index.know_session(chat.key(), chat.timeline(), chat.transcript().has_older());
                }
            }
        });
        props.board.iter().filter(|_| tasks_too).for_each(|Tasks(board)| index.know_tasks(board));
    }

    fn work_soon(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        self.working.get_or_insert_with(|| Timeout::new(0, move || link.send_message(Message::Work)));
    }

    /// Whether there is something new to show.
    fn work(&mut self, context: &Context<Self>) -> bool {
        self.working = None;
        if self.index.borrow().has_work() {
            let (mut index, began) = (self.index.borrow_mut(), platform::now());
            while index.has_work() && platform::now().abs_diff(began) < SLICE {
                index.step();
            }
            drop(index);
            self.work_soon(context);
            return false;
        }
        self.read_next(context);
        let is_due = self.reading == Reading::Done || platform::now() >= self.show_at;
        if is_due {
            self.show(context);
        }
        is_due
    }

    fn read_next(&mut self, context: &Context<Self>) {
        let Reading::Sessions(keys, awaited @ false) = &mut self.reading else { return };
        let Some((key, store)) = keys.pop().zip(shell::store()) else { return self.reading = Reading::Done };
        *awaited = true;
        context.link().send_future(async move {
            let cached = store.transcript(&key).await.ok().flatten();
            Message::Read(key, cached)
        });
    }

    fn show(&mut self, context: &Context<Self>) {
        let (index, shown) = (self.index.borrow(), &mut self.shown);
        self.is_restored &= self.reading != Reading::Done || (context.props().online && shown.beyond == Beyond::Asking);
        shell::read(|state| {
            let exists = |key: &SessionKey| exists(&state.console, key);
            if !self.is_restored {
                shown.results = index.results(shown.scope, shown.limit, exists);
            }
            shown.coverage = index.coverage(exists);
            shown.absent = sessions(&state.console, context.props()).len().saturating_sub(shown.coverage.sessions);
        });
        (shown.busy, shown.has_query) = (self.reading != Reading::Done, !index.query().is_empty());
        self.show_at = platform::now() + PROGRESS;
        if !shown.busy && shown.has_query && context.props().online {
            let link = context.link().clone();
            self.pausing.get_or_insert_with(|| Timeout::new(PAUSE_MS, move || link.send_message(Message::Paused)));
        }
    }

    /// Asks the gateway for what this device lacks, and whether the sessions on show have been reset.
    fn consult(&mut self, context: &Context<Self>) {
        self.pausing = None;
        let query = self.index.borrow().query().clone();
        let (port, keys) = shell::read(|state| (state.console.port(), sessions(&state.console, context.props())));
        if self.asked.replace(query.clone()).as_ref() != Some(&query) {
            let (port, index, link) = (port.clone(), self.index.clone(), context.link().clone());
            let search = async move { remote::search(&port, &index, &keys).await };
            shell::ask(search, move |answer| link.send_message(Message::Answered(query, answer)));
        }
        let rows = self.shown.results.hits.iter().filter_map(|hit| match &hit.target {
            Target::Message(key, _) => shell::read(|state| state.console.roster().get(key).cloned()),
            Target::Task(_) => None,
        });
        let unchecked = rows.filter(|row| self.checked.insert(row.key.clone(), row.clone()).as_ref() != Some(row));
        let unchecked: BTreeSet<_> = unchecked.map(|row| row.key.clone()).collect();
        if !unchecked.is_empty() {
            let (index, link) = (self.index.clone(), context.link().clone());
            let check = async move { remote::check_resets(&port, &index, unchecked).await };
            shell::ask(check, move |stale| link.send_message(Message::Stale(stale)));
        }
    }

    /// So that it leaves no hits offline either.
    fn drop_stale(&mut self, key: SessionKey) {
        self.index.borrow_mut().know_session(&key, &Timeline::default(), true);
        (self.asked, self.shown.beyond) = (None, Beyond::Asking);
        if shell::read(|state| is_in_memory(&state.console, &key)) {
            shell::dispatch(Input::Chat(key, chat::Event::Rewritten));
        } else if let Some(store) = shell::store() {
            spawn_local(async move { _ = store.save_transcript(&key, None).await });
        }
    }
}

fn exists(console: &Console, key: &SessionKey) -> bool {
    console.roster().get(key).is_some() && !console.roster().is_hidden(key)
}

fn is_in_memory(console: &Console, key: &SessionKey) -> bool {
    console.conversation(key).is_some_and(chat::Conversation::is_known)
}

/// Those that are searched, the newest first.
fn sessions(console: &Console, props: &Props) -> Vec<SessionKey> {
    if let Some(only) = &props.only {
        return vec![only.clone()];
    }
    let mut rows: Vec<_> = console.roster().listed().collect();
    rows.sort_by_key(|row| Reverse(row.active_at));
    rows.into_iter().map(|row| row.key.clone()).collect()
}
