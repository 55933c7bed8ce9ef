//! Signing out, and erasing what this browser holds.

use super::row;
use crate::{
    approvals, editor,
    platform::{address, erase, preferences, store::Store},
    shell::{self, State, drafts, site, toasts, use_view},
    ui::{self, Dialog},
};
use ganglion_core::{
    approvals::Desk,
    route::Route,
    sync::Status,
    text::{self, Text},
};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// What exists nowhere but here, in words.
fn unsynced(state: &State) -> Vec<String> {
    let log = state.console.board().log();
    let counted = |words: Text, count: usize| (count > 0).then(|| words.with(&[("count", &count.to_string())]));
    let board = match log.status() {
        Status::Local(_) if log.length() > 0 => Some(Text::UnsyncedBoard.get().into()),
        Status::Offline | Status::Failed(_) if log.length() > 0 => Some(Text::UncheckedBoard.get().into()),
        _ => None,
    };
    let messages = counted(Text::UnsyncedMessages, state.console.outbox().len());
    [messages, counted(Text::UnsyncedChanges, log.pending()), board].into_iter().flatten().collect()
}

#[component]
pub fn Rows() -> Html {
    let view = use_view(|state| (state.site.defaults().is_some_and(|defaults| defaults.auth_enabled), unsynced(state)));
    let (signed_in, unsynced) = (view.0, &view.1);
    let stored = use_state_eq(|| (0, false));
    let (drafts, other_gateways) = *stored;
    let asking = use_state_eq(|| false);
    let drafts = drafts as usize + crate::memory::use_draft_count();
    let found = stored.setter();
    use_effect_with(*asking, move |_| {
        spawn_local(async move { found.set((drafts::count().await, erase::holds_other_gateways().await)) });
    });
    let unsaved_files = editor::use_only_here();
    let mut unsynced = unsynced.clone();
    unsynced.extend((drafts > 0).then(|| Text::UnsyncedDrafts.with(&[("count", &drafts.to_string())])));
    unsynced.extend(unsaved_files);
    unsynced.extend(other_gateways.then(|| Text::UncheckedGateways.get().into()));
    let warning = (!unsynced.is_empty()).then(|| Text::NotSyncedYet.with(&[("what", &text::sentences(&unsynced))]));
    let ask = |open: bool| {
        let asking = asking.setter();
        Callback::from(move |()| asking.set(open))
    };
    let erase = if signed_in { Text::SignOutAndErase } else { Text::Erase };
    let erase_button = ui::button(erase, "", ask(true).reform(drop));
    html! {
        <>
            if signed_in {
                { row(Text::SignedIn, &text::sentences([Text::SignOutHint.get()].into_iter().chain(warning.as_deref())), html! {
                    <div class="buttons">{ ui::button(Text::SignOut, "", ui::on(|| spawn_local(leave(true, false)))) }{ erase_button }</div>
                }) }
            } else {
                { row(Text::SavedData, Text::SavedDataHint.get(), erase_button) }
            }
            if *asking {
                <Dialog title={Text::EraseDevice} action={erase} dangerous=true onsubmit={ui::on(move || spawn_local(leave(signed_in, true)))} onclose={ask(false)}>
                    <p>{ Text::EraseWarning.get() }</p>
                    if let Some(warning) = &warning { <p class="form-error" role="alert">{ warning }{ " " }{ Text::ErasedForGood.get() }</p> }
                </Dialog>
            }
        </>
    }
}

async fn leave(sign_out: bool, erase: bool) {
    if sign_out && site::sign_out().await.is_err() {
        return toasts::show(Text::SignOutFailed.get().into());
    }
    preferences::forget_secrets();
    approvals::leave().await;
    revoke_grants_elsewhere().await;
    address::replace(&Route::Home);
    if erase {
        erase::everything().await;
    }
    address::reload();
}

/// The next person to sign in could switch to any of these gateways.
async fn revoke_grants_elsewhere() {
    let open = shell::read(|state| state.site.gateway.clone());
    for gateway in erase::gateways().await.iter().filter(|gateway| open.as_deref() != Some(gateway)) {
        _ = Store::open(gateway, drop, || ()).transact(&Desk::revoking_all()).await;
    }
}
