//! What can be done to files, and what follows in the tree, the tabs and the toasts.

use super::{touch, workspace};
use crate::{
    editor,
    shell::{self, toasts},
};
use ganglion_core::{
    files::{Explorer, path, tree::Tree},
    gateway::Failure,
    ids::AgentId,
    route::{Pane, Route},
    text::Text,
};
use std::{cell::RefCell, future::poll_fn, rc::Rc, task::Poll};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

#[derive(Clone, PartialEq)]
pub struct Actions {
    pub agent: AgentId,
    /// Puts the tree's cursor on a path, once that has a row.
    pub seek: Callback<String>,
    /// The file that a move or a delete left on show. The user did not go to it, so the cursor does not.
    pub left_open: Rc<RefCell<Option<String>>>,
}

/// Awaits a future of the core from outside a routine.
pub async fn asked<T: 'static>(work: impl Future<Output = T> + 'static) -> T {
    let (answer, mut work) = (Rc::new(RefCell::new(None)), Some(work));
    let poll = poll_fn(|context| {
        if let Some(work) = work.take() {
            let (answer, waker) = (answer.clone(), context.waker().clone());
            shell::ask(work, move |value| {
                answer.replace(Some(value));
                waker.wake();
            });
        }
        answer.take().map_or(Poll::Pending, Poll::Ready)
    });
    poll.await
}

fn named(words: Text, path: &str) -> String {
    words.with(&[("name", path::name(path))])
}

impl Actions {
    pub fn open(&self, path: &str) {
        shell::go(Pane::Files.of(&self.agent, Some(path)));
    }

    pub fn arrange(&self, change: impl FnOnce(&mut Tree)) {
        shell::act(|console| console.area::<Explorer>().arrange(&self.agent, change));
    }

    pub fn look<T>(&self, at: impl FnOnce(&Tree) -> T) -> T {
        shell::read(|state| state.console.area::<Explorer>().look(&self.agent, at))
    }

    pub fn show(&self, path: &str) {
        self.arrange(|tree| tree.reveal(path));
        self.seek.emit(path.into());
    }

    /// Shows the file that the address names.
    pub fn follow(&self, item: Option<&str>) {
        let left_open = self.left_open.take();
        item.filter(|_| item != left_open.as_deref()).inspect(|item| self.show(item));
    }

    fn tell_editor(&self, tell: impl FnOnce(&AgentId)) {
        tell(&self.agent);
        let item =
            shell::read(|state| if let Route::Workspace(spot) = &state.route { spot.item.clone() } else { None });
        self.left_open.replace(item);
    }

    /// Says under the tree what is being done, until the guard is dropped.
    pub fn announce(&self, words: String) -> Announcement {
        let words: Rc<str> = words.into();
        shell::act(|console| console.area::<Explorer>().begin_work(&self.agent, words.clone()));
        Announcement(self.agent.clone(), words)
    }

    pub async fn create(self, path: String) -> Result<(), Failure> {
        self.change(workspace(&self.agent).create(path.clone(), vec![])).await?;
        self.show(&path);
        self.open(&path);
        Ok(())
    }

    pub async fn create_folder(self, path: String) -> Result<(), Failure> {
        self.change(workspace(&self.agent).create_folder(path.clone())).await?;
        self.show(&path);
        Ok(())
    }

    pub async fn rename(self, from: String, to: String) -> Result<(), Failure> {
        self.follow_move(workspace(&self.agent).rename(from.clone(), to.clone()), from, to).await
    }

    async fn restore(self, from: String, to: String) -> Result<(), Failure> {
        self.follow_move(workspace(&self.agent).restore(from.clone(), to.clone()), from, to).await
    }

    async fn follow_move(
        &self,
        work: impl Future<Output = Result<(), Failure>> + 'static,
        from: String,
        to: String,
    ) -> Result<(), Failure> {
        let renamed = asked(work).await;
        // The tabs move first, or they would find their files gone.
        if renamed.is_ok() {
            self.tell_editor(|agent| editor::moved(agent, &from, &to));
            self.arrange(|tree| tree.follow_move(&from, &to));
            self.show(&to);
        }
        touch(&self.agent);
        renamed
    }

    pub async fn move_into(self, from: String, folder: String) -> Result<(), Failure> {
        let to = path::join(&folder, path::name(&from));
        if to != from {
            let _working = self.announce(named(Text::FilesMoving, &from));
            self.clone().rename(from.clone(), to.clone()).await?;
            self.offer_undo(named(Text::FilesMoved, &from), to, from);
        }
        Ok(())
    }

    pub async fn remove(self, path: String) -> Result<(), Failure> {
        let _working = self.announce(named(Text::FilesDeleting, &path));
        let removed = asked(workspace(&self.agent).remove(path.clone())).await;
        if let Ok(kept) = &removed {
            self.tell_editor(|agent| editor::removed(agent, &path));
            self.offer_undo(named(Text::FilesDeleted, &path), kept.clone(), path);
        }
        touch(&self.agent);
        removed.map(drop)
    }

    pub async fn erase(self, path: String) -> Result<(), Failure> {
        self.change(workspace(&self.agent).erase(path.clone())).await?;
        self.tell_editor(|agent| editor::removed(agent, &path));
        Ok(())
    }

    async fn change(&self, work: impl Future<Output = Result<(), Failure>> + 'static) -> Result<(), Failure> {
        let outcome = asked(work).await;
        touch(&self.agent);
        outcome
    }

    fn offer_undo(&self, words: String, now_at: String, was_at: String) {
        let actions = self.clone();
        let settle = move |undo| {
            if undo {
                attempt(actions.clone().restore(now_at.clone(), was_at.clone()));
            }
        };
        toasts::offer_undo(words, settle.into());
    }
}

/// For a change that has no dialog to show its failure in.
pub fn attempt(change: impl Future<Output = Result<(), Failure>> + 'static) {
    spawn_local(async {
        if let Err(failure) = change.await {
            toasts::show(failure.message().into());
        }
    });
}

/// Takes the newest offer of Undo that is still on screen.
pub fn undo() {
    if let Some(id) = shell::read(|state| state.toasts.iter().rfind(|toast| toast.settle.is_some()).map(|it| it.id)) {
        toasts::close(id, true);
    }
}

pub struct Announcement(AgentId, Rc<str>);

impl Drop for Announcement {
    fn drop(&mut self) {
        shell::act(|console| console.area::<Explorer>().end_work(&self.0, &self.1));
    }
}
