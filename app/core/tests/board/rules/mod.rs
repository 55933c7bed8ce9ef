//! The board's rules, with no log: intents are judged and applied in the order given.

mod conflicts;
mod limits;
mod moves;
mod order;
mod proposals;
mod runs;

use ganglion_core::{
    board::{
        Board, Change, Ending, Field, Fields, Gesture, Intent, OPERATOR, Outcome, Place, Plan, Setting, Status, Task,
    },
    sync::{Entry, Fold, Stamp},
};

#[derive(Default, Clone)]
struct Table {
    board: Board,
    log: Vec<Entry<Change>>,
}

impl Table {
    /// Each task's id is also its title.
    fn with(tasks: &[&str]) -> Self {
        let mut table = Self::default();
        tasks.iter().rev().for_each(|id| _ = table.perform(add(id, Status::Todo)));
        table
    }

    fn task(&self, id: &str) -> &Task {
        self.board.task(&id.into()).unwrap()
    }

    fn status(&self, id: &str) -> Status {
        self.task(id).fields.status.clone()
    }

    fn plan(&self, gesture: Gesture) -> Result<Plan, String> {
        self.board.plan(gesture, b"device", 0)
    }

    /// Intents to commit later, as a device that is offline holds them.
    fn intents(&self, gesture: Gesture) -> Vec<Intent> {
        self.plan(gesture).unwrap().intents
    }

    fn commit(&mut self, intents: Vec<Intent>) -> Result<(), String> {
        for intent in intents {
            let stamp = Stamp { index: self.log.len() as u32, at: 1000, by: OPERATOR.into() };
            let changes = self.board.decide(&intent, &stamp)?;
            changes.iter().for_each(|change| self.board.apply(change.clone(), &stamp));
            self.log.push(Entry { stamp, changes });
        }
        Ok(())
    }

    /// Returns the gesture that undoes it.
    #[track_caller]
    fn perform(&mut self, gesture: Gesture) -> Option<Gesture> {
        let plan = self.plan(gesture).unwrap();
        self.commit(plan.intents).unwrap();
        plan.undo
    }

    /// Both are made on the board as it is now, and committed in this order.
    #[track_caller]
    fn race(&mut self, first: Gesture, second: Gesture) {
        self.commit([self.intents(first), self.intents(second)].concat()).unwrap();
    }

    #[track_caller]
    fn assert_refused(&self, gesture: Gesture, words: &str) {
        let refusal = self.plan(gesture).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }

    fn edit(&self, id: &str, to: Field) -> Gesture {
        Gesture::Edit { task: id.into(), from: self.task(id).fields.get(&to), to }
    }

    #[track_caller]
    fn set(&mut self, id: &str, to: Field) -> Option<Gesture> {
        self.perform(self.edit(id, to))
    }

    fn configure(&mut self, setting: Setting) {
        self.perform(Gesture::Configure(setting));
    }

    fn end(&mut self, id: &str, outcome: Outcome, result: &str) {
        let ending = Ending { at: 90_000, outcome, cause: "".into(), cost_micro_usd: 0 };
        let attempt = self.task(id).attempts();
        self.commit(vec![Intent::End { task: id.into(), attempt, ending, result: result.into() }]).unwrap();
    }
}

fn add(id: &str, status: Status) -> Gesture {
    Gesture::Add {
        id: id.into(),
        fields: Fields { title: id.into(), status, ..Fields::default() }.into(),
        source: None,
    }
}

fn move_to(id: &str, to: Status) -> Gesture {
    Gesture::Move { task: id.into(), to, place: Place::Top }
}

fn execute(id: &str) -> Gesture {
    Gesture::Execute { task: id.into(), agent: "main".into() }
}

fn title(text: &str) -> Field {
    Field::Title(text.into())
}

fn depends_on(ids: &[&str]) -> Field {
    Field::DependsOn(ids.iter().map(|id| (*id).into()).collect())
}
