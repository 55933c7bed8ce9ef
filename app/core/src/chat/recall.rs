//! Stepping through earlier prompts with the arrow keys, as in a shell.

use std::rc::Rc;

#[derive(Debug, Default)]
pub struct Recall {
    /// Newest first, fixed when stepping begins so that new rows do not shift it.
    prompts: Vec<Rc<str>>,
    /// How many steps back; 0 is the draft.
    depth: usize,
    draft: Rc<str>,
}

impl Recall {
    /// The text one step further back. `prompts` gives the session's, newest first.
    pub fn back(&mut self, current: &str, prompts: impl FnOnce() -> Vec<Rc<str>>) -> Option<Rc<str>> {
        if self.depth == 0 {
            self.draft = current.into();
            self.prompts = prompts();
            self.prompts.dedup();
        }
        let earlier = self.prompts.get(self.depth)?.clone();
        self.depth += 1;
        Some(earlier)
    }

    /// The text one step nearer, and at last the draft as it was.
    pub fn forward(&mut self) -> Option<Rc<str>> {
        self.depth = self.depth.checked_sub(1)?;
        self.depth.checked_sub(1).map_or(Some(&self.draft), |index| self.prompts.get(index)).cloned()
    }

    pub fn is_stepping(&self) -> bool {
        self.depth > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_back_and_forth_returns_the_draft() {
        let prompts = || ["b", "b", "a"].map(Rc::from).to_vec();
        let mut recall = Recall::default();
        let back = ["draft", "b", "a"].map(|current| recall.back(current, prompts));
        assert_eq!(back, [Some("b".into()), Some("a".into()), None]);
        assert_eq!([(); 3].map(|()| recall.forward()), [Some("b".into()), Some("draft".into()), None]);
    }
}
