//! The form for a new memory or a section's text. What is typed lives in its draft.

use super::deeds::{self, with_drafts, writer};
use crate::{
    shell::{self, use_view},
    ui,
};
use ganglion_core::{
    memory::{Anchor, Draft, Drafts, Edit, Fault},
    text::Text,
};
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

/// What has become of the section since the typing began.
#[derive(Clone, PartialEq)]
pub enum Clash {
    Changed(Anchor),
    Gone,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: String,
    pub clash: Option<Clash>,
    pub headings: Rc<[String]>,
    pub online: bool,
    pub ondone: Callback<()>,
}

#[derive(PartialEq)]
enum Progress {
    Typing,
    Saving,
    Refused(Fault),
}

#[component]
pub fn Form(props: &Props) -> Html {
    let id = props.id.clone();
    let draft = use_view(move |state| state.console.area::<Drafts>().get(&id));
    let (progress, area) = (use_state(|| Progress::Typing), use_node_ref());
    // A draft that comes back after a reload must not take the focus from the chat.
    let is_new = draft.as_deref().is_some_and(|draft| draft.edit.is_idle());
    use_effect_with(area.clone(), move |area| _ = is_new.then(|| ui::focus(area)));
    let Some(draft) = (*draft).clone() else { return Html::default() };

    let (is_saving, can_save) = (*progress == Progress::Saving, props.online && *progress != Progress::Saving);
    let save = |edit: Edit| {
        let (draft, report, ondone) = (Draft { edit, ..(*draft).clone() }, progress.setter(), props.ondone.clone());
        ui::on(move || {
            report.set(Progress::Saving);
            let (report, ondone) = (report.clone(), ondone.clone());
            shell::ask(writer().save(draft.clone()), move |outcome| match outcome {
                Ok(()) => ondone.emit(()),
                Err(fault) => report.set(Progress::Refused(fault)),
            });
        })
    };
    let action = |label: Text, class: &'static str, edit: Edit| {
        let onclick = save(edit).reform(drop::<MouseEvent>);
        html! { <button type="button" class={classes!("button", class)} disabled={!can_save} {onclick}>{ label.get() }</button> }
    };
    let text = draft.edit.text();
    let actions = match &props.clash {
        None => action(Text::Save, "primary", draft.edit.clone()),
        Some(Clash::Gone) => action(Text::MemoryAddAnew, "primary", Edit::addition(text)),
        Some(Clash::Changed(theirs)) => {
            let mine = Edit::Rewrite { anchor: theirs.clone(), text: text.into() };
            let (draft, theirs, area, report) = (draft.clone(), theirs.clone(), area.clone(), progress.setter());
            let keep_both = ui::on(move || {
                revise(&draft, draft.edit.beside(&theirs));
                report.set(Progress::Typing);
                ui::focus(&area);
            });
            html! { <>{ action(Text::MemoryReplace, "", mine) }{ ui::button(Text::MemoryKeepBoth, "primary", keep_both) }</> }
        }
    };
    let (given_up, ondone) = (draft.clone(), props.ondone.clone());
    let cancel: Callback<()> = ui::on(move || {
        ondone.emit(());
        deeds::discard((*given_up).clone());
    });
    let onkeydown = {
        let (cancel, save) = (cancel.clone(), (can_save && props.clash.is_none()).then(|| save(draft.edit.clone())));
        move |event: KeyboardEvent| {
            let deed = match event.key().as_str() {
                _ if ui::is_composing(&event) => return,
                "Escape" => Some(&cancel).filter(|_| !is_saving),
                "Enter" | "s" if event.ctrl_key() || event.meta_key() => save.as_ref(),
                _ => return,
            };
            event.prevent_default();
            deed.inspect(|deed| deed.emit(()));
        }
    };
    let typed = draft.clone();
    let oninput = move |event: InputEvent| {
        revise(&typed, typed.edit.clone().saying(event.target_unchecked_into::<HtmlTextAreaElement>().value()));
    };
    let [name, label] = match draft.edit.anchor() {
        Some(anchor) => {
            [Text::MemoryEdit, Text::MemoryTextOf].map(|words| words.with(&[("title", deeds::title(&anchor.title))]))
        }
        None => [Text::MemoryNew, Text::MemoryWhat].map(|words| words.get().to_owned()),
    };
    html! {
        <div class="memory-form" role="group" aria-label={name} {onkeydown}>
            <div class="field">
                <textarea ref={area} dir="auto" rows="4" aria-label={label.clone()} placeholder={label} readonly={is_saving} value={text.to_owned()} {oninput} />
            </div>
            { heading_field(&draft, &props.headings) }
            { for props.clash.iter().map(clash) }
            <div class="buttons">
                { status(&progress, props) }
                <button type="button" class="button" disabled={is_saving} onclick={cancel.reform(drop)}>{ Text::Cancel.get() }</button>
                { actions }
            </div>
        </div>
    }
}

fn revise(draft: &Draft, edit: Edit) {
    with_drafts(|drafts| drafts.put(Draft { edit, ..draft.clone() }));
}

fn heading_field(draft: &Rc<Draft>, headings: &[String]) -> Html {
    let Edit::Add { heading, .. } = &draft.edit else { return Html::default() };
    let (typed, list) = (draft.clone(), format!("headings-{}", draft.id));
    let oninput = move |event: InputEvent| {
        let heading = event.target_unchecked_into::<HtmlInputElement>().value();
        revise(&typed, Edit::Add { heading, text: typed.edit.text().into() });
    };
    let input = html! { <input dir="auto" list={list.clone()} placeholder={Text::MemoryHeadingHint.get()} value={heading.clone()} {oninput} /> };
    html! {
        <>
            { ui::field(Text::MemoryHeading, input) }
            <datalist id={list}>{ for headings.iter().map(|heading| html! { <option value={heading.clone()} /> }) }</datalist>
        </>
    }
}

fn clash(clash: &Clash) -> Html {
    html! {
        <div class="memory-clash" role="alert">
            if let Clash::Changed(theirs) = clash {
                <p>{ Text::MemoryChanged.get() }</p>
                <pre dir="auto">{ &theirs.text }</pre>
            } else {
                <p>{ Text::MemoryGone.get() }</p>
            }
        </div>
    }
}

fn status(progress: &Progress, props: &Props) -> Html {
    match progress {
        _ if !props.online => html! { <p class="hint" role="status">{ Text::MemoryOffline.get() }</p> },
        // The clash above says more.
        Progress::Refused(Fault::Overtaken) if props.clash.is_some() => Html::default(),
        Progress::Refused(Fault::Empty) => html! { <p class="form-error" role="alert">{ Fault::Empty.message() }</p> },
        Progress::Refused(fault) => {
            html! { <p class="form-error" role="alert">{ Text::MemoryNotSaved.with(&[("cause", fault.message())]) }</p> }
        }
        Progress::Typing | Progress::Saving => Html::default(),
    }
}
