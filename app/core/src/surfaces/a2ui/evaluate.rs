//! Works out bound values and function calls, within a budget.

use super::{
    Surface,
    data::{self, Path},
    template,
};
use crate::gateway::json::Fields;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// For one drawing, in bytes handled. A few small lists that hold each other would otherwise draw for ever.
const BUDGET: usize = 2_000_000;
const COST_OF_A_VALUE: usize = 8;
const DEEPEST: usize = 16;
const FOR_THE_FRAME: [&str; 5] = ["formatCurrency", "formatDate", "formatNumber", "pluralize", "regex"];

type Answers = BTreeMap<String, Value>;

pub(super) struct Evaluator<'a> {
    /// `None` once it is overdrawn.
    left: Option<usize>,
    known: &'a Answers,
    used: Answers,
    questions: BTreeSet<String>,
}

impl<'a> Evaluator<'a> {
    pub fn new(known: &'a Answers) -> Self {
        Self { left: Some(BUDGET), known, used: Answers::new(), questions: BTreeSet::new() }
    }

    /// The answers worth keeping and the open questions, unless the budget ran out.
    pub fn finish(self) -> Option<(Answers, Vec<String>)> {
        self.left.map(|_| (self.used, self.questions.into_iter().collect()))
    }

    pub fn spend(&mut self, cost: usize) -> Option<()> {
        self.left = self.left?.checked_sub(cost);
        self.left.map(drop)
    }

    pub fn value(&mut self, surface: &Surface, scope: &[String], bound: &Value) -> Value {
        self.evaluate(surface, scope, bound, 0).unwrap_or_default()
    }

    pub fn text(&mut self, surface: &Surface, scope: &[String], bound: &Value) -> String {
        as_text(&self.value(surface, scope, bound))
    }

    fn evaluate(&mut self, surface: &Surface, scope: &[String], bound: &Value, depth: usize) -> Option<Value> {
        self.spend(COST_OF_A_VALUE).filter(|()| depth <= DEEPEST)?;
        let mut inner = |bound| self.evaluate(surface, scope, bound, depth + 1).unwrap_or_default();
        if let Some(items) = bound.as_array() {
            return Some(items.iter().map(inner).collect());
        }
        let Some(name) = bound.text("call") else {
            let value = match self.path(surface, scope, bound) {
                Some(path) => data::get(&surface.data, &path).unwrap_or(bound.field("initial")),
                None => bound,
            };
            return self.copy(value);
        };
        let args = bound.field("args").as_object().into_iter().flatten();
        let args = Value::Object(args.map(|(name, bound)| (name.clone(), inner(bound))).collect::<Map<_, _>>());
        self.spend(weight(&args))?;
        if name == "formatString" {
            let pieces = template::pieces(&as_text(args.field("value")));
            let pieces = pieces.iter().filter_map(|piece| self.evaluate(surface, scope, piece, depth + 1));
            Some(pieces.map(|piece| as_text(&piece)).collect::<String>().into())
        } else if FOR_THE_FRAME.contains(&name) {
            self.ask(json!([name, args]).to_string())
        } else {
            call(name, &args)
        }
    }

    /// Where in the data a value is bound, if it is.
    pub fn path(&mut self, surface: &Surface, scope: &[String], bound: &Value) -> Option<Path> {
        let pointer = bound.field("path").as_str()?;
        self.spend(pointer.len() + scope.iter().map(String::len).sum::<usize>())?;
        // In version 0.8 a list's item is tried first, even for a pointer with a leading slash.
        let in_item = surface.is_legacy.then(|| data::resolve(scope, pointer.trim_start_matches('/')));
        let in_item = in_item.filter(|path| data::get(&surface.data, path).is_some());
        Some(in_item.unwrap_or_else(|| data::resolve(scope, pointer)))
    }

    pub fn copy(&mut self, value: &Value) -> Option<Value> {
        self.left?;
        self.spend(weight(value)).map(|()| value.clone())
    }

    fn ask(&mut self, question: String) -> Option<Value> {
        let Some(answer) = self.known.get(&question) else {
            self.questions.insert(question);
            return None;
        };
        let answer = self.copy(answer)?;
        self.used.insert(question, answer.clone());
        Some(answer)
    }
}

pub(super) fn weight(value: &Value) -> usize {
    COST_OF_A_VALUE
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(name, field)| name.len() + weight(field)).sum(),
            _ => 0,
        }
}

fn call(name: &str, args: &Value) -> Option<Value> {
    let value = args.field("value");
    let number = |name| as_number(args.field(name));
    let text = |name| as_text(args.field(name));
    let within = |n: f64| number("min").is_none_or(|min| n >= min) && number("max").is_none_or(|max| n <= max);
    let whole = |n: f64| if n.fract() == 0.0 && n.abs() < 1e15 { Value::from(n as i64) } else { n.into() };
    let equal = || args.field("a") == args.field("b");
    Some(match name {
        "add" => whole(number("a")? + number("b")?),
        "subtract" => whole(number("a")? - number("b")?),
        "multiply" => whole(number("a")? * number("b")?),
        "divide" => whole(number("a")? / number("b")?),
        "equals" => equal().into(),
        "not_equals" => (!equal()).into(),
        "greater_than" => (number("a")? > number("b")?).into(),
        "less_than" => (number("a")? < number("b")?).into(),
        "and" => args.list("values").iter().all(is_true).into(),
        "or" => args.list("values").iter().any(is_true).into(),
        "not" => (!is_true(value)).into(),
        "contains" => text("string").contains(&text("substring")).into(),
        "starts_with" => text("string").starts_with(&text("prefix")).into(),
        "ends_with" => text("string").ends_with(&text("suffix")).into(),
        "required" => (!value.is_null() && value != "" && value.as_array().is_none_or(|all| !all.is_empty())).into(),
        "length" => within(value.as_array().map_or_else(|| text("value").chars().count(), Vec::len) as f64).into(),
        "numeric" => number("value").is_some_and(within).into(),
        "email" => is_email(&text("value")).into(),
        _ => return None,
    })
}

fn is_email(text: &str) -> bool {
    let parts = text.split_once('@').and_then(|(name, domain)| Some((name, domain.rsplit_once('.')?)));
    let is_part = |part: &str| !part.is_empty() && !part.contains(['@', ' ']);
    parts.is_some_and(|(name, (domain, ending))| [name, domain, ending].into_iter().all(is_part))
}

pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn as_number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| serde_json::from_str(value.as_str()?).ok())
}

pub(super) fn is_true(value: &Value) -> bool {
    !(value.is_null() || value == false || value == "" || value.as_f64() == Some(0.0))
}
