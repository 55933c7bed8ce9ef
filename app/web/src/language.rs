//! Choosing the language, in Settings and in the palette.

use crate::{
    platform::{address, intl, language, preferences::Preference},
    settings::row,
    shell::{self, toasts, use_view},
    ui::{self, Action, Icon},
};
use ganglion_core::text::Text;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[component]
pub fn LanguageChoice() -> Html {
    let chosen = use_view(|_| Preference::Language.get().filter(|tag| language::offered().contains(tag)));
    let hint = match language::wanted() {
        wanted if wanted == language::shown() => Text::LanguageHint.get().into(),
        wanted => Text::LanguageFellBack.with(&[("language", &intl::language_name(&wanted))]),
    };
    let options = options().into_iter().map(|(tag, name)| (tag.unwrap_or_default(), name)).collect();
    row(Text::Language, &hint, ui::select(Text::Language, options, chosen.as_deref(), false, choose.into()))
}

pub fn actions() -> Vec<Action> {
    let action = |(tag, name): (Option<String>, String)| Action {
        icon: Icon::Language,
        label: Text::LanguageAction.with(&[("language", &name)]),
        run: ui::on(move || choose(tag.clone())),
    };
    options().into_iter().map(action).collect()
}

/// Each is named in its own language. `None` follows the browser.
fn options() -> Vec<(Option<String>, String)> {
    let browsers = Text::LanguageOfBrowser.with(&[("language", &intl::language_name(&language::preferred()))]);
    let named = language::offered().into_iter().map(|tag| (Some(tag.clone()), intl::language_name(&tag)));
    [(None, browsers)].into_iter().chain(named).collect()
}

/// Words are held all over the app's state, so another language takes a new page.
fn choose(tag: Option<String>) {
    spawn_local(async move {
        let next = tag.clone().unwrap_or_else(language::preferred);
        let differs = next != language::shown();
        if differs && !language::is_at_hand(&next).await {
            return toasts::show(Text::LanguageNotFetched.get().into());
        }
        Preference::Language.set(tag.as_deref());
        if Preference::Language.get() != tag {
            toasts::show(Text::LanguageNotKept.get().into());
        } else if differs || next != language::wanted() {
            address::reload();
        } else {
            shell::change(|_| ());
        }
    });
}
