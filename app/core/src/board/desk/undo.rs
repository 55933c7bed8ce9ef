//! Performs gestures, and remembers how to take them back.

use super::Desk;
use crate::{
    board::{Gesture, Status},
    text::Text,
};

const KEPT: usize = 100;

#[derive(Clone)]
pub(super) struct Undo {
    gesture: Gesture,
    /// Where a move left its card. If the card has gone on from there, taking the move back would undo more.
    left_in: Option<Status>,
}

impl Desk {
    /// Returns the gesture that undoes it, if there is one.
    pub fn perform(&self, gesture: Gesture) -> Result<Option<Gesture>, String> {
        let Some(gesture) = self.submit_gesture(gesture)? else { return Ok(None) };
        let left_in = match &gesture {
            Gesture::Move { task, .. } => self.log.shown().task(task).map(|task| task.fields.status.clone()),
            _ => None,
        };
        let mut undos = self.undos.borrow_mut();
        if undos.len() == KEPT {
            undos.remove(0);
        }
        undos.push(Undo { gesture: gesture.clone(), left_in });
        Ok(Some(gesture))
    }

    pub fn last_undo(&self) -> Option<Gesture> {
        self.undos.borrow().last().map(|undo| undo.gesture.clone())
    }

    /// Does nothing if it has been done already. One that is refused for now, as by a full column, can be tried again.
    pub fn undo(&self, gesture: &Gesture) -> Result<(), String> {
        let found = self.undos.borrow().iter().cloned().enumerate().rfind(|(_, undo)| undo.gesture == *gesture);
        let Some((place, Undo { mut gesture, left_in })) = found else { return Ok(()) };
        let board = self.log.shown();
        if let Gesture::Move { task, to, .. } = &mut gesture
            && let Some(task) = board.task(task)
        {
            if left_in.as_ref() != Some(&task.fields.status) {
                self.undos.borrow_mut().remove(place);
                return Err(Text::MovedSince.with(&[("task", &task.fields.title)]));
            }
            // Its run may have ended meanwhile.
            if task.is_deleted() {
                *to = task.left.clone();
            }
        }
        self.submit_gesture(gesture)?;
        self.undos.borrow_mut().remove(place);
        Ok(())
    }
}
