//! What an import would do.

use crate::{
    platform::intl,
    ui::{self, Icon},
};
use ganglion_core::{
    board::{
        Task,
        transfer::{Note, Preview, Question, Topic},
    },
    text::{self, Text},
};
use std::rc::Rc;
use yew::prelude::*;

const SAMPLE: usize = 5;

type Answer = Callback<(Topic, String)>;

pub fn view(preview: &Preview, onanswer: &Answer) -> Html {
    let file = |(name, kind): &(String, Text)| html! { <li>{ Icon::File.view() }<b>{ name }</b>{ kind.get() }</li> };
    let figures = [
        (Text::ImportNewTasks, preview.tasks.len(), true),
        (Text::ImportPresent, preview.present, true),
        (Text::ImportProposals, preview.proposals, false),
        (Text::ImportAuditRows, preview.audit_rows, false),
    ];
    let figure = |(name, count, always): (Text, usize, bool)| {
        html! { if always || count > 0 { <div><dt>{ name.get() }</dt><dd>{ intl::count(count as u64) }</dd></div> } }
    };
    html! {
        <div class="import">
            <ul class="import-files">{ for preview.files.iter().map(file) }</ul>
            <dl class="import-figures">{ for figures.into_iter().map(figure) }</dl>
            if preview.intents.is_empty() && !preview.awaits_answer() { <p>{ Text::ImportNothingNew.get() }</p> }
            { for preview.questions.iter().map(|asked| question(asked, onanswer)) }
            if !preview.settings.is_empty() { { settings(preview, onanswer) } }
            if !preview.tasks.is_empty() { { sample(preview) } }
            if !preview.columns.is_empty() {
                <section><h3>{ Text::ImportColumns.get() }</h3><p>{ text::list(&preview.columns) }</p></section>
            }
            if !preview.notes.is_empty() {
                <section><h3>{ Text::ImportNotes.get() }</h3><ul class="import-notes">{ for preview.notes.iter().map(note) }</ul></section>
            }
        </div>
    }
}

fn question(question: &Question, onanswer: &Answer) -> Html {
    let open = question.chosen.is_empty();
    let choices = question.choices.iter().map(|(value, words)| ((*value).into(), words.clone()));
    let options = open.then(|| (String::new(), Text::ImportChoose.get().into())).into_iter().chain(choices).collect();
    let topic = question.topic;
    let name = match topic {
        Topic::Encoding => Text::ImportEncoding,
        Topic::DateOrder => Text::ImportDateOrder,
        _ => Text::ImportUnit,
    };
    let choose = onanswer.reform(move |value: Option<String>| (topic, value.unwrap_or_default()));
    html! {
        <label class={classes!("field", open.then_some("open"))}>
            <span>{ &question.label }</span>{ ui::select(name, options, Some(question.chosen), false, choose) }
        </label>
    }
}

fn settings(preview: &Preview, onanswer: &Answer) -> Html {
    let choose = onanswer.reform(|applies| (Topic::Settings, if applies { "yes" } else { "no" }.into()));
    let change = |(words, lowers_a_guard): &(String, bool)| {
        html! { <li class={lowers_a_guard.then_some("caution")}>if *lowers_a_guard { { Icon::Alert.view() } }{ words }</li> }
    };
    html! {
        <section class="import-settings">
            { ui::checkbox(Text::ImportSettings.get(), preview.applies_settings, choose) }
            <ul>{ for preview.settings.iter().map(change) }</ul>
        </section>
    }
}

fn sample(preview: &Preview) -> Html {
    let heading = |name: Text| html! { <th scope="col">{ name.get() }</th> };
    let row = |task: &Rc<Task>| {
        let fields = &task.fields;
        let due = fields.due_at.map(intl::day).unwrap_or_default();
        let cells = [&fields.title, preview.config.name_of(&fields.status), fields.priority.name().get(), &due];
        html! { <tr>{ for cells.map(|text| html! { <td dir="auto">{ text }</td> }) }</tr> }
    };
    let more = preview.tasks.len().saturating_sub(SAMPLE);
    html! {
        <section>
            <table aria-label={Text::ImportSample.get()}>
                <thead><tr>{ for [Text::FieldTitle, Text::FieldStatus, Text::FieldPriority, Text::FieldDue].map(heading) }</tr></thead>
                <tbody>{ for preview.tasks.iter().take(SAMPLE).map(row) }</tbody>
            </table>
            if more > 0 { <p class="hint">{ Text::ImportMore.with(&[("count", &intl::count(more as u64))]) }</p> }
        </section>
    }
}

fn note(note: &Note) -> Html {
    let examples = note.examples.join(" · ") + if note.more { " · …" } else { "" };
    html! { <li><b>{ intl::count(note.count as u64) }</b><p>{ note.what.get() }<span class="hint">{ examples }</span></p></li> }
}
