//! Points imported dependencies and parents at tasks on the board, and drops those that lead nowhere or in a circle.

use super::{Reading, identity::Names};
use crate::{
    board::{Field, Task},
    ids::TaskId,
    text::Text,
};
use std::{collections::BTreeSet, rc::Rc};

pub(super) fn resolve(reading: &mut Reading, tasks: Vec<Task>, names: &Names) -> Vec<Rc<Task>> {
    let links = |task: &Task| task.fields.depends_on.iter().chain(&task.fields.parent).cloned().collect::<Vec<_>>();
    let mut board = reading.board.clone();
    let mut pointed_at = BTreeSet::new();
    for task in board.tasks() {
        pointed_at.extend(links(task));
    }
    let mut resolved = Vec::new();
    for mut task in tasks {
        let (depends_on, parent) = (std::mem::take(&mut task.fields.depends_on), task.fields.parent.take());
        let mut follow = |task: &Task, name: &TaskId, link: fn(TaskId) -> Field| {
            let id = names.get(name).or(reading.board.task(name).map(|other| &other.id)).cloned();
            // Only a task that something leads to can close a circle, which spares a long chain a walk for each link.
            let may_circle = |id: &TaskId| *id == task.id || pointed_at.contains(&task.id);
            let fault = match &id {
                Some(id) if may_circle(id) && board.has_no_cycle(task, &link(id.clone())).is_err() => Text::NoteCycle,
                Some(_) => return id,
                None => Text::NoteDangling,
            };
            reading.note(fault, &Text::ImportBecomes.with(&[("from", &task.fields.title), ("to", name.as_str())]));
            None
        };
        for name in &depends_on {
            let id = follow(&task, name, |id| Field::DependsOn(vec![id]));
            let id = id.filter(|id| !task.fields.depends_on.contains(id));
            task.fields.depends_on.extend(id);
        }
        task.fields.parent = parent.and_then(|name| follow(&task, &name, |id| Field::Parent(Some(id))));
        pointed_at.extend(links(&task));
        let task = Rc::new(task);
        board.tasks.add(task.clone());
        resolved.push(task);
    }
    resolved
}
