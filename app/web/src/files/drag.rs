//! What is dragged onto the tree: one of its own rows, or files from the device.

use ganglion_core::ids::AgentId;
use web_sys::{DragEvent, File};

pub enum Load {
    Path(String),
    Files(Vec<File>),
}

/// It names the agent, so that a row from another window is not taken for a file of this workspace.
fn media_type(agent: &AgentId) -> String {
    format!("application/x-ganglion-path-{agent}").to_lowercase()
}

pub fn pick_up(event: &DragEvent, agent: &AgentId, path: &str) {
    if let Some(load) = event.data_transfer() {
        _ = load.set_data(&media_type(agent), path);
        load.set_effect_allowed("move");
    }
}

/// Tells the browser that it may be dropped here, if so.
pub fn accept(event: &DragEvent, agent: &AgentId) -> bool {
    let has = |name: &str| event.data_transfer().is_some_and(|load| load.types().includes(&name.into(), 0));
    let is_ours = has("Files") || has(&media_type(agent));
    if is_ours {
        event.prevent_default();
    }
    is_ours
}

pub fn dropped(event: &DragEvent, agent: &AgentId) -> Option<Load> {
    let load = event.data_transfer().filter(|_| accept(event, agent))?;
    let path = load.get_data(&media_type(agent)).ok().filter(|path| !path.is_empty());
    let files = || load.files().map(|list| Load::Files((0..list.length()).filter_map(|at| list.item(at)).collect()));
    path.map(Load::Path).or_else(files)
}
