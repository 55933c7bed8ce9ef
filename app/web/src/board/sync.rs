//! Whether the board is in step with the other devices, in a word, with the reason behind it.

use super::words::counted;
use crate::{shell::use_view, ui::Icon};
use ganglion_core::{storage::Fault, sync::Status, text::Text};
use yew::prelude::*;

#[component]
pub fn SyncState() -> Html {
    let view = use_view(|state| {
        let log = state.console.board().log();
        (log.status(), log.pending())
    });
    let (status, pending) = &*view;
    let because = |words: Text, cause: &str| words.with(&[("cause", cause)]);
    let (tone, icon, name, reason) = match status {
        Status::Loading => ("", Icon::Clock, Text::Loading, Text::SyncLoadingHint.get().into()),
        Status::Synced => ("good", Icon::Check, Text::Synced, Text::SyncedHint.get().into()),
        Status::Syncing => ("", Icon::Retry, Text::Syncing, Text::SyncingHint.get().into()),
        Status::Offline => ("warn", Icon::Offline, Text::SyncOffline, Text::SyncOfflineHint.get().into()),
        Status::Local(cause) => ("warn", Icon::Info, Text::SyncLocal, because(Text::SyncLocalHint, cause)),
        Status::ReadOnly => ("warn", Icon::Alert, Text::SyncReadOnly, Text::SyncReadOnlyHint.get().into()),
        Status::Failed(cause) => {
            let cause = cause.as_deref().unwrap_or(Text::SyncContended.get());
            ("bad", Icon::Alert, Text::SyncFailed, because(Text::SyncFailedHint, cause))
        }
        Status::Unstored(Fault::Full) => ("bad", Icon::Alert, Text::SyncUnsaved, Text::SyncFullHint.get().into()),
        Status::Unstored(Fault::Unavailable) => {
            ("bad", Icon::Alert, Text::SyncUnsaved, Text::SyncUnstoredHint.get().into())
        }
    };
    let stuck = *pending > 0 && *status != Status::Syncing;
    html! {
        <>
            <button type="button" class={classes!("sync-state", tone)} popovertarget="sync-reason">
                { icon.view() }
                <span role="status" aria-label={Text::SyncState.get()}>
                    { name.get() }
                    if stuck { { " · " }{ counted(Text::PendingCount, *pending) } }
                </span>
            </button>
            <p id="sync-reason" class="sync-reason" popover="auto">{ reason }</p>
        </>
    }
}
