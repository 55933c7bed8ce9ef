//! What happens between Send and the outbox.

use super::{Sheet, assistant, attach, compaction, deeds, limits, meter, sheets};
use crate::{
    chat::line::{Line, Order},
    shell,
};
use ganglion_core::{
    budget::Tone,
    compose::{Drafting, OwnCommand},
    lineage::branch::Point,
    text::Text,
};

/// A second Send while the first waits finds the draft changed, and so does nothing.
pub fn send(line: Line) {
    let Some(typed) = line.textarea().map(|area| area.value()) else { return };
    if let Some(command) = OwnCommand::parse(&typed) {
        return obey(&line, command);
    }
    let refusals =
        move |line: &Line| shell::read(|state| state.trays.get(&line.session).map_or(0, |tray| tray.refusals.len()));
    let known = refusals(&line);
    attach::when_prepared(move || {
        // A file that was refused meanwhile must not go missing unseen.
        if refusals(&line) > known || !is_still(&line, &typed) {
            return;
        }
        assistant::follow(&line, false);
        let drafting = shell::read(|state| state.console.area::<Drafting>());
        shell::ask(drafting.message(), move |message| {
            if let Some(message) = message.filter(|_| is_still(&line, &typed)) {
                check(line, message);
            }
        });
    });
}

fn is_still(line: &Line, typed: &str) -> bool {
    line.textarea().is_some_and(|area| area.value() == typed)
}

fn check(line: Line, message: String) {
    let (files, budget, objection) = shell::read(|state| {
        let files = state.trays.get(&line.session).map(|tray| tray.files.clone()).unwrap_or_default();
        (files, meter::budget(state, &line.session), state.console.objection(&message))
    });
    // A command may well be the one that makes room.
    let is_command = message.starts_with('/');
    match objection.or_else(|| attach::allowance().objection(&message, &files)) {
        Some(objection) => line.composer.emit(Order::Object(objection)),
        None if message.is_empty() && files.is_empty() => {}
        None if budget.tone(limits()) == Tone::Danger && !is_command => {
            sheets::open(Sheet::OverBudget(budget, line.composer.reform(move |()| Order::Post(message.clone()))));
        }
        None => line.composer.emit(Order::Post(message)),
    }
}

fn obey(line: &Line, command: OwnCommand) {
    if !shell::read(|state| state.console.is_online()) {
        return line.composer.emit(Order::Object(Text::CommandNeedsConnection.get().into()));
    }
    line.composer.emit(Order::Clear);
    match command {
        OwnCommand::PreviewCompaction => compaction::preview(),
        OwnCommand::Compact => compaction::apply(&line.session),
        OwnCommand::Branch(name) => deeds::branch(&line.session, Point::End, name),
    }
}
