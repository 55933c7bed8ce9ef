//! What is done to the board, one gesture or one step of a run at a time.

use crate::prose::Prose;
use fastrand::Rng;
use ganglion_core::{
    board::{Board, Ending, Field, Fields, Gesture, Intent, Outcome, Place, Priority, Status, Task},
    ids::TaskId,
    routine::Port,
};

/// Nine in ten operations go to this many of the newest tasks.
const ACTIVE: usize = 40;
const LABELS: [&str; 8] = ["bug", "docs", "design", "infra", "research", "release", "customer", "chore"];

pub struct Work {
    rng: Rng,
    prose: Prose,
    tasks: Vec<TaskId>,
    running: Option<TaskId>,
}

impl Work {
    pub fn new() -> Self {
        Self { rng: Rng::with_seed(1), prose: Prose::new(Rng::with_seed(2)), tasks: vec![], running: None }
    }

    pub fn pause(&mut self) -> u64 {
        self.rng.u64(2000..120_000)
    }

    /// Nothing, if the board refuses what was chosen.
    pub fn next(&mut self, board: &Board, port: &Port) -> Vec<Intent> {
        if let Some(task) = self.running.take().and_then(|id| board.task(&id)) {
            return Vec::from_iter(self.advance(task, port.now()));
        }
        let gesture =
            if self.tasks.is_empty() || self.rng.u32(..1000) < 48 { self.add(port) } else { self.change(board) };
        board.plan(gesture, b"device", port.now()).map(|plan| plan.intents).unwrap_or_default()
    }

    fn advance(&mut self, task: &Task, at: u64) -> Option<Intent> {
        let (run, task) = (task.live_run()?, task.id.clone());
        if !run.began {
            self.running = Some(task.clone());
            return Some(Intent::Begin { task, attempt: run.attempt });
        }
        let (outcome, cause, result) = match self.rng.u32(..8) {
            0 => (Outcome::Error, self.prose.text(30, 200), "".into()),
            _ => (Outcome::Done, "".into(), self.prose.text(200, 3000)),
        };
        let ending = Ending { at, outcome, cause, cost_micro_usd: self.rng.u64(..500_000) };
        Some(Intent::End { task, attempt: run.attempt, ending, result })
    }

    fn add(&mut self, port: &Port) -> Gesture {
        let id = TaskId::from(&port.fresh_id()[..8]);
        self.tasks.push(id.clone());
        let description = if self.rng.bool() { self.prose.text(60, 1500) } else { "".into() };
        let fields = Fields { title: self.prose.text(20, 80), description, ..Fields::default() };
        Gesture::Add { id, fields: fields.into(), source: None }
    }

    fn pick(&mut self) -> TaskId {
        let first = if self.rng.u32(..10) > 0 { self.tasks.len().saturating_sub(ACTIVE) } else { 0 };
        self.tasks[self.rng.usize(first..self.tasks.len())].clone()
    }

    fn change(&mut self, board: &Board) -> Gesture {
        let task = self.pick();
        let fields = &board.task(&task).unwrap().fields;
        let to = match self.rng.u32(..100) {
            0..30 => return Gesture::Move { task, to: self.rng.choice(Status::COLUMNS).unwrap(), place: Place::Top },
            30..45 => {
                let above = board.task(&self.pick()).unwrap();
                return Gesture::Move { task, to: above.fields.status.clone(), place: Place::After(above.id.clone()) };
            }
            45..49 => {
                self.running = Some(task.clone());
                return Gesture::Execute { task, agent: "main".into() };
            }
            49..56 => return Gesture::Comment { task, note: self.prose.text(20, 300) },
            56..63 => Field::Description(format!("{} {}", fields.description, self.prose.text(20, 300)).into()),
            63..69 => Field::Title(self.prose.text(20, 80)),
            69..79 => Field::labels(self.rng.choose_multiple(LABELS, 2)),
            79..88 => Field::Priority(self.rng.choice(Priority::ALL).unwrap()),
            88..93 => Field::Assignee(self.rng.choice(["operator", "agent:main", "agent:writer"]).map(Into::into)),
            93..97 => Field::DueAt(Some(1_790_000_000_000 + self.rng.u64(..365) * 86_400_000)),
            _ => Field::EstimateMin(Some(self.rng.u32(1..16) * 15)),
        };
        Gesture::Edit { task, from: fields.get(&to), to }
    }
}
