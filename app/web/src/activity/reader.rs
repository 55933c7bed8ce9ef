//! What the two logs share: the filter, pausing, and a long list shown in parts.

use super::counted;
use crate::{
    platform::{files, intl},
    shell::{toasts, use_view},
    ui::{self, Icon},
};
use ganglion_core::{activity::Filter, ids::AgentId, text, text::Text};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const PAGE: usize = 100;

pub struct Reader<T, K> {
    pub filter: UseStateHandle<Filter<K>>,
    /// The rows as they were when the user paused.
    frozen: UseStateHandle<Option<Vec<Rc<T>>>>,
    most_shown: UseStateHandle<usize>,
    agents: Vec<(String, String)>,
    online: bool,
}

/// One of the logs.
pub struct Source<T, K> {
    /// The newest first.
    pub rows: Vec<Rc<T>>,
    pub is_same: fn(&T, &T) -> bool,
    pub kinds: Vec<(K, String)>,
    /// The words that state the bound, and the bound.
    pub bound: (Text, usize),
    /// Stands in for the list while there are no rows.
    pub empty: Html,
    pub notes: Html,
    pub file: &'static str,
    pub export: fn(&T) -> String,
    pub clear: fn(),
}

#[hook]
pub fn use_reader<T, K>() -> Reader<T, K>
where
    T: 'static,
    K: 'static,
{
    let view = use_view(|state| (state.console.roster().catalog().clone(), state.console.is_online()));
    let (catalog, online) = &*view;
    let (filter, frozen, most_shown) = (use_state(Filter::default), use_state(|| None), use_state(|| PAGE));
    let agents = catalog.agents.0.iter().map(|agent| (agent.id.to_string(), agent.name.clone())).collect();
    Reader { filter, frozen, most_shown, agents, online: *online }
}

impl<T: 'static, K: Clone + PartialEq + 'static> Reader<T, K> {
    pub fn view(&self, source: Source<T, K>, passes: impl Fn(&T) -> bool, list: impl Fn(&[Rc<T>]) -> Html) -> Html {
        let rows = self.frozen.as_ref().unwrap_or(&source.rows);
        let passing: Vec<_> = rows.iter().filter(|row| passes(row)).cloned().collect();
        let [shown, total, most] = [passing.len(), rows.len(), source.bound.1].map(|count| intl::count(count as u64));
        let count = self.filter.narrows().then(|| Text::ActivityCount.with(&[("shown", &shown), ("total", &total)]));
        let summary = text::sentences(count.into_iter().chain([source.bound.0.with(&[("most", &most)])]));
        let content = if rows.is_empty() {
            source.empty.clone()
        } else if passing.is_empty() {
            let reset = ui::button(Text::ClearFilters, "", self.edit(|filter, _| *filter = Filter::default()));
            ui::empty_state(Icon::Search, Text::ActivityNoMatch.get(), Text::ActivityNoMatchHint.get(), reset)
        } else {
            list(passing.get(..*self.most_shown).unwrap_or(&passing))
        };
        let most_shown = self.most_shown.clone();
        let more = (passing.len() > *most_shown).then(|| ui::on(move || most_shown.set(*most_shown + 2 * PAGE)));
        html! {
            <>
                <div class="log-tools">{ self.filters(&source.kinds) }{ self.buttons(&source, passing) }</div>
                <div class="log-notes">
                    if !self.online { { note(Icon::Offline, Text::ActivityOffline.get(), Html::default()) } }
                    { source.notes.clone() }
                    if let Some(frozen) = &*self.frozen {
                        <p class="stale">{ Icon::Pause.view() }<span>{ counted(Text::ActivityPaused, source.newer_than(frozen)) }</span></p>
                    }
                </div>
                <section class="log-rows" tabindex="0" aria-label={Text::ActivityLogs.get()}>
                    { content }
                    if let Some(more) = more { <p class="edge">{ ui::button(Text::ShowMore, "small", more) }</p> }
                </section>
                <p class="log-bound">{ summary }</p>
            </>
        }
    }

    fn edit<E>(&self, change: impl Fn(&mut Filter<K>, E) + 'static) -> Callback<E> {
        let (filter, most_shown) = (self.filter.clone(), self.most_shown.clone());
        Callback::from(move |event| {
            let mut changed = (*filter).clone();
            change(&mut changed, event);
            filter.set(changed);
            most_shown.set(PAGE);
        })
    }

    fn filters(&self, kinds: &[(K, String)]) -> Html {
        let choice = |label, any: Text, options: Vec<(String, String)>, chosen: Option<&str>, choose| {
            let options = [(String::new(), any.get().into())].into_iter().chain(options).collect();
            html! { <span class={classes!("choice", chosen.map(|_| "set"))}>{ ui::select(label, options, chosen, false, choose) }</span> }
        };
        let oninput = self.edit(|filter, event: InputEvent| {
            filter.words = event.target_unchecked_into::<HtmlInputElement>().value();
        });
        let named = kinds.to_vec();
        let choose_kind = self.edit(move |filter, chosen: Option<String>| {
            filter.kind = named.iter().find(|(_, name)| Some(name) == chosen.as_ref()).map(|(kind, _)| kind.clone());
        });
        let choose_agent = self.edit(|filter, id: Option<String>| filter.agent = id.as_deref().map(AgentId::from));
        let kind =
            kinds.iter().find(|(kind, _)| Some(kind) == self.filter.kind.as_ref()).map(|(_, name)| name.as_str());
        let kinds = kinds.iter().map(|(_, name)| (name.clone(), name.clone())).collect();
        let (agent, label) = (self.filter.agent.as_ref().map(AgentId::as_str), Text::ActivityFilter.get());
        html! {
            <>
                <label class="filter">
                    { Icon::Search.view() }
                    <input type="search" aria-label={label} placeholder={label} value={self.filter.words.clone()} {oninput} />
                </label>
                { choice(Text::ActivityByKind, Text::ActivityAnyKind, kinds, kind, choose_kind) }
                { choice(Text::ActivityByAgent, Text::ActivityAnyAgent, self.agents.clone(), agent, choose_agent) }
            </>
        }
    }

    fn buttons(&self, source: &Source<T, K>, passing: Vec<Rc<T>>) -> Html {
        let (icon, label) = match *self.frozen {
            Some(_) => (Icon::Play, Text::ActivityResume),
            None => (Icon::Pause, Text::ActivityPause),
        };
        let (frozen, rows) = (self.frozen.clone(), source.rows.clone());
        let toggle = ui::on(move || frozen.set(frozen.is_none().then(|| rows.clone())));
        let (frozen, Source { file, export, clear, .. }) = (self.frozen.clone(), source);
        let (file, export, clear) = (*file, *export, *clear);
        let download = ui::on(move || {
            let lines: String = passing.iter().rev().map(|row| export(row) + "\n").collect();
            if files::save(file, "application/jsonl", lines.as_bytes()).is_err() {
                toasts::show(Text::DownloadRefused.get().into());
            }
        });
        let clear = ui::on(move || {
            frozen.set(None);
            clear();
        });
        html! {
            <>
                <span class="spacer" />
                <button type="button" class="button pause" onclick={toggle}>{ icon.view() }{ label.get() }</button>
                if !source.rows.is_empty() {
                    { ui::icon_button(Icon::Download, Text::ActivityDownload.get(), download) }
                    { ui::icon_button(Icon::Trash, Text::ActivityClear.get(), clear) }
                }
            </>
        }
    }
}

impl<T, K> Source<T, K> {
    fn newer_than(&self, frozen: &[Rc<T>]) -> usize {
        self.rows.iter().take_while(|row| !frozen.first().is_some_and(|newest| (self.is_same)(row, newest))).count()
    }
}

pub fn note(icon: Icon, words: &str, action: Html) -> Html {
    html! { <p class="stale" role="status">{ icon.view() }<span>{ words }</span>{ action }</p> }
}
