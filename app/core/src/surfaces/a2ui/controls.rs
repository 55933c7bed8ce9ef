//! Draws the components that take input.

use super::{
    Control, Node,
    data::Path,
    draw::{Instance, Painter},
    evaluate::{as_text, is_true, weight},
};
use crate::{gateway::json::Fields, text::Text};
use serde_json::{Value, json};

const COST_OF_AN_OPTION: usize = 200;

impl Painter<'_, '_> {
    pub fn button(&mut self, it: &Instance) -> Node {
        // The frame has to have answered any call in the action before the button is pressed.
        let action = it.component.field("action");
        let arguments = [action.field("event").field("context"), action.field("functionCall").field("args")];
        for bound in arguments.into_iter().filter_map(Value::as_object).flat_map(|all| all.values()) {
            if bound.get("call").is_some() {
                self.values.value(self.surface, it.scope, bound);
            }
        }
        let problem = self.problem(it);
        let button = Node::new("button", "").with("data-variant", it.word("variant"));
        let button = if problem.is_some() || action.is_null() {
            button.flag("disabled", true).with("title", problem.unwrap_or_default())
        } else {
            let control = Control::Button { surface: self.place, component: it.id.into(), scope: it.scope.to_vec() };
            button.with("data-press", self.register(it.key.clone(), control))
        };
        button.holding(self.child(it, it.word("child")))
    }

    pub fn text_field(&mut self, it: &Instance) -> Node {
        let field = match it.word("variant") {
            "longText" => Node::new("textarea", ""),
            "obscured" => Node::new("input", "").with("type", "password"),
            kind @ ("number" | "date") => Node::new("input", "").with("type", kind),
            _ => Node::new("input", "").with("type", "text"),
        };
        let (field, value) = self.bind(it, field);
        self.labelled(it, field.with("dir", "auto").with("value", as_text(&value)), None)
    }

    pub fn check_box(&mut self, it: &Instance) -> Node {
        let (tick, value) = self.bind(it, Node::new("input", "").with("type", "checkbox"));
        let label = Node::new("label", "option").holding([tick.flag("checked", is_true(&value))]);
        Node::new("div", "field").holding([label.saying(self.text(it, "label"))]).holding(self.complaint(it))
    }

    pub fn slider(&mut self, it: &Instance) -> Node {
        let (slider, value) = self.bind(it, Node::new("input", "").with("type", "range"));
        let end = |name, usual| it.component.field(name).as_f64().unwrap_or(usual);
        let step = if end("max", 100.0) - end("min", 0.0) <= 1.0 { "0.01" } else { "1" };
        let slider = slider.with("min", self.text(it, "min")).with("max", self.text(it, "max")).with("step", step);
        let reading = Node::new("span", "reading").flag("aria-hidden", true).saying(as_text(&value));
        self.labelled(it, slider.with("value", as_text(&value)), Some(reading))
    }

    pub fn date(&mut self, it: &Instance) -> Node {
        let (kind, length) = match (it.component.flag("enableDate"), it.component.flag("enableTime")) {
            (true, true) => ("datetime-local", "2000-01-01T00:00".len()),
            (false, true) => ("time", "00:00".len()),
            (_, false) => ("date", "2000-01-01".len()),
        };
        let fitted = |moment: String| {
            let moment = moment.split_once('T').filter(|_| kind == "time").map_or(&*moment, |(_, time)| time);
            moment.chars().take(length).collect::<String>()
        };
        let (field, value) = self.bind(it, Node::new("input", "").with("type", kind));
        let field = field.with("min", fitted(self.text(it, "min"))).with("max", fitted(self.text(it, "max")));
        self.labelled(it, field.with("value", fitted(as_text(&value))), None)
    }

    pub fn picker(&mut self, it: &Instance) -> Node {
        let (path, held) = self.held(it);
        let held = held.as_array().cloned().unwrap_or_else(|| held.as_str().map(Value::from).into_iter().collect());
        let several = it.word("variant") == "multipleSelection";
        let mut options = Vec::new();
        for (index, option) in it.component.list("options").iter().enumerate() {
            let value = option.field("value");
            let is_held = held.contains(value);
            // What the picker holds once this option is clicked.
            let others = held.iter().filter(|other| several && *other != value);
            let chosen: Value = others.chain((!several || !is_held).then_some(value)).cloned().collect();
            let size = held.len() + weight(&chosen) + path.iter().flatten().map(String::len).sum::<usize>();
            let Some(()) = self.values.spend(COST_OF_AN_OPTION + size) else { break };
            let choice = Control::Choice { surface: self.place, path: path.clone(), group: it.key.clone(), chosen };
            let input = Node::new("input", "").with("type", if several { "checkbox" } else { "radio" });
            let input = input.with("data-input", self.register(format!("{} {index}", it.key), choice));
            let label = self.values.text(self.surface, it.scope, option.field("label"));
            let input = input.with("name", &it.key).flag("checked", is_held);
            options.push(Node::new("label", "option").holding([input]).saying(label));
        }
        let legend = Node::new("legend", "").saying(self.text(it, "label"));
        let options = Node::new("div", "options").with("data-variant", it.word("displayStyle")).holding(options);
        Node::new("fieldset", "field").holding([legend, options]).holding(self.complaint(it))
    }

    fn held(&mut self, it: &Instance) -> (Option<Path>, Value) {
        let bound = it.component.field("value");
        let path = self.values.path(self.surface, it.scope, bound);
        let entered = self.entered.get(&it.key).filter(|_| path.is_none()).and_then(|value| self.values.copy(value));
        (path, entered.unwrap_or_else(|| self.values.value(self.surface, it.scope, bound)))
    }

    fn bind(&mut self, it: &Instance, input: Node) -> (Node, Value) {
        let (path, value) = self.held(it);
        (input.with("data-input", self.register(it.key.clone(), Control::Input { surface: self.place, path })), value)
    }

    fn labelled(&mut self, it: &Instance, input: Node, beside: Option<Node>) -> Node {
        let (name, complaint) = (self.text(it, "label"), self.complaint(it));
        let spoken = self.values.text(self.surface, it.scope, it.component.field("accessibility").field("label"));
        let input = input.flag("aria-invalid", complaint.is_some()).with("aria-label", spoken);
        let label = Node::new("label", "").holding([Node::new("span", "name").saying(name).holding(beside), input]);
        Node::new("div", "field").holding([label]).holding(complaint)
    }

    /// Shown only once the user has been at the field.
    fn complaint(&mut self, it: &Instance) -> Option<Node> {
        let problem = self.entered.contains_key(&it.key).then(|| self.problem(it))??;
        Some(Node::new("p", "problem").with("role", "status").saying(problem))
    }

    /// The message of the first check that fails.
    fn problem(&mut self, it: &Instance) -> Option<String> {
        let pattern = it
            .component
            .text("validationRegexp")
            .map(|pattern| json!({ "call": "regex", "args": { "pattern": pattern, "value": self.held(it).1 } }));
        let mut checks = it.component.list("checks").iter().chain(&pattern);
        let failed = checks.find(|check| {
            !is_true(&self.values.value(self.surface, it.scope, check.get("condition").unwrap_or(check)))
        })?;
        Some(failed.text("message").unwrap_or(Text::SurfaceInvalid.get()).into())
    }
}
