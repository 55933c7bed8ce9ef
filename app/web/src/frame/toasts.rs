//! Shows the toasts.

use crate::{
    shell::{
        toasts::{Toast, close},
        use_view,
    },
    ui::{self, Icon},
};
use ganglion_core::text::Text;
use yew::prelude::*;

#[component]
pub fn Toasts() -> Html {
    let toasts = use_view(|state| state.toasts.clone());
    let toast = |&Toast { id, ref text, ref settle }: &Toast| {
        html! {
            <div key={id} class="toast">
                <p>{ text }</p>
                if settle.is_some() { { ui::button(Text::Undo, "small", ui::on(move || close(id, true))) } }
                { ui::icon_button(Icon::Close, Text::Dismiss.get(), ui::on(move || close(id, false))) }
            </div>
        }
    };
    html! { <div class="toasts" aria-live="polite">{ for toasts.iter().map(toast) }</div> }
}
