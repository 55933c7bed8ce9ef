//! What a conversation shows. An item keeps its id from pending to streaming to stored.

use super::{
    run::{Progress, Run},
    tool::{Tool, ToolState},
    transcript::Transcript,
    visible,
};
use crate::{
    Millis,
    gateway::{Message, Notice, Part, widget::Widget},
    ids::{MessageId, RunId},
    outbox::{Entry, Hold},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub id: Rc<str>,
    pub at: Option<Millis>,
    pub body: Body,
    /// The stored row that it shows, or the first of them.
    pub row: Option<MessageId>,
    /// The row to ask for, if this is only the start of it.
    pub cut: Option<MessageId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Body {
    Prompt { text: Rc<str>, outgoing: Option<(RunId, Delivery)> },
    Reply { text: Rc<str>, streaming: bool },
    Remark(Rc<str>),
    Thinking(Rc<str>),
    Tool(Rc<Tool>),
    Attachment { name: Rc<str>, own: bool },
    Widget(Widget),
    Failure(Rc<str>),
    Notice(Notice),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delivery {
    Offline,
    /// Behind an earlier message.
    Queued,
    Sending,
    /// The gateway has it, and the agent has yet to read it.
    Accepted,
    Held(Hold),
}

/// In two parts, so that a streamed token costs nothing for the rows before it.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Timeline {
    stored: Rc<Vec<Rc<Item>>>,
    live: Vec<Rc<Item>>,
}

impl Timeline {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Rc<Item>> {
        self.stored.iter().chain(&self.live)
    }

    pub fn len(&self) -> usize {
        self.stored.len() + self.live.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The place of the first item that shows some of a row.
    pub fn place_of(&self, row: &MessageId) -> Option<usize> {
        self.iter().position(|item| item.row.as_ref() == Some(row))
    }

    pub fn is_streaming(&self) -> bool {
        self.live.iter().any(|item| matches!(item.body, Body::Reply { streaming: true, .. }))
    }

    /// The failure that ended the conversation, if one did: the only one worth a retry.
    pub fn last_failure(&self) -> Option<&Rc<str>> {
        self.iter().next_back().filter(|item| matches!(item.body, Body::Failure(_))).map(|item| &item.id)
    }

    pub fn with_outgoing(mut self, entry: &Entry, delivery: Delivery) -> Self {
        let id = prompt_id(&entry.id);
        if !self.iter().rev().any(|item| item.id == id) {
            let body = Body::Prompt { text: entry.text.clone(), outgoing: Some((entry.id.clone(), delivery)) };
            self.live.push(Rc::new(Item { id, at: Some(entry.at), body, row: None, cut: None }));
        }
        self
    }
}

fn prompt_id(key: &RunId) -> Rc<str> {
    format!("prompt:{key}").into()
}

/// Lays out stored rows, and then the live run after them.
#[derive(Default)]
pub(super) struct Layout {
    items: Rc<Vec<Rc<Item>>>,
    /// How many items share each base id: the replies of one run, or calls whose ids a provider reuses.
    counts: BTreeMap<String, usize>,
    calls: BTreeSet<Rc<str>>,
}

impl Layout {
    /// `runs` supply the tool results that have no row yet.
    pub fn new(transcript: &Transcript, runs: &[Run]) -> Self {
        let mut layout = Self::default();
        let mut items: Vec<Item> = Vec::new();
        for (place, message) in transcript.messages().iter().enumerate() {
            for part in &message.parts {
                let cut = message.cut.then(|| message.id.clone());
                if let Part::ToolResult { call, output, failed, .. } = part
                    && let Some(Item { body: Body::Tool(tool), cut: tool_cut, .. }) = find_call(&mut items, call)
                {
                    *tool =
                        Rc::new(Tool { output: output.clone(), state: ToolState::ended(*failed), ..Tool::clone(tool) });
                    *tool_cut = cut.or(tool_cut.take());
                } else if let Some((id, body)) = layout.place(message, part, runs, place < transcript.paged()) {
                    items.push(Item {
                        id,
                        at: Some(message.at).filter(|at| *at > 0),
                        body,
                        row: Some(message.id.clone()),
                        cut,
                    });
                }
            }
        }
        layout.items = Rc::new(items.into_iter().map(Rc::new).collect());
        layout
    }

    fn place(&mut self, message: &Message, part: &Part, runs: &[Run], paged: bool) -> Option<(Rc<str>, Body)> {
        let owner = message.run.as_ref().map_or(message.id.as_str(), RunId::as_str);
        // A run's words are numbered in order, so those from an older page must not take the first numbers.
        let speaker = if paged { message.id.as_str() } else { owner };
        let (base, body) = match part {
            Part::Prompt(text) => {
                (format!("prompt:{owner}"), Body::Prompt { text: visible::prompt(text)?, outgoing: None })
            }
            Part::Reply(text) => {
                (format!("reply:{speaker}"), Body::Reply { text: visible::reply(text, false)?, streaming: false })
            }
            Part::Thinking(text) => (format!("thinking:{speaker}"), Body::Thinking(text.clone())),
            Part::Remark { id, text } => (format!("remark:{id}"), Body::Remark(visible::reply(text, false)?)),
            Part::ToolCall { call, name, arguments } => {
                let mut tool = Tool::new(call.clone(), name.clone(), arguments.clone());
                if let Some(run) = runs.iter().find(|run| run.id.as_str() == owner) {
                    let live = run.tool(call);
                    tool.output = live.map(|live| live.output.clone()).unwrap_or_default();
                    tool.state = settled(live.map_or(ToolState::Running, |live| live.state), run);
                }
                self.calls.insert(format!("{owner}:{call}").into());
                (format!("tool:{owner}:{call}"), Body::Tool(Rc::new(tool)))
            }
            // Its call is on a page that is not loaded.
            Part::ToolResult { call, name, output, failed } => {
                let tool = Tool::new(call.clone(), name.clone(), Rc::default());
                let tool = Tool { output: output.clone(), state: ToolState::ended(*failed), ..tool };
                self.calls.insert(format!("{owner}:{call}").into());
                (format!("tool:{owner}:{call}"), Body::Tool(Rc::new(tool)))
            }
            Part::Attachment(name) => (
                format!("file:{}", message.id),
                Body::Attachment { name: name.clone(), own: message.prompt().is_some() },
            ),
            Part::Widget(widget) => (format!("widget:{}", widget.id), Body::Widget(widget.clone())),
            Part::Failure(cause) => (format!("failure:{owner}"), Body::Failure(cause.clone())),
            Part::Notice(Notice::System(text)) => {
                (format!("notice:{owner}"), Body::Notice(Notice::System(visible::prompt(text)?)))
            }
            Part::Notice(notice) => (format!("notice:{owner}"), Body::Notice(notice.clone())),
        };
        let id = self.next_id(&base);
        *self.counts.entry(base).or_default() += 1;
        Some((id, body))
    }

    fn next_id(&self, base: &str) -> Rc<str> {
        self.counts.get(base).map_or_else(|| base.into(), |count| format!("{base}#{count}").into())
    }

    pub fn with_run(&self, run: Option<&Run>, messages: &[Message]) -> Timeline {
        let item = |(base, body): (String, Body)| {
            Rc::new(Item { id: self.next_id(&base), at: None, body, row: None, cut: None })
        };
        let live = run.map(|run| self.unstored(run, messages)).unwrap_or_default();
        Timeline { stored: self.items.clone(), live: live.into_iter().map(item).collect() }
    }

    fn unstored(&self, run: &Run, messages: &[Message]) -> Vec<(String, Body)> {
        let id = &run.id;
        let streaming = run.stage().is_some();
        // What an ended run left unstored has no place once the conversation has moved on.
        let moved_on = messages.last().and_then(|last| last.run.as_ref()).is_some_and(|last| last != id);
        if !streaming && moved_on && messages.iter().any(|message| message.run.as_ref() == Some(id)) {
            return vec![];
        }
        let mut live = Vec::new();
        live.extend(run.thinking.clone().map(|text| (format!("thinking:{id}"), Body::Thinking(text))));
        let remarks = run.remarks.iter().map(|(remark, text)| (format!("remark:{remark}"), Body::Remark(text.clone())));
        live.extend(remarks.filter(|(base, _)| !self.counts.contains_key(base)));
        let tools =
            run.tools.iter().filter(|tool| streaming && !self.calls.contains(format!("{id}:{}", tool.call).as_str()));
        live.extend(tools.map(|tool| (format!("tool:{id}:{}", tool.call), Body::Tool(tool.clone()))));
        let text = visible::reply(&run.unstored_text(messages), streaming);
        live.extend(text.map(|text| (format!("reply:{id}"), Body::Reply { text, streaming })));
        let ending = match &run.progress {
            Progress::Stopped => Some((format!("notice:{id}"), Body::Notice(Notice::Stopped))),
            Progress::Failed(cause) => Some((format!("failure:{id}"), Body::Failure(cause.clone()))),
            Progress::Live(_) | Progress::Finished => None,
        };
        live.extend(ending.filter(|(base, _)| !self.counts.contains_key(base)));
        live
    }
}

/// A result follows its call closely, so the search is short.
fn find_call<'a>(items: &'a mut [Item], call: &str) -> Option<&'a mut Item> {
    items.iter_mut().rev().take(200).find(|item| matches!(&item.body, Body::Tool(tool) if *tool.call == *call))
}

fn settled(state: ToolState, run: &Run) -> ToolState {
    if state == ToolState::Running && run.stage().is_none() { ToolState::Unknown } else { state }
}
