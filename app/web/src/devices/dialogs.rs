//! Naming a device, and the warning before revoking the one in use.

use super::{Own, command};
use crate::ui::{self, Dialog};
use ganglion_core::{
    devices::{Change, Device, NAME_LIMIT},
    text::Text,
};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub(super) enum Asking {
    Rename(Device),
    Revoke(String),
}

impl Asking {
    pub fn view(&self, own: &Own, onclose: Callback<()>) -> Html {
        match self.clone() {
            Self::Rename(device) => html! { <Rename {device} {onclose} /> },
            Self::Revoke(device) => {
                let warning = match own {
                    Own { device: None, .. } => Text::DevicesRevokeMaybe,
                    Own { is_relay: true, .. } => Text::DevicesRevokeRelay,
                    Own { is_relay: false, .. } => Text::DevicesRevokeBrowser,
                };
                let onsubmit = submit(move || Change::Revoke { device: device.clone() });
                html! {
                    <Dialog title={Text::DevicesRevokeOwn} action={Text::DevicesRevoke} dangerous=true {onclose} {onsubmit}>
                        <p>{ warning.get() }</p>
                        <p>{ Text::DevicesRevokeRemedy.get() }</p>
                    </Dialog>
                }
            }
        }
    }
}

fn submit(change: impl Fn() -> Change + 'static) -> Callback<SubmitEvent> {
    Callback::from(move |event: SubmitEvent| {
        let change = change();
        ui::dismiss(&event);
        command(|registry| registry.change(change));
    })
}

#[derive(Properties, PartialEq)]
struct RenameProps {
    device: Device,
    onclose: Callback<()>,
}

#[component]
fn Rename(RenameProps { device, onclose }: &RenameProps) -> Html {
    let input = use_node_ref();
    // Yew would put the old name back over what was typed, each time the list behind is drawn.
    use_effect_with((input.clone(), device.name.clone()), |(input, name)| {
        if let Some(input) = input.cast::<web_sys::HtmlInputElement>() {
            input.set_value(name);
            input.select();
        }
    });
    let control = html! { <input ref={&input} dir="auto" required=true pattern=".*\\S.*" maxlength={NAME_LIMIT.to_string()} autocomplete="off" /> };
    let id = device.id.clone();
    let onsubmit = submit(move || Change::Rename { device: id.clone(), name: ui::value_of(&input) });
    html! {
        <Dialog title={Text::DevicesRename} action={Text::Save} onclose={onclose.clone()} {onsubmit}>{ ui::field(Text::Name, control) }</Dialog>
    }
}
