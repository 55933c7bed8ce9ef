//! The gateway's version of a file beside the unsaved one, and the choice between them.

use super::{act, on};
use crate::{shell::toasts, tools, ui};
use ganglion_core::{
    chat::listing::Diff,
    editor::{Document, disk::File},
    text::Text,
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub file: File,
    pub difference: Diff,
}

#[component]
pub fn Conflict(Props { file, difference }: &Props) -> Html {
    // Not on a button, which the next space or Enter that is typed would press.
    let region = use_node_ref();
    use_effect_with(region.clone(), ui::focus);
    let leave: Callback<()> = on(file, |document| document.comparing = false);
    let onkeydown = {
        let leave = leave.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                leave.emit(());
            }
        }
    };
    let merge = {
        let file = file.clone();
        ui::on(move || {
            if let Some(clashes) = act(|desk| desk.work(&file, Document::merge)) {
                toasts::show(
                    if clashes == 0 { Text::EditorMerged } else { Text::EditorMergedWithClashes }.get().into(),
                );
            }
        })
    };
    let head =
        html! { <><b class="theirs">{ Text::EditorTheirs.get() }</b><b class="mine">{ Text::EditorMine.get() }</b></> };
    html! {
        <section class="editor-conflict" ref={region} tabindex="-1" aria-label={Text::EditorConflict.get()} {onkeydown}>
            <div class="editor-choice">
                <p role="alert"><b>{ Text::EditorConflict.get() }</b><span>{ Text::EditorConflictHint.get() }</span></p>
                { ui::button(Text::EditorMerge, "primary", merge) }
                { ui::button(Text::EditorOverwrite, "", on(file, Document::overwrite)) }
                { ui::button(Text::EditorTakeTheirs, "", on(file, |document| drop(document.discard()))) }
                { ui::button(Text::EditorKeepEditing, "", leave.reform(drop)) }
            </div>
            { tools::comparison(difference, head) }
        </section>
    }
}
