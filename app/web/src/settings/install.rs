//! The rows on installing the app and starting it offline.

use super::row;
use crate::{
    platform::install::{self, Browser, Installation},
    shell::use_view,
    ui,
};
use ganglion_core::text::Text;
use yew::prelude::*;

#[component]
pub fn Rows() -> Html {
    let starts_offline = use_view(|state| state.starts_offline);
    let redraw = use_force_update();
    use_effect_with((), {
        let redraw = redraw.clone();
        move |()| {
            let watching = install::watch(move || redraw.force_update());
            move || drop(watching)
        }
    });
    let prompt = ui::on(move || {
        let redraw = redraw.clone();
        wasm_bindgen_futures::spawn_local(async move {
            install::prompt().await;
            redraw.force_update();
        });
    });
    let (hint, control) = match install::installation() {
        Installation::Insecure => return row(Text::InstallApp, Text::InstallNeedsHttps.get(), Html::default()),
        Installation::Done => ("", Text::AppInstalled.get().into()),
        Installation::Offered => (Text::InstallOfferHint.get(), ui::button(Text::InstallApp, "", prompt)),
        Installation::Manual(browser) => (instructions(browser).get(), Html::default()),
    };
    let (offline_hint, offline) = match *starts_offline {
        None => ("", Text::OfflineStartChecking),
        Some(true) => (Text::OfflineStartReadyHint.get(), Text::OfflineStartReady),
        Some(false) => (Text::OfflineStartMissingHint.get(), Text::OfflineStartMissing),
    };
    html! { <>{ row(Text::InstallApp, hint, control) }{ row(Text::OfflineStart, offline_hint, offline.get().into()) }</> }
}

fn instructions(browser: Browser) -> Text {
    match browser {
        Browser::Ios => Text::InstallOnIos,
        Browser::Safari => Text::InstallInSafari,
        Browser::Firefox => Text::InstallInFirefox,
        Browser::Other => Text::InstallFromMenu,
    }
}
