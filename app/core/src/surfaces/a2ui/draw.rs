//! Draws the components that arrange and show things.

use super::{
    Control, Node, Surface,
    data::{self, Path},
    evaluate::{Evaluator, as_text, weight},
    prose::prose,
};
use crate::{gateway::json::Fields, surfaces::web_address, text::Text};
use serde_json::Value;
use std::collections::BTreeMap;

const DEEPEST: usize = 32;
/// On top of its size, so that the budget holds some 5,000 small ones.
const COST_OF_A_COMPONENT: usize = 300;

/// A sign for each of the catalog's icons, since a frame loads no font.
const ICONS: &str = "accountCircle 👤 add + arrowBack ← arrowForward → attachFile 📎 calendarToday 📅 call 📞 camera 📷 \
    check ✓ close ✕ delete 🗑 download ↓ edit ✎ event 📅 error ⊗ fastForward ⏩ favorite ♥ favoriteOff ♡ folder 📁 \
    help ? home ⌂ info ⓘ locationOn 📍 lock 🔒 lockOpen 🔓 mail ✉ menu ☰ moreVert ⋮ moreHoriz ⋯ notificationsOff 🔕 \
    notifications 🔔 pause ⏸ payment 💳 person 👤 phone 📞 photo 🖼 play ▶ print 🖨 refresh ↻ rewind ⏪ search 🔍 \
    send ➤ settings ⚙ share ↗ shoppingCart 🛒 skipNext ⏭ skipPrevious ⏮ star ★ starHalf ✬ starOff ☆ stop ■ upload ↑ \
    visibility 👁 visibilityOff ⊘ volumeDown 🔉 volumeMute 🔈 volumeOff 🔇 volumeUp 🔊 warning ⚠";

pub(super) struct Painter<'a, 'b> {
    pub surface: &'a Surface,
    pub place: usize,
    pub entered: &'a BTreeMap<String, Value>,
    pub controls: &'a mut BTreeMap<String, Control>,
    pub values: &'a mut Evaluator<'b>,
}

/// One component, for one item of the data.
pub(super) struct Instance<'a> {
    pub id: &'a str,
    pub component: &'a Value,
    pub scope: &'a [String],
    pub depth: usize,
    /// The same in every drawing.
    pub key: String,
}

impl Instance<'_> {
    pub fn word(&self, name: &str) -> &str {
        self.component.text(name).unwrap_or_default()
    }
}

impl Painter<'_, '_> {
    /// Nothing, for an id that no message has defined.
    pub fn component(&mut self, id: &str, scope: &[String], depth: usize) -> Option<Node> {
        self.values.spend(if depth > DEEPEST { usize::MAX } else { COST_OF_A_COMPONENT })?;
        let component = self.surface.components.get(id)?;
        let key = format!("{} {id:?} {scope:?}", self.place);
        self.values.spend(weight(component) / 4 + key.len())?;
        let it = &Instance { id, component, scope, depth, key };
        let node = match it.word("component") {
            "Text" => self.words(it),
            "Row" => self.group(it, "row"),
            "List" if it.word("direction") == "horizontal" => self.group(it, "row"),
            "Column" | "List" => self.group(it, "column"),
            "Card" => Node::new("div", "card").holding(self.child(it, it.word("child"))),
            "Divider" => Node::new("hr", "").with("data-axis", it.word("axis")),
            "Tabs" => self.tabs(it),
            "Modal" => self.disclosure(it),
            "Icon" => self.icon(it),
            "Image" => self.media(it, "img", Text::SurfaceImage),
            "Video" => self.media(it, "video", Text::SurfaceVideo),
            "AudioPlayer" => self.media(it, "audio", Text::SurfaceAudio),
            "Button" => self.button(it),
            "TextField" => self.text_field(it),
            "CheckBox" => self.check_box(it),
            "ChoicePicker" => self.picker(it),
            "Slider" => self.slider(it),
            "DateTimeInput" => self.date(it),
            other => Node::new("p", "unknown").saying(Text::SurfaceUnknown.with(&[("name", other)])),
        };
        let label = self.values.text(self.surface, scope, component.field("accessibility").field("label"));
        let share = component.field("weight").as_number().map(|weight| format!("flex: {weight} 1 0"));
        Some(node.with("aria-label", label).with("style", share.unwrap_or_default()))
    }

    pub fn child(&mut self, it: &Instance, id: &str) -> Option<Node> {
        self.component(id, it.scope, it.depth + 1)
    }

    pub fn text(&mut self, it: &Instance, name: &str) -> String {
        self.values.text(self.surface, it.scope, it.component.field(name))
    }

    /// Returns its key.
    pub fn register(&mut self, key: String, control: Control) -> String {
        self.values.spend(key.len());
        self.controls.insert(key.clone(), control);
        key
    }

    fn link(&mut self, address: &str) -> Node {
        if web_address(address).is_none() {
            return Node::new("span", "");
        }
        let key = self.register(format!("link {address}"), Control::Link(address.into()));
        Node::new("a", "").with("href", address).with("data-press", key)
    }

    fn words(&mut self, it: &Instance) -> Node {
        let text = self.text(it, "text");
        let heading = ["h1", "h2", "h3", "h4", "h5"].into_iter().find(|tag| *tag == it.word("variant"));
        let content = match heading {
            Some(_) => prose(text.trim_start_matches('#'), |address| self.link(address)),
            None => prose(&text, |address| self.link(address)),
        };
        let element = Node::new(heading.unwrap_or("div"), "text").with("data-variant", it.word("variant"));
        element.with("dir", "auto").holding(content)
    }

    fn group(&mut self, it: &Instance, class: &str) -> Node {
        let children = it.component.field("children");
        let children: Vec<Node> = match children.text("componentId") {
            Some(id) => {
                let items = self.items(it, children).into_iter();
                items.filter_map(|item| self.component(id, &item, it.depth + 1)).collect()
            }
            None => it.component.list("children").iter().filter_map(|id| self.child(it, id.as_str()?)).collect(),
        };
        let group = Node::new("div", class).with("data-justify", it.word("justify"));
        group.with("data-align", it.word("align")).holding(children)
    }

    /// The paths of the items that a template is drawn for.
    fn items(&mut self, it: &Instance, template: &Value) -> Vec<Path> {
        let Some(list) = self.values.path(self.surface, it.scope, template) else { return vec![] };
        let steps: Vec<String> = match data::get(&self.surface.data, &list) {
            Some(Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
            Some(Value::Object(fields)) => {
                let ranked: BTreeMap<_, _> = fields.keys().map(|key| ((self.surface.keys.get(key), key), ())).collect();
                ranked.into_keys().map(|(_, key)| key.clone()).collect()
            }
            _ => vec![],
        };
        let length: usize = list.iter().map(String::len).sum();
        let item = |step: String| {
            self.values.spend(length + step.len() + 1)?;
            Some([list.as_slice(), &[step]].concat())
        };
        steps.into_iter().map_while(item).collect()
    }

    fn tabs(&mut self, it: &Instance) -> Node {
        let tabs = it.component.list("tabs");
        let chosen = self.entered.get(&it.key).and_then(Value::as_u64).unwrap_or(0) as usize;
        let mut bar = Vec::new();
        for (index, tab) in tabs.iter().enumerate() {
            let Some(()) = self.values.spend(COST_OF_A_COMPONENT) else { break };
            let choice =
                Control::Choice { surface: self.place, path: None, group: it.key.clone(), chosen: index.into() };
            let button =
                Node::new("button", "").with("data-press", self.register(format!("{} {index}", it.key), choice));
            let title = self.values.text(self.surface, it.scope, tab.field("title"));
            bar.push(button.with("aria-pressed", (index == chosen).to_string()).saying(title));
        }
        let panel = tabs.get(chosen).and_then(|tab| self.child(it, tab.text("child")?));
        Node::new("div", "column").holding([Node::new("div", "tabs").holding(bar)]).holding(panel)
    }

    /// A frame cannot cover the page, so a modal opens in place.
    fn disclosure(&mut self, it: &Instance) -> Node {
        let trigger = self.surface.components.get(it.word("trigger"));
        let button = trigger.filter(|trigger| trigger.text("component") == Some("Button"));
        let label = self.child(it, button.and_then(|button| button.text("child")).unwrap_or(it.word("trigger")));
        let content = Node::new("div", "card").holding(self.child(it, it.word("content")));
        Node::new("details", "").holding([Node::new("summary", "").holding(label), content])
    }

    fn icon(&mut self, it: &Instance) -> Node {
        let name = self.values.value(self.surface, it.scope, it.component.field("name"));
        if let Some(outline) = name.text("svgPath") {
            let path = Node::new("path", "").with("d", outline);
            return Node::new("svg", "icon").with("viewBox", "0 0 24 24").holding([path]);
        }
        let name = as_text(&name);
        let sign = ICONS.split_whitespace().skip_while(|known| *known != name).nth(1).unwrap_or("•");
        Node::new("span", "icon").with("role", "img").with("aria-label", name).saying(sign)
    }

    /// What is on another site is only linked to.
    fn media(&mut self, it: &Instance, tag: &'static str, kind: Text) -> Node {
        let (address, description) = (self.text(it, "url"), self.text(it, "description"));
        let name = if description.is_empty() { kind.get() } else { &description };
        if address.starts_with("data:") {
            let element = Node::new(tag, "").with("src", address).with("data-variant", it.word("variant"));
            return element.with(if tag == "img" { "alt" } else { "title" }, name).flag("controls", tag != "img");
        }
        let words = match web_address(&address) {
            Some(host) => Text::SurfaceElsewhere.with(&[("name", name), ("host", host)]),
            None => name.into(),
        };
        Node::new("div", "elsewhere").holding([self.link(&address).saying(words)])
    }
}
