//! Choosing the theme, the font and the size.

use super::row;
use crate::{
    platform::{page, preferences::Preference},
    shell::{self, use_view},
    ui::{self, Action, Icon},
};
use ganglion_core::{
    settings::look::{Aspect, Choice},
    text::Text,
};
use yew::prelude::*;

#[component]
pub fn Rows() -> Html {
    use_view(|_| Aspect::ALL.map(page::look));
    let group = |aspect: Aspect, name: Text, class: &'static str| {
        let choices = aspect.choices().iter().map(|choice| radio(aspect, *choice));
        html! { <div {class} role="radiogroup" aria-label={name.get()}>{ for choices }</div> }
    };
    html! {
        <>
            { row(Text::Theme, Text::ThemeHint.get(), group(Aspect::Theme, Text::Theme, "swatches")) }
            { row(Text::Font, Text::FontHint.get(), group(Aspect::Font, Text::Font, "segments")) }
            { row(Text::Scale, Text::ScaleHint.get(), group(Aspect::Size, Text::Scale, "segments")) }
        </>
    }
}

pub fn actions() -> Vec<Action> {
    let action = |aspect: Aspect, &(id, name): &Choice| {
        let label = match aspect {
            Aspect::Theme => Text::UseTheme.with(&[("theme", name.get())]),
            Aspect::Font => Text::FontAction.with(&[("name", name.get())]),
            Aspect::Size => Text::ScaleAction.with(&[("name", name.get())]),
        };
        Action { icon: Icon::Eye, label, run: ui::on(move || choose(aspect, id)) }
    };
    Aspect::ALL
        .into_iter()
        .flat_map(|aspect| aspect.choices().iter().map(move |choice| action(aspect, choice)))
        .collect()
}

fn choose(aspect: Aspect, id: Option<&str>) {
    Preference::Look(aspect).set(id);
    page::set_look(aspect, id);
    shell::change(|_| ());
}

fn radio(aspect: Aspect, (id, name): Choice) -> Html {
    let checked = aspect.chosen(page::look(aspect).as_deref()) == id;
    html! {
        <label data-font={(aspect == Aspect::Font).then(|| id.unwrap_or("standard"))}>
            <input type="radio" name={aspect.id()} {checked} onchange={ui::on(move || choose(aspect, id))} />
            if aspect == Aspect::Theme { { sample(id) } }
            { name.get() }
        </label>
    }
}

/// A small window in the theme's own colours. The system's is half light and half dark.
fn sample(theme: Option<&'static str>) -> Html {
    let halves = theme.map_or_else(|| vec!["light", "dark"], |theme| vec![theme]);
    let half = |theme: &'static str| html! { <span data-theme={theme}><i /><i /><i /></span> };
    html! { <span class="sample">{ for halves.into_iter().map(half) }</span> }
}
