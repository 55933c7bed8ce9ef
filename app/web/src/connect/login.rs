//! Signing in to a relay that has a password.

use crate::{
    platform::relay::{self, Error},
    shell::site,
    ui::{self, CommandLine},
};
use ganglion_core::{chat::Loading, text::Text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn Login() -> Html {
    let password = use_node_ref();
    let progress = use_state(Loading::default);
    use_effect_with(password.clone(), ui::focus);
    let onsubmit = {
        let (password, progress) = (password.clone(), progress.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            progress.set(Loading::Busy);
            let (password, progress) = (password.clone(), progress.clone());
            wasm_bindgen_futures::spawn_local(async move {
                progress.set(Loading::Failed(sign_in(&ui::value_of(&password)).await));
                _ = password.cast().as_ref().map(HtmlInputElement::select);
                ui::focus(&password);
            });
        }
    };
    let control = html! { <input ref={password} type="password" autocomplete="current-password" required=true /> };
    super::card(
        Text::SignInTitle.get(),
        html! {
            <form {onsubmit}>
                <p>{ Text::SignInHint.get() }</p>
                { ui::field(Text::Password, control) }
                if let Loading::Failed(cause) = &*progress { <p class="form-error" role="alert">{ cause }</p> }
                <button class="button primary" disabled={*progress == Loading::Busy}>{ Text::SignIn.get() }</button>
                <details>
                    <summary>{ Text::ForgotPassword.get() }</summary>
                    <p>{ Text::ForgotPasswordHint.get() }</p>
                    <CommandLine text="ganglion password" />
                </details>
            </form>
        },
    )
}

/// What to say if this screen is still there afterwards.
async fn sign_in(password: &str) -> String {
    match relay::login(password).await {
        Ok(()) => {
            site::resume().await;
            Text::CookieRefused.get().into()
        }
        Err(Error::Refused(refused)) if refused.code == "wrong-password" => Text::WrongPassword.get().into(),
        Err(Error::Refused(refused)) => refused.message,
        Err(Error::Unreachable | Error::NoRelay) => Text::RelayDownRemedy.get().into(),
    }
}
