//! Two values for one field, side by side, for the user to choose between.

use crate::{
    board::{actions, words},
    ui::{self, Icon},
};
use ganglion_core::{
    board::{Board, Field, Gesture, Task},
    text::Text,
};
use yew::prelude::*;

pub fn view(board: &Board, task: &Task) -> Html {
    let conflict = |offered: &Field| {
        let side = |name: Text, value: &Field, take: bool| {
            let choose = actions::on(Gesture::Resolve { task: task.id.clone(), offered: offered.clone(), take });
            html! {
                <div role="group" aria-label={name.get()}>
                    <p class="hint">{ name.get() }</p>
                    <p class="value" dir="auto">{ words::value(value, board) }</p>
                    { ui::button(Text::UseThis, "small", choose) }
                </div>
            }
        };
        let heading = Text::ConflictOn.with(&[("field", &offered.name().mid_sentence())]);
        html! {
            <section class="conflict" aria-label={Text::Conflict.get()}>
                <h3>{ Icon::Alert.view() }{ heading }</h3>
                { side(Text::ConflictHeld, &task.fields.get(offered), false) }
                { side(Text::ConflictOffered, offered, true) }
            </section>
        }
    };
    task.conflicts.iter().map(conflict).collect()
}
