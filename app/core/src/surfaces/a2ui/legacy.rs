//! Rewrites version 0.8 in the terms of 0.9.

use crate::gateway::json::{Fields, parse};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const LITERALS: [&str; 5] = ["literalString", "literalNumber", "literalBoolean", "literalArray", "literal"];

pub(super) fn component(old: &Value) -> Option<Value> {
    let (kind, properties) = old.field("component").as_object()?.iter().next()?;
    let mut new = Map::new();
    for (name, value) in properties.as_object().into_iter().flatten() {
        let (name, value) = match (kind.as_str(), name.as_str()) {
            (_, "children") => ("children", children(value)),
            (_, "action") => ("action", action(value)),
            (_, "primary") if value == true => ("variant", "primary".into()),
            (_, "maxAllowedSelections") if value == 1 => ("variant", "mutuallyExclusive".into()),
            ("MultipleChoice", "variant") => ("displayStyle", value.clone()),
            ("TextField", "text") | (_, "selections") => ("value", bound(value)),
            (_, name) => (renamed(name), bound(value)),
        };
        new.insert(name.into(), value);
    }
    let is_choice = kind == "MultipleChoice";
    if is_choice {
        new.entry("variant").or_insert("multipleSelection".into());
    }
    new.insert("component".into(), if is_choice { "ChoicePicker" } else { kind }.into());
    new.extend(["id", "weight"].map(|name| (name.into(), old.field(name).clone())));
    Some(new.into())
}

fn renamed(name: &str) -> &str {
    match name {
        "usageHint" | "textFieldType" => "variant",
        "distribution" => "justify",
        "alignment" => "align",
        "altText" => "description",
        "minValue" => "min",
        "maxValue" => "max",
        "tabItems" => "tabs",
        "entryPointChild" => "trigger",
        "contentChild" => "content",
        same => same,
    }
}

/// A value with both a path and a literal starts as the literal.
fn bound(value: &Value) -> Value {
    let literal = LITERALS.iter().find_map(|name| value.get(name));
    match (value, value.get("path"), literal) {
        (_, Some(path), literal) => json!({ "path": path, "initial": literal }),
        (_, None, Some(literal)) => literal.clone(),
        (Value::Array(items), ..) => items.iter().map(bound).collect(),
        (Value::Object(fields), ..) => fields.iter().map(|(name, field)| (name.clone(), bound(field))).collect(),
        (plain, ..) => plain.clone(),
    }
}

fn children(old: &Value) -> Value {
    match old.get("template") {
        Some(each) => json!({ "componentId": each.field("componentId"), "path": each.field("dataBinding") }),
        None => old.get("explicitList").unwrap_or(old).clone(),
    }
}

fn action(old: &Value) -> Value {
    let entry = |entry: &Value| Some((entry.read("key")?, bound(entry.field("value"))));
    let context: Map<String, Value> = old.list("context").iter().filter_map(entry).collect();
    json!({ "event": { "name": old.field("name"), "context": context } })
}

/// Data comes as a list of typed entries. `keys` learns the order in which each key was first seen.
pub(super) fn contents(entries: &[Value], keys: &mut BTreeMap<String, usize>) -> Value {
    let mut fields = Map::new();
    for entry in entries {
        let Some(key) = entry.text("key") else { continue };
        let next = keys.len();
        keys.entry(key.into()).or_insert(next);
        let value = match (entry.get("valueMap"), entry.field("valueString").as_str()) {
            (Some(_), _) => contents(entry.list("valueMap"), keys),
            // It has no lists, so agents write them as text.
            (_, Some(text)) if text.starts_with(['[', '{']) => parse(text).unwrap_or_else(|| text.into()),
            (_, Some(text)) => text.into(),
            _ => entry.get("valueNumber").unwrap_or(entry.field("valueBoolean")).clone(),
        };
        if key == "." {
            return value;
        }
        fields.insert(key.into(), value);
    }
    fields.into()
}
