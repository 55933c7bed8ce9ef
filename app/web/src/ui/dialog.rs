//! A modal form: a dialog on a desktop, a sheet on a phone.

use ganglion_core::text::Text;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: Text,
    pub action: Text,
    #[prop_or_default]
    pub dangerous: bool,
    #[prop_or_default]
    pub busy: bool,
    /// A further button, between Cancel and the action.
    #[prop_or_default]
    pub other: Html,
    pub onsubmit: Callback<SubmitEvent>,
    pub onclose: Callback<()>,
    pub children: Html,
}

/// Closes the dialog that an event happened in, so that the browser gives focus back to where it was.
pub fn dismiss(event: &Event) {
    if let Ok(Some(dialog)) = event.target_unchecked_into::<Element>().closest("dialog") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let Some(dialog) = dialog.cast::<HtmlDialogElement>() else { return };
        _ = dialog.show_modal();
        if let Ok(Some(first)) = dialog.query_selector("input:focus") {
            first.unchecked_into::<HtmlInputElement>().select();
        }
    });
    let onsubmit = props.onsubmit.reform(|event: SubmitEvent| {
        event.prevent_default();
        event
    });
    html! {
        <dialog ref={dialog} aria-labelledby="dialog-title" onclose={props.onclose.reform(drop)}>
            <form {onsubmit}>
                <h2 id="dialog-title">{ props.title.get() }</h2>
                <div class="dialog-body">{ props.children.clone() }</div>
                <div class="actions">
                    { super::button(Text::Cancel, "", Callback::from(|event: MouseEvent| dismiss(&event))) }
                    { props.other.clone() }
                    <button class={classes!("button", if props.dangerous { "danger" } else { "primary" })} disabled={props.busy}>
                        { props.action.get() }
                    </button>
                </div>
            </form>
        </dialog>
    }
}
