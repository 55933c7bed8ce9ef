//! The two limits of the context budget, and their settings.

use crate::{platform::preferences::Preference, settings::row, shell, ui};
use ganglion_core::{budget::Limits, text::Text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn limits() -> Limits {
    Limits::from_stored(Preference::BudgetLimits.get().as_deref())
}

pub fn settings() -> Html {
    html! { <LimitFields /> }
}

#[component]
fn LimitFields() -> Html {
    let (soft, hard, error) = (use_node_ref(), use_node_ref(), use_state_eq(|| None::<Text>));
    use_effect_with((soft.clone(), hard.clone()), |(soft, hard)| {
        for (field, value) in [(soft, limits().soft), (hard, limits().hard)] {
            field.cast::<HtmlInputElement>().iter().for_each(|field| field.set_value(&value.to_string()));
        }
    });
    let onchange = {
        let (soft, hard, error) = (soft.clone(), hard.clone(), error.setter());
        ui::on(move || {
            let typed = Limits::parse(&ui::value_of(&soft), &ui::value_of(&hard));
            if let Ok(limits) = typed {
                Preference::BudgetLimits.set(limits.stored().as_deref());
                shell::change(|_| ());
            }
            error.set(typed.err());
        })
    };
    let field = |input: &NodeRef, name: Text| {
        html! {
            <label class="field percent">
                <input ref={input} inputmode="numeric" aria-label={name.get()} aria-invalid={error.is_some().to_string()} onchange={&onchange} />{ "%" }
            </label>
        }
    };
    html! {
        <>
            <h2>{ Text::ContextBudget.get() }</h2>
            <div class="panel">
                { row(Text::SoftLimit, Text::SoftLimitHint.get(), field(&soft, Text::SoftLimit)) }
                { row(Text::HardLimit, Text::HardLimitHint.get(), field(&hard, Text::HardLimit)) }
                if let Some(error) = *error { <p class="setting form-error" role="alert">{ error.get() }</p> }
            </div>
        </>
    }
}
