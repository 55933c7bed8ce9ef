//! The board as a release with a lower writer number has it.

use ganglion_core::{
    board::{Board, Change, Intent},
    sync::{Fold, Stamp},
};
use serde::{Deserialize, Serialize};

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Older(pub Board);

impl Fold for Older {
    const STREAM: &'static str = Board::STREAM;
    const VERSION: u32 = Board::VERSION - 1;
    const WRITER: u32 = Board::WRITER - 1;

    type Intent = Intent;
    type Change = Change;

    fn decide(&self, intent: &Intent, stamp: &Stamp) -> Result<Vec<Change>, String> {
        self.0.decide(intent, stamp)
    }

    fn apply(&mut self, change: Change, stamp: &Stamp) {
        self.0.apply(change, stamp);
    }

    fn repeats(&self, changes: &[Change]) -> bool {
        self.0.repeats(changes)
    }
}
