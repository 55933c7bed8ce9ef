//! Follows the draft that is being written, and asks the gateway what it takes to complete and preview it.

use super::{
    Lookup, Mention, Place, Recollection, Reference, SlashCommand, Suggestion, mentions, recollection, references,
    suggestion, trimmed, workspace::Workspace,
};
use crate::{
    Millis, budget,
    console::{Area, News},
    gateway::{Call, Failure, Push},
    ids::SessionKey,
    routine::Port,
};
use serde_json::json;
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

const TYPING_PAUSE: Millis = 120;
/// Longer, since the gateway may pay a provider for each search of memory.
const RECALL_PAUSE: Millis = 700;
/// Mentions after these are text. A pasted log can hold thousands.
const MOST_MENTIONS: usize = 40;

/// All that is shown around the draft.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Outlook {
    pub suggestions: Vec<Suggestion>,
    pub references: Vec<Reference>,
    pub draft_tokens: u64,
    pub reference_tokens: u64,
    pub recalled: Recalled,
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Recalled {
    #[default]
    NoDraft,
    Searching,
    Found(Vec<Recollection>),
    Failed(String),
}

#[derive(Default)]
struct Draft {
    session: Option<SessionKey>,
    text: Rc<str>,
    /// `None` while nothing is to be completed.
    caret: Option<usize>,
    mentions: Vec<Mention>,
    tokens: u64,
    commands: Option<Vec<SlashCommand>>,
    /// With the path that they were listed for.
    places: Option<(String, Vec<Place>)>,
    /// Each with the `age` at which it was read.
    files: BTreeMap<String, (u64, Lookup)>,
    /// Goes up when the files may have changed.
    age: u64,
    /// With the text that it is for.
    recalled: (Rc<str>, Recalled),
    outlook: Rc<Outlook>,
}

enum Errand {
    Commands,
    List(String),
    Read(String),
}

impl Draft {
    fn at_caret(&self) -> Option<&Mention> {
        self.mentions.iter().find(|mention| Some(mention.span.end) == self.caret)
    }

    fn unread(&self) -> Option<&Mention> {
        let is_fresh = |path: &str| self.files.get(path).is_some_and(|(age, _)| *age == self.age);
        self.mentions.iter().find(|mention| !mention.path.is_empty() && !is_fresh(&mention.path))
    }

    fn errand(&self) -> Option<Errand> {
        let unlisted = self.at_caret().filter(|at| self.places.as_ref().is_none_or(|(path, _)| *path != at.path));
        let commands = (self.text.starts_with('/') && self.commands.is_none()).then_some(Errand::Commands);
        commands
            .or_else(|| unlisted.map(|at| Errand::List(at.path.clone())))
            .or_else(|| self.unread().map(|it| Errand::Read(it.path.clone())))
    }

    fn look_ahead(&mut self) {
        let own = SlashCommand::own();
        let suggestions = match (self.at_caret(), &self.places) {
            (Some(at), Some((_, places))) => suggestion::files(at, places),
            _ if self.caret == Some(self.text.len()) => {
                suggestion::commands(&self.text, own.iter().chain(self.commands.iter().flatten()))
            }
            _ => vec![],
        };
        let references = references(&self.mentions, self.caret, |path| self.files.get(path).map(|(_, lookup)| lookup));
        let reference_tokens =
            references.iter().filter_map(Reference::written).map(|text| budget::of_text(&text)).sum();
        let recalled = match &self.recalled.1 {
            _ if self.text.trim().is_empty() => Recalled::NoDraft,
            Recalled::NoDraft => Recalled::Searching,
            recalled => recalled.clone(),
        };
        self.outlook =
            Rc::new(Outlook { suggestions, references, draft_tokens: self.tokens, reference_tokens, recalled });
    }
}

#[derive(Clone)]
pub struct Drafting {
    port: Port,
    draft: Rc<RefCell<Draft>>,
    recalling: Rc<Cell<bool>>,
}

impl Area for Drafting {
    fn new(port: Port) -> Self {
        let this = Self { port, draft: Rc::default(), recalling: Rc::default() };
        this.port.spawn(this.clone().run_errands());
        this.port.spawn(this.clone().keep_recalling());
        this
    }

    /// No event follows a change on disk, so files are read again whenever one is likely.
    fn hear(&self, news: &News) {
        let mut draft = self.draft.borrow_mut();
        match news {
            News::Push(push) if matches!(&**push, Push::Run(run) if run.change.ends_run()) => draft.age += 1,
            News::Push(push) if **push == Push::CatalogStale => draft.commands = None,
            News::Shown => draft.age += 1,
            _ => {}
        }
    }
}

impl Drafting {
    /// `caret` is in bytes.
    pub fn write(&self, session: &SessionKey, text: &str, caret: Option<usize>) {
        let draft = &mut *self.draft.borrow_mut();
        if draft.session.as_ref() != Some(session) {
            *draft = Draft { session: Some(session.clone()), ..Draft::default() };
        }
        if *draft.text != *text {
            (draft.text, draft.tokens, draft.mentions) = (text.into(), budget::of_text(text), mentions(text));
            draft.mentions.truncate(MOST_MENTIONS);
            draft.files.retain(|path, _| draft.mentions.iter().any(|mention| mention.path == *path));
        }
        draft.caret = caret;
        if draft.at_caret().is_none() {
            draft.places = None;
        }
        if text.trim().is_empty() {
            draft.recalled = Default::default();
        }
        draft.look_ahead();
    }

    pub fn outlook(&self, session: &SessionKey) -> Rc<Outlook> {
        let draft = self.draft.borrow();
        if draft.session.as_ref() == Some(session) { draft.outlook.clone() } else { Rc::default() }
    }

    pub fn is_recalling(&self) -> bool {
        self.recalling.get()
    }

    /// It is off until asked for, since a search of memory can send the draft to a provider of embeddings.
    pub fn set_recalling(&self, wanted: bool) {
        self.recalling.set(wanted);
        self.draft.borrow_mut().recalled = Default::default();
    }

    /// The draft as it is to be sent, once its files are read. `None` if it was changed meanwhile.
    pub async fn message(self) -> Option<String> {
        let text = self.draft.borrow().text.clone();
        let is_same = || Rc::ptr_eq(&text, &self.draft.borrow().text);
        self.port
            .until(|| !is_same() || self.port.connection().is_none() || self.draft.borrow().unread().is_none())
            .await;
        let files: String = self.draft.borrow().outlook.references.iter().filter_map(Reference::written).collect();
        is_same().then(|| [trimmed(&text), &files].concat())
    }

    fn workspace(&self) -> Option<Workspace> {
        Some(Workspace { port: self.port.clone(), session: self.draft.borrow().session.clone()? })
    }

    /// Takes an answer, unless the user has gone to another session since the question.
    fn learn(&self, from: &Workspace, note: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.borrow_mut();
        if draft.session.as_ref() == Some(&from.session) {
            note(&mut draft);
            draft.look_ahead();
        }
    }

    async fn run_errands(self) {
        loop {
            self.port.until(|| self.port.connection().is_some() && self.draft.borrow().errand().is_some()).await;
            self.port.sleep(TYPING_PAUSE).await;
            let next = || self.port.connection().and(self.draft.borrow().errand()).zip(self.workspace());
            while let Some((errand, workspace)) = next() {
                self.run(errand, &workspace).await;
            }
        }
    }

    async fn run(&self, errand: Errand, workspace: &Workspace) {
        match errand {
            Errand::Commands => {
                let params = json!({ "agentId": workspace.session.agent(), "includeArgs": true });
                match self.port.call(Call::new("commands.list", params)).await {
                    Err(Failure::Disconnected) => {}
                    reply => self.learn(workspace, |draft| {
                        draft.commands = Some(SlashCommand::read_all(&reply.unwrap_or_default()))
                    }),
                }
            }
            Errand::List(path) => {
                let places = workspace.matching(&path).await;
                self.learn(workspace, |draft| draft.places = Some((path, places)));
            }
            Errand::Read(path) => {
                let age = self.draft.borrow().age;
                if let Some(lookup) = workspace.read(&path).await {
                    self.learn(workspace, |draft| drop(draft.files.insert(path, (age, lookup))));
                }
            }
        }
    }

    async fn keep_recalling(self) {
        let text = || self.draft.borrow().text.clone();
        let is_due = || {
            let draft = self.draft.borrow();
            self.recalling.get() && !Rc::ptr_eq(&draft.recalled.0, &draft.text) && !draft.text.trim().is_empty()
        };
        loop {
            self.port.until(|| is_due() && self.port.connection().is_some()).await;
            let sought = text();
            self.port.wait(RECALL_PAUSE, || !Rc::ptr_eq(&sought, &text())).await;
            let Some(workspace) = self.workspace().filter(|_| is_due() && Rc::ptr_eq(&sought, &text())) else {
                continue;
            };
            let recalled = match recollection::matching(&workspace, &sought).await {
                Ok(found) => Recalled::Found(found),
                Err(Failure::Disconnected) => continue,
                Err(failure) => Recalled::Failed(failure.message().into()),
            };
            self.learn(&workspace, |draft| draft.recalled = (sought, recalled));
        }
    }
}
