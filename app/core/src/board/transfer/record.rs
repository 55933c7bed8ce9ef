//! A JSON object whose known fields are taken out one by one. What is left is kept as unknown.

use super::{Reading, dates, reading::brief};
use crate::{Millis, gateway::json, text::Text};
use serde_json::{Map, Value};
use std::rc::Rc;

/// Holds the unknown fields that have the name of a known one.
const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub(super) struct Record {
    fields: Map<String, Value>,
    kept: Map<String, Value>,
}

impl Record {
    pub fn new(value: Value) -> Result<Self, String> {
        let Value::Object(mut fields) = value else { return Err(Text::ImportNotObject.get().into()) };
        let kept = fields.get_mut(UNKNOWN).and_then(Value::as_object_mut).map(std::mem::take);
        if kept.is_some() {
            fields.remove(UNKNOWN);
        }
        Ok(Self { fields, kept: kept.unwrap_or_default() })
    }

    pub fn put(&mut self, name: &str, value: Value) {
        self.fields.insert(name.into(), value);
    }

    /// Keeps a value that the board has no place for.
    pub fn keep(&mut self, name: &str, value: Value) {
        if value.as_object().is_none_or(|object| !object.is_empty()) {
            self.kept.insert(name.into(), value);
        }
    }

    pub fn take(&mut self, name: &str) -> Option<Value> {
        self.fields.remove(name).filter(|value| !value.is_null() && value.as_str() != Some(""))
    }

    fn read<T>(&mut self, name: &str, wanted: Text, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>, String> {
        self.take(name).map(|value| read(&value).ok_or_else(|| wrong(name, &value, wanted))).transpose()
    }

    pub fn text(&mut self, name: &str) -> Result<Option<Rc<str>>, String> {
        self.read(name, Text::WantedText, text)
    }

    /// A list, or one item alone.
    pub fn texts(&mut self, name: &str) -> Result<Vec<Rc<str>>, String> {
        let items = match self.take(name) {
            Some(Value::Array(items)) => items,
            other => Vec::from_iter(other),
        };
        items.iter().map(|item| text(item).ok_or_else(|| wrong(name, item, Text::WantedText))).collect()
    }

    pub fn list(&mut self, name: &str) -> Result<Vec<Value>, String> {
        match self.take(name) {
            Some(Value::Array(items)) => Ok(items),
            Some(other) => Err(wrong(name, &other, Text::WantedList)),
            None => Ok(vec![]),
        }
    }

    pub fn object(&mut self, name: &str) -> Result<Option<Self>, String> {
        match self.take(name) {
            Some(value) if !value.is_object() => Err(wrong(name, &value, Text::WantedObject)),
            value => value.map(Self::new).transpose(),
        }
    }

    pub fn number(&mut self, name: &str) -> Result<Option<f64>, String> {
        self.read(name, Text::WantedNumber, number)
    }

    pub fn count(&mut self, name: &str) -> Result<Option<u32>, String> {
        let fits = |count: &f64| (0.0..=f64::from(u32::MAX)).contains(count);
        self.read(name, Text::WantedCount, |value| number(value).filter(fits).map(|count| (count + 0.5) as u32))
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, String> {
        self.read(name, Text::WantedFlag, |value| match text(value)?.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }

    pub fn time(&mut self, name: &str, reading: &Reading) -> Result<Option<Millis>, String> {
        self.read(name, Text::WantedTime, |value| match value.as_f64() {
            // As milliseconds it would be in the spring of 1970.
            Some(seconds) if !reading.own && (1e9..1e10).contains(&seconds) => Some((seconds * 1000.0) as Millis),
            Some(time) => (0.0..dates::END as f64).contains(&time).then_some(time as Millis),
            None => dates::read_certain(value.as_str()?, reading.locale),
        })
    }

    pub fn rest(self) -> Map<String, Value> {
        let mut rest = self.fields;
        rest.extend(self.kept);
        rest
    }

    /// The form in which the board stores the rest.
    pub fn unknown(self) -> Option<Rc<str>> {
        Some(self.rest()).filter(|rest| !rest.is_empty()).map(|rest| Value::Object(rest).to_string().into())
    }
}

pub(super) fn stored(unknown: Option<&str>) -> Map<String, Value> {
    match unknown.and_then(json::parse) {
        Some(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

/// The way back: an object of the `known` fields that are not null, and of the unknown ones.
pub(super) fn write(known: Vec<(&str, Value)>, unknown: Option<&str>) -> Value {
    let (mut fields, mut kept) = (Map::new(), Map::new());
    for (name, value) in stored(unknown) {
        let clashes = name == UNKNOWN || known.iter().any(|(known, _)| *known == name);
        if clashes { &mut kept } else { &mut fields }.insert(name, value);
    }
    let kept = if kept.is_empty() { Value::Null } else { kept.into() };
    for (name, value) in known.into_iter().chain([(UNKNOWN, kept)]).filter(|(_, value)| !value.is_null()) {
        fields.insert(name.into(), value);
    }
    fields.into()
}

pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

pub(super) fn wrong(name: &str, value: &Value, wanted: Text) -> String {
    Text::ImportWrongValue.with(&[("field", name), ("value", &brief(&plain(value))), ("wanted", wanted.get())])
}

fn text(value: &Value) -> Option<Rc<str>> {
    (value.is_string() || value.is_number() || value.is_boolean()).then(|| plain(value).into())
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| json::parse(value.as_str()?)?.as_f64())
}
