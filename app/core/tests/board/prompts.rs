//! What a run is told.

use crate::{model::Gateway, tab::Tab};
use ganglion_core::board::{Field, Gesture, Place, Status};

/// Runs a task to its end, and returns the prompt.
fn run(tab: &mut Tab, gateway: &mut Gateway, task: &str, reply: &str) -> String {
    tab.perform(Gesture::Execute { task: task.into(), agent: "main".into() }, gateway);
    let session = gateway.agents.running().pop().unwrap();
    tab.desk.hear(&gateway.agents.finish(&session, reply, 1).unwrap());
    tab.device.work(gateway);
    gateway.agents.prompts.last().unwrap().1.clone()
}

#[test]
fn the_next_run_gets_the_feedback_and_the_rejected_result() {
    let mut gateway = Gateway::default();
    let mut tab = Tab::online(1, &mut gateway);
    tab.add("poem", "About\0 the sea.", &mut gateway);
    let first = run(&mut tab, &mut gateway, "poem", "Waves and waves.");
    assert!(first.starts_with("Task: poem\n\nAbout the sea.\n") && first.contains("[kanban:create]"), "{first}");
    assert!(!first.contains("Feedback"));
    tab.perform(Gesture::Reject { task: "poem".into(), note: "Make it rhyme.".into() }, &mut gateway);
    let second = run(&mut tab, &mut gateway, "poem", "The sea, set free.");
    assert!(second.contains("- Make it rhyme.") && second.contains("Waves and waves."), "{second}");
}

#[test]
fn a_run_gets_the_results_that_it_depends_on_without_their_markers() {
    let mut gateway = Gateway::default();
    let mut tab = Tab::online(1, &mut gateway);
    ["count", "report"].into_iter().for_each(|id| tab.add(id, "", &mut gateway));
    let (from, to) = (Field::DependsOn(vec![]), Field::DependsOn(vec!["count".into()]));
    tab.perform(Gesture::Edit { task: "report".into(), from, to }, &mut gateway);
    run(&mut tab, &mut gateway, "count", r#"There are 42. [kanban:create]{"title":"Recount"}[/kanban:create]"#);
    tab.perform(Gesture::Move { task: "count".into(), to: Status::Done, place: Place::Top }, &mut gateway);
    let prompt = run(&mut tab, &mut gateway, "report", "Sent.");
    assert!(prompt.contains("There are 42.") && !prompt.contains("Recount"), "{prompt}");
}
