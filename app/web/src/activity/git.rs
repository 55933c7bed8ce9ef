//! The git branch and state of the open session's folder, in the status bar.

use super::counted;
use crate::{
    chat::SessionProps,
    platform::{intl, page},
    shell::{self, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    activity::{Checkouts, Git, Repository, folder_of},
    files::Changes,
    text::{self, Text},
};
use yew::prelude::*;

pub fn refresh() {
    shell::act(|console| console.area::<Checkouts>().refresh());
}

fn show(folder: Option<String>) {
    shell::act(|console| console.area::<Checkouts>().show(folder));
}

#[component]
pub fn GitState(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let view = use_view(move |state| {
        let (roster, checkouts) = (state.console.roster(), state.console.area::<Checkouts>());
        let folder = folder_of(roster, &key);
        let changes = key.agent().map(|agent| state.console.area::<Changes>().count(&agent));
        // One look at the end of a run, and not one after each of its tools.
        let changes = changes.filter(|_| !roster.status(&key).is_working());
        (folder.as_ref().and_then(|folder| checkouts.sight(folder)), folder, changes, checkouts.is_looking())
    });
    let (sight, folder, changes, is_looking) = &*view;
    let before = use_mut_ref(|| None);
    use_effect_with((folder.clone(), *changes), move |(folder, changes)| match before.replace(folder.clone()) {
        before if before != *folder => show(folder.clone()),
        // Coming back to a hidden tab counts as a change.
        _ if changes.is_some() && page::is_visible() => refresh(),
        _ => {}
    });
    use_effect_with((), |()| || show(None));
    let (Some(sight), Some(folder)) = (sight, folder) else { return Html::default() };
    let place = Text::StatusGitOf.with(&[("folder", folder), ("when", &intl::moment(sight.at))]);
    let (content, title) = match &sight.git {
        Git::Absent => return Html::default(),
        Git::Repository(repository) => (describe(repository), place),
        Git::Unreadable(cause) => {
            (html! { <span>{ Text::StatusGitUnreadable.get() }</span> }, format!("{place}\n{cause}"))
        }
    };
    html! {
        <span class="status-item git" {title} aria-busy={is_looking.to_string()}>
            { Icon::Git.view() }
            { content }
            <button type="button" class="cover" aria-label={Text::StatusGitRefresh.get()} onclick={ui::on(refresh)} />
        </span>
    }
}

fn describe(repository: &Repository) -> Html {
    let Repository { branch, commit, ahead, behind, changed, untracked, conflicts } = repository;
    let detached = || Text::StatusGitDetached.with(&[("commit", commit.as_deref().unwrap_or_default())]);
    let counts = [
        (Text::StatusGitConflicts, conflicts),
        (Text::StatusGitChanged, changed),
        (Text::StatusGitUntracked, untracked),
        (Text::StatusGitAhead, ahead),
        (Text::StatusGitBehind, behind),
    ];
    let counts =
        counts.into_iter().filter(|(_, count)| **count > 0).map(|(words, count)| counted(words, *count as usize));
    let is_clean = conflicts + changed + untracked == 0;
    let state = text::list(is_clean.then(|| Text::StatusGitClean.get().to_owned()).into_iter().chain(counts));
    html! {
        <>
            <bdi>{ branch.clone().unwrap_or_else(detached) }</bdi>
            <span class={classes!("state", (*conflicts > 0).then_some("bad"))}>{ state }</span>
        </>
    }
}
