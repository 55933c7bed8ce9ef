//! The settings screen.

mod install;
mod leave;

use crate::{
    approvals, charts, compose,
    frame::connection_name,
    platform::{
        page,
        preferences::{self, Preference},
    },
    shell::{self, site, use_view},
    ui::{self, Link},
};
use ganglion_core::{route::Route, text::Text};
use yew::prelude::*;

pub const THEMES: [(Option<&str>, Text); 3] =
    [(None, Text::ThemeSystem), (Some("light"), Text::ThemeLight), (Some("dark"), Text::ThemeDark)];

#[component]
pub fn Settings() -> Html {
    let view = use_view(|state| {
        let console = &state.console;
        (state.site.clone(), console.connection().status().clone(), console.hello().cloned())
    });
    let (site, status, hello) = &*view;
    let gateway = site.gateway.as_deref().unwrap_or_default();
    let change = html! { <Link to={Route::Connect} class="button">{ Text::Change.get() }</Link> };
    html! {
        <div class="page">
            <header class="bar"><h1>{ Text::Settings.get() }</h1></header>
            <div class="page-body">
                <h2>{ Text::Appearance.get() }</h2>
                <div class="panel">{ row(Text::Theme, Text::ThemeHint.get(), html! { <ThemeChoice /> }) }<crate::language::LanguageChoice /></div>
                { approvals::settings() }
                { compose::settings() }
                { charts::settings() }
                <h2>{ Text::Connection.get() }</h2>
                <div class="panel">
                    { row(Text::Gateway, gateway, change) }
                    { row(Text::Status, "", connection_name(status).get().into()) }
                    if preferences::secret(gateway).is_some() {
                        { row(Text::TypedSecret, Text::TypedSecretHint.get(), ui::button(Text::Forget, "", ui::on(site::forget_secret))) }
                    }
                </div>
                <h2>{ Text::ThisDevice.get() }</h2>
                <div class="panel"><install::Rows /><leave::Rows /></div>
                <h2>{ Text::About.get() }</h2>
                <div class="panel">
                    { row(Text::AppName, "", env!("CARGO_PKG_VERSION").into()) }
                    if let Some(hello) = hello { { row(Text::OpenClaw, "", hello.version.as_str().into()) } }
                </div>
            </div>
        </div>
    }
}

pub fn row(name: Text, hint: &str, control: Html) -> Html {
    html! {
        <div class="setting">
            <div><b>{ name.get() }</b>if !hint.is_empty() { <p class="hint">{ hint }</p> }</div>
            { control }
        </div>
    }
}

pub fn choose_theme(theme: Option<&str>) {
    Preference::Theme.set(theme);
    page::set_theme(theme);
    shell::change(|_| ());
}

#[component]
fn ThemeChoice() -> Html {
    let chosen = use_view(|_| Preference::Theme.get());
    let choice = |(theme, name): (Option<&'static str>, Text)| {
        let onchange = ui::on(move || choose_theme(theme));
        html! { <label><input type="radio" name="theme" checked={chosen.as_deref() == theme} {onchange} />{ name.get() }</label> }
    };
    html! { <div class="segments" role="radiogroup" aria-label={Text::Theme.get()}>{ for THEMES.map(choice) }</div> }
}
