//! What users and agents do. Every text is unique, so that its fate can be followed.

use super::{promises::Promise, world::World};
use ganglion_core::{
    board::{Board, Field, Fields, Gesture, Place, Policy, Setting, Status, Task},
    gateway::Call,
};
use serde_json::json;
use std::rc::Rc;

impl World {
    pub fn use_a_tab(&mut self) {
        let at = self.rng.usize(..self.tabs.len());
        if !self.tabs[at].is_loaded() || self.tabs[at].frozen_until > self.now {
            return;
        }
        let board = self.tabs[at].shown();
        match self.rng.u32(..25) {
            0 => self.chat(at),
            1 => self.with_tab(at, |tab| tab.focus()),
            _ => {
                let gesture = self.choose(&board, at);
                self.perform(at, gesture.clone());
                // Someone else presses the same button at the same moment.
                let rival = self.rng.usize(..self.tabs.len());
                if let (Gesture::Execute { task, .. }, true) = (gesture, self.tabs[rival].is_loaded()) {
                    self.perform(rival, Gesture::Execute { task, agent: self.agent_of(rival).as_str().into() });
                }
            }
        }
    }

    fn perform(&mut self, at: usize, gesture: Gesture) {
        let board = self.tabs[at].shown();
        let mut accepted = false;
        self.with_tab(at, |tab| {
            accepted = tab.perform(gesture.clone());
            tab.unacknowledged.extend(Promise::of(&gesture).filter(|_| accepted));
        });
        if accepted {
            self.ledger.note(&gesture, &board);
        }
    }

    /// With one history the claim alone must keep two runs apart. Across forks only their session can.
    fn agent_of(&self, at: usize) -> String {
        if self.forks { "main".into() } else { format!("agent{}", self.tabs[at].device) }
    }

    fn choose(&mut self, board: &Board, at: usize) -> Gesture {
        let tasks: Vec<&Rc<Task>> = board.tasks().collect();
        let word = self.unique("text");
        let Some(known) = self.rng.choice(&tasks).filter(|_| self.rng.usize(..=tasks.len() * 2) > 0) else {
            let fields = Fields { title: word.clone(), description: self.description(), ..Fields::default() };
            return Gesture::Add { id: (*word).into(), fields: fields.into(), source: None };
        };
        let (task, other) = (known.id.clone(), self.rng.choice(&tasks).unwrap().id.clone());
        let edit = |to: Field| Gesture::Edit { task: task.clone(), from: known.fields.get(&to), to };
        let proposal = self.rng.choice(board.inbox().collect::<Vec<_>>());
        match (self.rng.u32(..24), self.rng.choice(&known.conflicts), proposal) {
            (0..3, Some(offered), _) => Gesture::Resolve { task, offered: offered.clone(), take: self.rng.bool() },
            (3..6, _, Some(proposal)) => {
                Gesture::Decide { proposal: proposal.id.clone(), approve: self.rng.u32(..3) > 0 }
            }
            (6..9, ..) if known.live_run().is_some() => Gesture::Stop(task),
            (6..10, ..) => Gesture::Execute { task, agent: self.agent_of(at).as_str().into() },
            (10..13, ..) => {
                let place = if self.rng.bool() { Place::Top } else { Place::After(other) };
                Gesture::Move { task, to: self.rng.choice(Status::COLUMNS).unwrap(), place }
            }
            (13, ..) => Gesture::Move { task, to: Status::Deleted, place: Place::Top },
            (14, ..) if known.fields.status == Status::Review => Gesture::Reject { task, note: word },
            (14, ..) => Gesture::Comment { task, note: word },
            (15 | 16, ..) => {
                let kept = known.fields.labels.iter().filter(|_| self.rng.u32(..4) > 0).cloned();
                edit(Field::Labels(kept.chain([word]).collect()))
            }
            (17, ..) if self.rng.bool() => edit(Field::DependsOn(Vec::from_iter(self.rng.bool().then_some(other)))),
            (17, ..) => Gesture::Configure(Setting::Policy(self.rng.choice([Policy::Auto, Policy::Confirm]).unwrap())),
            (18..21, ..) => edit(Field::Title(word)),
            _ => edit(Field::Description(self.description())),
        }
    }

    fn unique(&mut self, kind: &str) -> Rc<str> {
        self.ledger.texts += 1;
        format!("{kind}-{}", self.ledger.texts).into()
    }

    /// It hardly compresses, so that few edits fill a document.
    fn description(&mut self) -> Rc<str> {
        let length = self.rng.usize(self.wordiness / 2..self.wordiness - 15);
        let noise: String = (0..length).map(|_| self.rng.char('\u{4e00}'..'\u{9fff}')).collect();
        format!("{}\n\"{noise}", self.unique("text")).into()
    }

    fn chat(&mut self, at: usize) {
        let run = self.unique("chat");
        let session = format!("agent:main:{run}");
        self.with_tab(at, |tab| {
            tab.desk().inspect(|desk| desk.expect_reply(&session.as_str().into(), &(*run).into()));
        });
        let params = json!({ "sessionKey": session, "message": "Plan my week.", "idempotencyKey": run });
        self.gateway.answer(&Call::new("chat.send", params), self.now).unwrap();
    }

    /// Returns whether any run was under way.
    pub fn end_a_run(&mut self) -> bool {
        let Some(session) = self.rng.choice(self.gateway.agents.running()) else { return false };
        let push = if self.rng.u32(..5) == 0 {
            self.gateway.agents.fail(&session)
        } else {
            let markers: String = (0..self.rng.u32(..3)).map(|_| self.marker(&session)).collect();
            self.gateway.agents.finish(&session, &format!("It is done.\n\n{markers}"), self.now)
        };
        self.gateway.pushes.extend(push);
        true
    }

    fn marker(&mut self, session: &str) -> String {
        let title = self.unique("marker");
        // A chat counts only if some device has noted that it waits for the answer.
        let records = self.devices.iter().flat_map(|device| &device.store.0);
        let mut notes = records.filter(|(key, _)| key.starts_with("board/awaited/"));
        let awaited = notes.any(|(_, note)| note.contains(&format!("\"{session}\"")));
        self.ledger.markers.push((title.clone(), session.into(), awaited));
        let board = self.rng.choice(&self.tabs).unwrap().shown();
        match self.rng.choice(board.tasks().collect::<Vec<_>>()).filter(|_| self.rng.u32(..3) > 0) {
            Some(task) => format!("[kanban:update]{}[/kanban:update]\n", json!({ "id": task.id, "title": title })),
            None => format!("[kanban:create]{}[/kanban:create]\n", json!({ "title": title })),
        }
    }
}
