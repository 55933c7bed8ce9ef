//! Lays out stored rows, and then the live run after them.

use super::{Body, Item, Timeline};
use crate::{
    chat::{
        Step, Transcript, Work,
        media::File,
        run::{Progress, Run},
        tool::{Tool, ToolState},
        visible,
    },
    gateway::{Message, Notice, Part},
    ids::RunId,
};
use std::{collections::BTreeMap, rc::Rc};

/// A result follows its call closely, so the search is short.
const SEARCHED_STEPS: usize = 2000;

#[derive(Default)]
pub struct Layout {
    items: Rc<Vec<Rc<Item>>>,
    /// The last item, if it is a group that its run may add to.
    open_group: Option<(Option<RunId>, Rc<Item>)>,
    ids: Ids,
}

/// How many items share each base id: the replies of one run, or calls whose ids a provider reuses.
#[derive(Default)]
struct Ids(BTreeMap<String, usize>);

impl Ids {
    fn has(&self, base: &str) -> bool {
        self.0.contains_key(base)
    }

    fn next(&self, base: &str) -> Rc<str> {
        self.0.get(base).map_or_else(|| base.into(), |count| format!("{base}#{count}").into())
    }

    fn take(&mut self, base: String) -> Rc<str> {
        let id = self.next(&base);
        *self.0.entry(base).or_default() += 1;
        id
    }
}

impl Layout {
    /// `runs` supply the tool results that have no row yet.
    pub(in crate::chat) fn new(transcript: &Transcript, runs: &[Run]) -> Self {
        let mut stored = Stored::default();
        for (place, message) in transcript.messages().iter().enumerate() {
            let run = runs.iter().find(|run| message.run.as_ref() == Some(&run.id));
            stored.add(&Row { message, run, paged: place < transcript.paged() });
        }
        let Stored { mut items, ids, group_run, .. } = stored;
        let open_group = items.pop_if(|last| !last.steps().is_empty()).map(|group| (group_run, Rc::new(group)));
        Self { items: Rc::new(items.into_iter().map(Rc::new).collect()), open_group, ids }
    }

    pub(in crate::chat) fn with_run(&self, run: Option<&Run>, messages: &[Message]) -> Timeline {
        let mut live: Vec<Rc<Item>> = self.open_group.iter().map(|(_, group)| group.clone()).collect();
        if let Some(run) = run.filter(|run| !is_left_behind(run, messages)) {
            self.add_unstored(&mut live, run, messages);
        }
        Timeline { stored: self.items.clone(), live }
    }

    fn add_unstored(&self, live: &mut Vec<Rc<Item>>, run: &Run, messages: &[Message]) {
        let id = &run.id;
        let streaming = run.stage().is_some();
        // Another run's group takes no more steps.
        let closed = usize::from(self.open_group.as_ref().is_some_and(|(owner, _)| owner.as_ref() != Some(id)));
        let add =
            |live: &mut Vec<Rc<Item>>, base: String, body| live.push(Rc::new(Item::live(self.ids.next(&base), body)));
        let add_step = |live: &mut Vec<Rc<Item>>, base: String, work| {
            if live.len() == closed || live.last().is_some_and(|last| last.steps().is_empty()) {
                add(live, base.clone(), Body::Steps(vec![]));
            }
            if let Some(Body::Steps(group)) = live.last_mut().map(|last| &mut Rc::make_mut(last).body) {
                Step::new(self.ids.next(&base), work).join(group);
            }
        };
        if let Some(text) = &run.thinking {
            add_step(live, format!("thinking:{id}"), Work::Thinking(text.clone()));
        }
        for (remark, text) in &run.remarks {
            if let Some(base) = self.unstored(format!("remark:{remark}")) {
                add(live, base, Body::Remark(text.clone()));
            }
        }
        for tool in run.tools.iter().filter(|_| streaming) {
            if let Some(base) = self.unstored(format!("tool:{id}:{}", tool.call)) {
                add_step(live, base, Work::Call(tool.clone()));
            }
        }
        if let Some(text) = visible::reply(&run.unstored_text(messages), streaming) {
            add(live, format!("reply:{id}"), Body::Reply { text, streaming });
        }
        let (kind, ending) = match &run.progress {
            Progress::Stopped => ("notice", Body::Notice(Notice::Stopped)),
            Progress::Failed(cause) => ("failure", Body::Failure(cause.clone())),
            Progress::Live(_) | Progress::Finished => return,
        };
        if let Some(base) = self.unstored(format!("{kind}:{id}")) {
            add(live, base, ending);
        }
    }

    fn unstored(&self, base: String) -> Option<String> {
        (!self.ids.has(&base)).then_some(base)
    }
}

/// What an ended run left unstored has no place once the conversation has moved on.
fn is_left_behind(run: &Run, messages: &[Message]) -> bool {
    let moved_on = messages.last().and_then(|last| last.run.as_ref()).is_some_and(|last| *last != run.id);
    run.stage().is_none() && moved_on && messages.iter().any(|message| message.run.as_ref() == Some(&run.id))
}

struct Row<'a> {
    message: &'a Message,
    run: Option<&'a Run>,
    /// Whether it came from scrolling back.
    paged: bool,
}

impl Row<'_> {
    fn owner(&self) -> &str {
        self.message.run.as_ref().map_or(self.message.id.as_str(), RunId::as_str)
    }

    /// A run's words are numbered in order, so those from an older page must not take the first numbers.
    fn speaker(&self) -> &str {
        if self.paged { self.message.id.as_str() } else { self.owner() }
    }

    fn item(&self, id: Rc<str>, body: Body) -> Item {
        let Message { at, id: row, cut, .. } = self.message;
        Item {
            at: Some(*at).filter(|at| *at > 0),
            row: Some(row.clone()),
            cut: cut.then(|| row.clone()),
            ..Item::live(id, body)
        }
    }

    fn note_in(&self, step: &mut Step) {
        let Message { id, cut, .. } = self.message;
        if !step.rows.contains(id) {
            step.rows.push(id.clone());
            step.cut.extend(cut.then(|| id.clone()));
        }
    }
}

#[derive(Default)]
struct Stored {
    items: Vec<Item>,
    ids: Ids,
    /// The run of the newest group, and whether all of it so far came from scrolling back.
    group_run: Option<RunId>,
    group_paged: bool,
}

impl Stored {
    fn add(&mut self, row: &Row) {
        let first = self.items.len();
        let mut files = Vec::new();
        for part in &row.message.parts {
            match part {
                Part::Thinking(text) => {
                    self.add_step(row, format!("thinking:{}", row.speaker()), Work::Thinking(text.clone()))
                }
                Part::ToolCall { call, name, arguments, parent, started } => {
                    let live = row.run.and_then(|run| run.tool(call));
                    let mut tool = live.cloned().unwrap_or_else(|| Tool::new(call.clone(), name.clone()));
                    // The row may hold only the start of what the event gave whole.
                    if !row.message.cut || arguments.len() > tool.arguments.len() {
                        tool.arguments = arguments.clone();
                    }
                    tool.parent = parent.clone();
                    tool.started = tool.started.or(*started).or(Some(row.message.at).filter(|at| *at > 0));
                    if matches!(tool.state, ToolState::Running | ToolState::Unknown) {
                        tool.state = if row.run.and_then(Run::stage).is_some() {
                            ToolState::Running
                        } else {
                            ToolState::Unknown
                        };
                    }
                    self.add_call(row, tool);
                }
                Part::ToolResult { .. } => self.add_result(row, part),
                Part::Attachment(name) => files.push(File::only_named(name)),
                Part::File(file) => files.push(file.clone()),
                _ => {
                    if let Some((base, body)) = self.shown(row, part) {
                        self.items.push(row.item(self.ids.take(base), body));
                    }
                }
            }
        }
        if !files.is_empty() {
            self.add_files(row, first, files);
        }
    }

    fn shown(&self, row: &Row, part: &Part) -> Option<(String, Body)> {
        let owner = row.owner();
        Some(match part {
            Part::Prompt(text) => prompt(row, visible::prompt(text)?),
            Part::Reply(text) => reply(row, visible::reply(text, false)?),
            Part::Remark { id, text } => (format!("remark:{id}"), Body::Remark(visible::reply(text, false)?)),
            // Several rows of a run may name one widget.
            Part::Widget(widget) => {
                let base = Some(format!("widget:{owner}:{}", widget.id)).filter(|base| !self.ids.has(base))?;
                (base, Body::Widget(widget.clone()))
            }
            Part::Failure(cause) => (format!("failure:{owner}"), Body::Failure(cause.clone())),
            Part::Notice(Notice::System(text)) => {
                (format!("notice:{owner}"), Body::Notice(Notice::System(visible::prompt(text)?)))
            }
            Part::Notice(notice) => (format!("notice:{owner}"), Body::Notice(notice.clone())),
            _ => return None,
        })
    }

    /// They go with the row's words, which begin at the item `first`, or stand in for them.
    fn add_files(&mut self, row: &Row, first: usize, files: Vec<File>) {
        let has_words =
            |item: &&mut Item| matches!(item.body, Body::Prompt { .. } | Body::Reply { .. } | Body::Remark(_));
        if let Some(item) = self.items.iter_mut().skip(first).rfind(has_words) {
            item.files = files;
        } else {
            let (base, body) = if row.message.prompt().is_some() { prompt } else { reply }(row, Rc::default());
            self.items.push(Item { files, ..row.item(self.ids.take(base), body) });
        }
    }

    fn add_call(&mut self, row: &Row, tool: Tool) {
        self.add_step(row, format!("tool:{}:{}", row.owner(), tool.call), Work::Call(tool));
    }

    fn add_step(&mut self, row: &Row, base: String, work: Work) {
        let mut step = Step::new(self.ids.take(base), work);
        row.note_in(&mut step);
        if self.group_run != row.message.run || self.items.last().is_none_or(|last| last.steps().is_empty()) {
            self.items.push(Item { cut: None, ..row.item(step.id.clone(), Body::Steps(vec![])) });
            (self.group_run, self.group_paged) = (row.message.run.clone(), true);
        }
        self.name_group(row, &step.id);
        if let Some(Item { body: Body::Steps(group), .. }) = self.items.last_mut() {
            step.join(group);
        }
    }

    /// A group grows at both ends, so it is named for its step that was here first: the earliest that did not come
    /// from scrolling back, or else the latest.
    fn name_group(&mut self, row: &Row, step: &Rc<str>) {
        if let Some(group) = self.items.last_mut().filter(|_| self.group_paged) {
            (group.id, self.group_paged) = (step.clone(), row.paged);
        }
    }

    fn add_result(&mut self, row: &Row, result: &Part) {
        let Part::ToolResult { call, name, output, failed, ended, diff, files } = result else { return };
        // Its call may be on a page that is not loaded.
        if self.find_call(call).is_none() {
            self.add_call(row, Tool::new(call.clone(), name.clone()));
        }
        let Some(step) = self.find_call(call) else { return };
        row.note_in(step);
        if let Work::Call(tool) = &mut step.work {
            let is_shorter = |stored: &str, live: &str| row.message.cut && stored.len() < live.len();
            if !is_shorter(output, &tool.output) {
                tool.output = output.clone();
            }
            if !is_shorter(diff.as_deref().unwrap_or_default(), tool.diff.as_deref().unwrap_or_default()) {
                tool.diff = diff.clone();
            }
            (tool.state, tool.ended, tool.files) = (ToolState::ended(*failed), tool.ended.or(*ended), files.clone());
        }
        let id = step.id.clone();
        if self.items.last().is_some_and(|last| last.steps().iter().rev().any(|step| step.id == id)) {
            self.name_group(row, &id);
        }
    }

    fn find_call(&mut self, call: &str) -> Option<&mut Step> {
        let groups = self.items.iter_mut().rev().take(SEARCHED_STEPS).filter_map(|item| match &mut item.body {
            Body::Steps(group) => Some(group.iter_mut().rev()),
            _ => None,
        });
        groups.flatten().take(SEARCHED_STEPS).find(|step| step.is_call(call)).map(Rc::make_mut)
    }
}

fn prompt(row: &Row, text: Rc<str>) -> (String, Body) {
    (format!("prompt:{}", row.owner()), Body::Prompt { text, outgoing: None })
}

fn reply(row: &Row, text: Rc<str>) -> (String, Body) {
    (format!("reply:{}", row.speaker()), Body::Reply { text, streaming: false })
}
