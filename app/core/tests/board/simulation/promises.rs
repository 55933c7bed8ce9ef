//! What users were promised, and the check that the final board keeps it.

use ganglion_core::{
    board::{Board, Change, Field, Gesture, Outcome, Status, Verdict},
    ids::{ProposalId, TaskId},
    storage::Memory,
};
use serde::Deserialize;
use std::{collections::BTreeSet, rc::Rc};

#[derive(Debug)]
pub enum Promise {
    Value(TaskId, Field),
    Label(TaskId, Rc<str>),
    Note(TaskId, Rc<str>),
    Rejected(ProposalId),
}

impl Promise {
    pub fn of(gesture: &Gesture) -> Option<Self> {
        Some(match gesture.clone() {
            Gesture::Add { id, fields, .. } => Self::Value(id, Field::Title(fields.title)),
            Gesture::Edit { task, to: Field::Labels(mut labels), .. } => Self::Label(task, labels.pop()?),
            Gesture::Edit { task, to: to @ (Field::Title(_) | Field::Description(_)), .. } => Self::Value(task, to),
            Gesture::Move { task, to, .. } => Self::Value(task, Field::Status(to)),
            Gesture::Comment { task, note } | Gesture::Reject { task, note } => Self::Note(task, note),
            Gesture::Decide { proposal, approve: false } => Self::Rejected(proposal),
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Ledger {
    pub texts: usize,
    /// Stored on the device where they were made.
    pub acknowledged: Vec<Promise>,
    /// Values that someone saw and chose to replace.
    replaced: Vec<(TaskId, Field)>,
    removed_labels: BTreeSet<Rc<str>>,
    /// Each marker's title and session, and whether a device was waiting for it.
    pub markers: Vec<(Rc<str>, String, bool)>,
}

#[derive(Deserialize)]
struct Entry {
    changes: Vec<Change>,
}

impl Ledger {
    /// `seen` is the board as it was shown when the gesture was made.
    pub fn note(&mut self, gesture: &Gesture, seen: &Board) {
        let held = |task: &TaskId, like: &Field| (task.clone(), seen.task(task).unwrap().fields.get(like));
        let status = Field::Status(Status::Todo);
        match gesture {
            Gesture::Edit { from: Field::Labels(from), to: Field::Labels(to), .. } => {
                self.removed_labels.extend(from.iter().filter(|label| !to.contains(label)).cloned());
            }
            Gesture::Edit { task, from, .. } => self.replaced.push((task.clone(), from.clone())),
            Gesture::Move { task, to, .. } if seen.task(task).unwrap().fields.status == *to => {}
            Gesture::Move { task, .. } | Gesture::Reject { task, .. } => self.replaced.push(held(task, &status)),
            // A run also ends, which takes the card out of progress.
            Gesture::Execute { task, .. } => {
                self.replaced.extend([held(task, &status), (task.clone(), Field::Status(Status::InProgress))]);
            }
            Gesture::Resolve { task, offered, take: true } => self.replaced.push(held(task, offered)),
            Gesture::Resolve { task, offered, take: false } => self.replaced.push((task.clone(), offered.clone())),
            Gesture::Decide { proposal, approve: true } => {
                let request = &seen.proposal(proposal).unwrap().request;
                self.replaced.extend(request.task.iter().map(|task| held(task, &request.fields[0])));
            }
            _ => {}
        }
    }

    pub fn check(&mut self, board: &Board, store: &Memory) {
        let pages = store.0.iter().filter(|(key, _)| key.starts_with("board/log/"));
        let bodies = pages.flat_map(|(_, page)| page.lines()).map(|line| line.splitn(3, ' ').nth(2).unwrap());
        let log: Vec<Entry> =
            bodies.map(|body| serde_json::from_str(body).unwrap_or(Entry { changes: vec![] })).collect();
        // Under the policy `auto` an agent's update replaces the value that is committed.
        for entry in &log {
            if let [Change::Proposed(_), Change::Edited { task, from, .. }, ..] = &entry.changes[..] {
                self.replaced.push((task.clone(), from.clone()));
            }
        }
        for promise in &self.acknowledged {
            let about = match promise {
                Promise::Value(task, _) | Promise::Label(task, _) | Promise::Note(task, _) => Some(task),
                Promise::Rejected(_) => None,
            };
            let history = || log.iter().flat_map(|entry| &entry.changes).filter(|change| change.task() == about);
            assert!(
                self.is_kept(promise, board),
                "{promise:?} was lost: {:#?}",
                history().map(brief).collect::<Vec<_>>()
            );
        }
        self.check_markers(board, &log);
    }

    fn is_kept(&self, promise: &Promise, board: &Board) -> bool {
        match promise {
            Promise::Value(id, value) => board.task(id).is_some_and(|task| {
                task.fields.get(value) == *value
                    || task.conflicts.contains(value)
                    || self.replaced.contains(&(id.clone(), value.clone()))
            }),
            Promise::Label(id, label) => board
                .task(id)
                .is_some_and(|task| task.fields.labels.contains(label) || self.removed_labels.contains(label)),
            Promise::Note(id, note) => {
                board.task(id).is_some_and(|task| task.feedback.iter().filter(|one| one.note == *note).count() == 1)
            }
            Promise::Rejected(id) => board.proposal(id).is_some_and(|proposal| proposal.verdict != Verdict::Pending),
        }
    }

    fn check_markers(&self, board: &Board, log: &[Entry]) {
        let changes = || log.iter().flat_map(|entry| &entry.changes);
        let succeeded = |session: &str| {
            changes().any(|claim| {
                let Change::Claimed { task, run, .. } = claim else { return false };
                run.session.as_str() == session
                    && changes().any(|end| {
                        matches!(end, Change::Ended { task: ended, attempt, ending, .. }
                            if ended == task && *attempt == run.attempt && ending.outcome == Outcome::Done)
                    })
            })
        };
        for (title, session, awaited) in &self.markers {
            let proposals: Vec<_> = board.proposals().filter(|it| it.request.title() == Some(title)).collect();
            let least = usize::from(*awaited || succeeded(session));
            assert!((least..=1).contains(&proposals.len()), "{title} in {session} made {} proposals", proposals.len());
            let Some(proposal) = proposals.first() else { continue };
            let approved = proposal.verdict == Verdict::Approved;
            if proposal.request.task.is_none() {
                assert_eq!(board.task(&proposal.task()).is_some(), approved, "whether {title} made its task");
                continue;
            }
            let approval = Change::Decided { proposal: proposal.id.clone(), verdict: Verdict::Approved };
            let trail = board.task(&proposal.task()).map_or(&[][..], |task| &task.trail);
            let applied = trail.iter().filter(|index| log[**index as usize].changes.contains(&approval)).count();
            assert_eq!(applied, usize::from(approved), "times that {title} was applied");
        }
    }
}

fn brief(change: &Change) -> String {
    format!("{change:?}").chars().filter(char::is_ascii).take(200).collect()
}
