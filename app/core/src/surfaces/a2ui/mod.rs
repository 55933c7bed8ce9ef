//! A2UI, in versions 0.8 and 0.9: messages become surfaces, and surfaces become plain elements for a frame to show.

mod controls;
mod data;
mod draw;
mod evaluate;
mod legacy;
mod node;
mod prose;
mod template;

pub use node::Node;

use super::Request;
use crate::{gateway::json::Fields, text::Text};
use data::Path;
use draw::Painter;
use evaluate::Evaluator;
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const MOST_SURFACES: usize = 16;

#[derive(Debug, Clone, PartialEq, Default)]
struct Surface {
    id: String,
    root: String,
    components: BTreeMap<String, Value>,
    data: Value,
    /// Version 0.8 lists items as a map, in the order of these keys.
    keys: BTreeMap<String, usize>,
    is_legacy: bool,
    /// What the agent had put where the user has since entered something that is not yet sent.
    overwritten: BTreeMap<Path, Option<Value>>,
}

/// Something in the last drawing that the user can work.
#[derive(Debug, Clone, PartialEq)]
enum Control {
    /// With no path, it keeps its value to itself.
    Input {
        surface: usize,
        path: Option<Path>,
    },
    Choice {
        surface: usize,
        path: Option<Path>,
        group: String,
        chosen: Value,
    },
    Button {
        surface: usize,
        component: String,
        scope: Path,
    },
    Link(String),
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Surfaces {
    surfaces: Vec<Surface>,
    controls: BTreeMap<String, Control>,
    /// What the user has put in each control.
    entered: BTreeMap<String, Value>,
    answers: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Drawing {
    pub nodes: Vec<Node>,
    /// Calls that need the browser's locale or its regular expressions. The frame answers them, since a pattern may
    /// run for ever, and the surfaces are then drawn again.
    pub questions: Vec<String>,
}

impl Surfaces {
    pub fn read(messages: &[Value]) -> Result<Self, String> {
        let mut surfaces = Self::default();
        for (place, message) in messages.iter().enumerate() {
            let fault = || Text::SurfaceBadMessage.with(&[("number", &(place + 1).to_string())]);
            surfaces.apply(message).ok_or_else(fault)?;
        }
        Ok(surfaces)
    }

    fn apply(&mut self, message: &Value) -> Option<()> {
        let (verb, body) = message.as_object()?.iter().find(|(name, _)| *name != "version")?;
        let id = body.text("surfaceId")?;
        if verb == "deleteSurface" {
            self.surfaces.retain(|surface| surface.id != id);
            return Some(());
        }
        if !self.surfaces.iter().any(|surface| surface.id == id) && self.surfaces.len() < MOST_SURFACES {
            self.surfaces.push(Surface { id: id.into(), root: "root".into(), ..Surface::default() });
        }
        let surface = self.surfaces.iter_mut().find(|surface| surface.id == id)?;
        let path = data::resolve(&[], body.text("path").unwrap_or_default());
        let components = body.list("components").iter();
        let named = |component: Value| Some((component.read("id")?, component));
        match verb.as_str() {
            "createSurface" => {}
            "updateComponents" => surface.components.extend(components.cloned().filter_map(named)),
            "updateDataModel" => data::set(&mut surface.data, &path, body.field("value").clone())?,
            "beginRendering" => (surface.root, surface.is_legacy) = (body.read("root")?, true),
            "surfaceUpdate" => surface.components.extend(components.filter_map(legacy::component).filter_map(named)),
            "dataModelUpdate" => {
                let value = legacy::contents(body.list("contents"), &mut surface.keys);
                data::merge(&mut surface.data, &path, value)?;
            }
            _ => return None,
        }
        Some(())
    }

    pub fn draw(&mut self) -> Result<Drawing, String> {
        let (mut nodes, mut controls) = (Vec::new(), BTreeMap::new());
        let mut values = Evaluator::new(&self.answers);
        for (place, surface) in self.surfaces.iter().enumerate() {
            let (entered, controls, values) = (&self.entered, &mut controls, &mut values);
            let mut painter = Painter { surface, place, entered, controls, values };
            nodes.extend(painter.component(&surface.root, &[], 0));
        }
        let (answers, questions) = values.finish().ok_or(Text::SurfaceTooLarge.get())?;
        if nodes.is_empty() {
            return Err(Text::SurfaceEmpty.get().into());
        }
        (self.controls, self.answers) = (controls, answers);
        Ok(Drawing { nodes, questions })
    }

    /// Takes over what the user has entered in an earlier revision, except where the agent has changed the value.
    pub fn carry_on(&mut self, earlier: Self) {
        for old in earlier.surfaces {
            let Some(new) = self.surfaces.iter_mut().find(|new| new.id == old.id) else { continue };
            for (path, was) in old.overwritten {
                let unchanged = data::get(&new.data, &path) == was.as_ref();
                if let Some(entered) = data::get(&old.data, &path).filter(|_| unchanged) {
                    data::set(&mut new.data, &path, entered.clone());
                    new.overwritten.insert(path, was);
                }
            }
        }
        (self.entered, self.answers) = (earlier.entered, earlier.answers);
    }

    /// An action has carried the entries to the agent, whose next revision then decides what they are.
    pub fn mark_sent(&mut self) {
        self.surfaces.iter_mut().for_each(|surface| surface.overwritten.clear());
        self.entered.retain(|key, _| !matches!(self.controls.get(key), Some(Control::Input { path: Some(_), .. })));
    }

    pub fn learn(&mut self, answers: Vec<(String, Value)>) {
        self.answers.extend(answers);
    }

    pub fn input(&mut self, control: &str, value: Value) {
        let (surface, path, key, value) = match self.controls.get(control) {
            Some(Control::Input { surface, path }) => (surface, path, control, value),
            Some(Control::Choice { surface, path, group, chosen }) => (surface, path, group.as_str(), chosen.clone()),
            _ => return,
        };
        if let (Some(surface), Some(path)) = (self.surfaces.get_mut(*surface), path) {
            surface.overwritten.entry(path.clone()).or_insert_with(|| data::get(&surface.data, path).cloned());
            data::set(&mut surface.data, path, value.clone());
        }
        self.entered.insert(key.into(), value);
    }

    /// What pressing a control asks for, if it does more than change the surface.
    pub fn press(&mut self, control: &str, timestamp: &str) -> Option<Request> {
        let (surface, component, scope) = match self.controls.get(control)? {
            Control::Button { surface, component, scope } => (self.surfaces.get(*surface)?, component, scope),
            Control::Link(address) => return Some(Request::Open(address.clone())),
            Control::Input { .. } => return None,
            Control::Choice { .. } => {
                self.input(control, Value::Null);
                return None;
            }
        };
        let action = surface.components.get(component)?.field("action");
        let mut values = Evaluator::new(&self.answers);
        let call = action.field("functionCall");
        if call.text("call") == Some("openUrl") {
            return Some(Request::Open(values.text(surface, scope, call.field("args").field("url"))));
        }
        let name = action.field("event").text("name")?;
        let context = action.field("event").field("context").as_object().into_iter().flatten();
        let context: Map<_, _> =
            context.map(|(key, bound)| (key.clone(), values.value(surface, scope, bound))).collect();
        // The words and the note are those of the gateway's own renderer, which agents know.
        let prompt = match context.is_empty() {
            true => format!("A2UI action {name}"),
            false => format!("A2UI action {name}: {}", json!(context)),
        };
        let action = json!({
            "name": name,
            "surfaceId": surface.id,
            "sourceComponentId": component,
            "timestamp": timestamp,
            "context": context,
        });
        Some(Request::Action { prompt, note: json!({ "eventType": "a2ui.action", "action": action }) })
    }
}
