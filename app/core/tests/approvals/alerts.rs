use crate::world::{SESSION, World, command};
use ganglion_core::{
    alerts::{Bell, Cue},
    approvals::{Response, Term},
    console::{Area, News},
    gateway::{Push, RunChange, RunEvent},
};
use std::{borrow::Cow, cell::RefCell, rc::Rc};

/// The cues of the first tab, as `+tag` and `-tag`.
fn listen(world: &World) -> (Bell, Rc<RefCell<Vec<String>>>) {
    let (port, desk) = (world.tabs[0].routines.port(), world.tabs[0].desk.clone());
    let (bell, heard) = (Bell::new(port.clone()), Rc::<RefCell<Vec<String>>>::default());
    let handles = (bell.clone(), heard.clone());
    port.spawn(async move {
        loop {
            let cues = bell.clone().next(desk.clone()).await;
            heard.borrow_mut().extend(cues.into_iter().map(|cue| match cue {
                Cue::Raise(alert) => format!("+{}", alert.tag),
                Cue::Settle { tag } => format!("-{tag}"),
            }));
        }
    });
    handles
}

#[test]
fn a_request_is_raised_once_and_not_at_all_if_a_grant_answers_it() {
    let mut world = World::new();
    let (_, heard) = listen(&world);
    world.ask("a", command("make"));
    world.connect(false);
    world.connect(true);
    world.respond("a", Response::Grant(Term::Session));
    world.ask("b", command("make"));
    assert_eq!(heard.take(), ["+openclaw-approval-a", "-openclaw-approval-a", "-openclaw-approval-b"]);
}

#[test]
fn only_a_run_that_ends_by_itself_is_raised() {
    let mut world = World::new();
    let (bell, heard) = listen(&world);
    let ends = [
        ("done", RunChange::Finished(Some("Yes".into()))),
        ("failed", RunChange::Failed("429".into())),
        ("joined", RunChange::Finished(None)),
        ("inject-1", RunChange::Finished(Some("Note".into()))),
        ("stopped", RunChange::Stopped(None)),
        ("stopped", RunChange::Failed("aborted".into())),
    ];
    for (run, change) in ends {
        bell.hear(&News::Push(Cow::Owned(Push::Run(RunEvent { session: SESSION.into(), run: run.into(), change }))));
    }
    world.settle();
    let raised: Vec<String> = heard.take().into_iter().filter(|cue| cue.starts_with('+')).collect();
    assert_eq!(raised, ["+openclaw-agent-finished-done", "+openclaw-agent-finished-failed"]);
}
