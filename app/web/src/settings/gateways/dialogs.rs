//! Adding, renaming and removing a gateway.

use super::{edit, listed};
use crate::{
    platform::{
        erase, preferences,
        relay::{self, Error},
    },
    shell::{self, site::Relay, toasts},
    ui::{self, CommandLine, Dialog},
};
use ganglion_core::{
    gateway::{Refusal, Secret},
    settings::gateways::Gateway,
    text::Text,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct AddProps {
    pub onclose: Callback<()>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub gateway: Gateway,
    pub onclose: Callback<()>,
}

#[derive(Clone, PartialEq)]
enum Progress {
    Typing,
    Checking,
    Invalid(String),
    NotAllowed(String),
}

#[component]
pub fn Add(AddProps { onclose }: &AddProps) -> Html {
    let fields = [use_node_ref(), use_node_ref(), use_node_ref(), use_node_ref()];
    let [name, address, token, remember] = fields.clone();
    let progress = use_state_eq(|| Progress::Typing);
    let set_progress = progress.setter();
    let onsubmit = move |event: SubmitEvent| {
        let (fields, progress) = (fields.clone(), set_progress.clone());
        progress.set(Progress::Checking);
        spawn_local(async move {
            match add(&fields).await {
                Ok(()) => ui::dismiss(&event),
                Err(setback) => progress.set(setback),
            }
        });
    };
    let setback = match &*progress {
        Progress::Typing | Progress::Checking => Html::default(),
        Progress::Invalid(cause) => html! { <p class="form-error" role="alert">{ cause }</p> },
        Progress::NotAllowed(command) => html! {
            <><p class="form-error" role="alert">{ Text::GatewaysNotAllowed.get() }</p><CommandLine text={command.clone()} /></>
        },
    };
    let address = html! {
        <input ref={address} placeholder="wss://gateway.example.com" inputmode="url" autocapitalize="off" autocomplete="off" spellcheck="false" />
    };
    html! {
        <Dialog title={Text::GatewaysAdd} action={Text::GatewaysAddAction} busy={*progress == Progress::Checking} {onsubmit} {onclose}>
            { ui::field(Text::Name, html! { <input ref={name} dir="auto" autocomplete="off" /> }) }
            { ui::field(Text::GatewayAddress, address) }
            { ui::field(Text::GatewayToken, html! { <input ref={token} type="password" autocomplete="off" /> }) }
            <label class="tick"><input ref={remember} type="checkbox" />{ ui::Icon::Check.view() }{ Text::RememberHere.get() }</label>
            { setback }
        </Dialog>
    }
}

/// A gateway that does not answer is added all the same, since it may only be asleep.
async fn add([name, address, token, remember]: &[NodeRef; 4]) -> Result<(), Progress> {
    let [name, typed, token] = [name, address, token].map(ui::value_of);
    let address = shell::read(listed).add(&name, &typed).map_err(Progress::Invalid)?;
    if shell::read(|state| state.site.relay != Relay::Absent)
        && let Err(Error::Refused(refused)) = relay::check(&address).await
    {
        match Refusal::from_relay(&refused.code, &refused.message) {
            Some(refusal @ Refusal::GatewayNotAllowed) => {
                return Err(Progress::NotAllowed(refusal.command("", &address).unwrap_or_default()));
            }
            _ if refused.code == "bad-gateway-url" => return Err(Progress::Invalid(Text::BadAddress.get().into())),
            _ => {}
        }
    }
    // The dialog is gone if the user cancelled while the relay was asked.
    let Some(remember) = remember.cast::<HtmlInputElement>() else { return Ok(()) };
    edit(|gateways| gateways.add(&name, &typed)).map_err(Progress::Invalid)?;
    let secret = Some(token.trim()).filter(|token| !token.is_empty()).map(|token| Secret::Token(token.into()));
    preferences::set_secret(&address, secret.as_ref(), remember.checked());
    Ok(())
}

#[component]
pub fn Rename(Props { gateway, onclose }: &Props) -> Html {
    let (name, error) = (use_node_ref(), use_state_eq(|| None));
    use_effect_with((name.clone(), gateway.name.clone()), |(field, name)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(name);
            field.select();
        }
    });
    let onsubmit = {
        let (name, address, error) = (name.clone(), gateway.address.clone(), error.setter());
        move |event: SubmitEvent| match edit(|gateways| gateways.rename(&address, &ui::value_of(&name))) {
            Ok(()) => ui::dismiss(&event),
            Err(cause) => error.set(Some(cause)),
        }
    };
    html! {
        <Dialog title={Text::GatewaysRename} action={Text::Save} {onsubmit} {onclose}>
            { ui::field(Text::Name, html! { <input ref={name} dir="auto" autocomplete="off" /> }) }
            if let Some(cause) = &*error { <p class="form-error" role="alert">{ cause }</p> }
        </Dialog>
    }
}

#[component]
pub fn Remove(Props { gateway, onclose }: &Props) -> Html {
    let address = gateway.address.clone();
    let onsubmit = move |event: SubmitEvent| {
        ui::dismiss(&event);
        spawn_local(remove(address.clone()));
    };
    html! {
        <Dialog title={Text::GatewaysRemove} action={Text::GatewaysRemoveAction} dangerous=true {onsubmit} {onclose}>
            <p>{ Text::GatewaysRemoveWarning.with(&[("name", gateway.title())]) }</p>
        </Dialog>
    }
}

async fn remove(address: String) {
    erase::gateway(&address).await;
    let removed = edit(|gateways| {
        gateways.remove(&address);
        Ok(())
    });
    removed.unwrap_or_else(toasts::show);
}
