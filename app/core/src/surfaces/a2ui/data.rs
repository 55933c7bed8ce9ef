//! A surface's data, which is reached by JSON pointers.

use serde_json::{Map, Value};

/// With the parser's own limit, this bounds how deep data can nest.
const LONGEST_PATH: usize = 32;

pub(super) type Path = Vec<String>;

/// A pointer with no leading slash starts at `scope`, the item of a list that is being drawn.
pub(super) fn resolve(scope: &[String], pointer: &str) -> Path {
    let start = if pointer.starts_with('/') { &[] } else { scope };
    let steps = pointer.split('/').filter(|step| !matches!(*step, "" | ".")).take(LONGEST_PATH + 1);
    start.iter().cloned().chain(steps.map(|step| step.replace("~1", "/").replace("~0", "~"))).collect()
}

pub(super) fn get<'a>(data: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(data, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

pub(super) fn set(data: &mut Value, path: &[String], value: Value) -> Option<()> {
    *place(data, path)? = value;
    Some(())
}

/// Version 0.8 changes only the keys that it names.
pub(super) fn merge(data: &mut Value, path: &[String], value: Value) -> Option<()> {
    match (place(data, path)?, value) {
        (Value::Object(old), Value::Object(new)) => old.extend(new),
        (place, value) => *place = value,
    }
    Some(())
}

/// Makes what is missing on the way. A list grows only at its end.
fn place<'a>(data: &'a mut Value, path: &[String]) -> Option<&'a mut Value> {
    if path.len() > LONGEST_PATH {
        return None;
    }
    path.iter().try_fold(data, |value, step| {
        if !value.is_array() && !value.is_object() {
            *value = if step == "0" { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
        }
        match value {
            Value::Array(items) => {
                let index = if step == "-" { items.len() } else { step.parse().ok()? };
                if index == items.len() {
                    items.push(Value::Null);
                }
                items.get_mut(index)
            }
            other => Some(other.as_object_mut()?.entry(step).or_insert(Value::Null)),
        }
    })
}
