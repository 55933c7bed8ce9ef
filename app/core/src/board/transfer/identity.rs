//! Tells the tasks that the board already has from new ones, and gives each its id.

use super::{Reading, reading::Draft};
use crate::{
    board::{Fields, Task},
    digest,
    ids::TaskId,
    text::Text,
};
use std::collections::BTreeMap;

/// The id on the board for each name by which a file may refer to a task.
pub(super) type Names = BTreeMap<TaskId, TaskId>;

/// Returns the new tasks. Every id comes from the files alone, so a second import finds the same ones.
pub(super) fn settle(reading: &mut Reading) -> (Vec<Task>, Names) {
    let drafts = std::mem::take(&mut reading.drafts);
    let (mut fresh, mut names, mut others) = (Vec::new(), Names::new(), Vec::new());
    let mut taken: BTreeMap<TaskId, usize> = BTreeMap::new();
    for (index, Draft { task, alias }) in drafts.iter().enumerate() {
        let given = !task.id.as_str().is_empty();
        let mut id = if given { task.id.clone() } else { from_content(reading, task) };
        let (first, mark) = (id.clone(), mark(task));
        let repeated = loop {
            let earlier = taken.get(&id).and_then(|earlier| drafts.get(*earlier));
            match (earlier, reading.board.task(&id)) {
                (Some(earlier), _) if given && is_alike(&earlier.task.fields, &task.fields) => break true,
                (None, Some(held)) if !given || is_same(held, task, &mark) => break false,
                (None, None) => break false,
                _ => {}
            }
            // Counting the copies spares a thousand identical rows a thousand tries each.
            let copies = taken.entry(format!("\n{first}\n{mark}").as_str().into()).or_default();
            *copies += 1;
            id = digest::short(&[first.as_str().as_bytes(), mark.as_bytes(), copies.to_string().as_bytes()])
                .as_str()
                .into();
        };
        if repeated {
            reading.note(Text::NoteRepeated, &task.fields.title);
            continue;
        }
        taken.insert(id.clone(), index);
        if given {
            names.entry(first.clone()).or_insert(id.clone());
        }
        others.extend(alias.as_deref().into_iter().chain([&*task.fields.title]).map(|name| (name, id.clone())));
        if let Some(held) = reading.board.task(&id) {
            reading.preview.present += 1;
            if !is_alike(&held.fields, &task.fields) {
                reading.note(if held.is_deleted() { Text::NoteDeleted } else { Text::NoteDiffers }, &task.fields.title);
            }
            continue;
        }
        if given && id != first {
            reading.note(Text::NoteNewId, first.as_str());
        }
        let recorded = Vec::from_iter(given.then(|| mark.into()));
        fresh.push(Task { id, recorded, ..task.clone() });
    }
    for (name, id) in others {
        if reading.board.task(&name.into()).is_none() {
            names.entry(name.into()).or_insert(id);
        }
    }
    (fresh, names)
}

/// Without the status, which moves on in a sheet that is still in use. With the due date, which tells one month's
/// "Pay the rent" from the next.
fn from_content(reading: &Reading, task: &Task) -> TaskId {
    let Fields { title, description, due_at, .. } = &task.fields;
    let due = due_at.map_or(0, |due| due as i64 + (reading.locale.offset)(due as i64));
    digest::short(&[title.as_bytes(), description.trim().as_bytes(), &due.to_le_bytes()]).as_str().into()
}

/// Stays with an imported task, so that it is known again after it has been renamed.
fn mark(task: &Task) -> String {
    digest::short(&[b"title", task.fields.title.as_bytes()])
}

/// An id alone proves nothing: any two sheets may both number their rows from 1.
fn is_same(held: &Task, task: &Task, mark: &str) -> bool {
    held.fields.title == task.fields.title
        || held.created_at / 1000 == task.created_at / 1000
        || held.recorded.iter().any(|known| **known == *mark)
}

/// Leaves out what an import adjusts.
fn is_alike(one: &Fields, other: &Fields) -> bool {
    *one == Fields { order: one.order, depends_on: one.depends_on.clone(), parent: one.parent.clone(), ..other.clone() }
}
