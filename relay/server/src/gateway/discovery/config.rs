//! Values of openclaw.json, with `${VARIABLES}` and secret references resolved as the gateway does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;

use crate::settings::{Environment, expand_tilde, read_text};

pub struct Config {
    tree: Value,
    env: Environment,
    home: Option<PathBuf>,
}

impl Config {
    pub fn new(tree: Value, mut env: Environment, home: Option<PathBuf>) -> Self {
        let blocks = [&tree["env"]["vars"], &tree["env"]].into_iter().filter_map(Value::as_object);
        for (name, value) in blocks.flatten() {
            if let Some(value) = value.as_str().and_then(|value| substitute(value, &env).ok()) {
                env.set_if_missing(name, &value);
            }
        }
        Self { tree, env, home }
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        self.env.get(name).map(str::to_owned)
    }

    fn at(&self, key: &str) -> &Value {
        key.split('.').fold(&self.tree, |value, field| &value[field])
    }

    /// The value at a key such as `gateway.port`, as text. A blank one counts as missing.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        let text = match self.at(key) {
            Value::Null => return Ok(None),
            Value::String(text) => substitute(text, &self.env).map_err(|name| unset(key, name))?,
            Value::Array(_) | Value::Object(_) => bail!("{key} in openclaw.json must be a single value."),
            scalar => scalar.to_string(),
        };
        Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
    }

    pub fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        Ok(self.text(key)?.map(|path| expand_tilde(&path, self.home.as_deref())))
    }

    pub fn secret(&self, key: &str) -> Result<Option<String>> {
        let value = self.at(key);
        let from_variable = |name| self.variable(name).map(Some).ok_or_else(|| unset(key, name));
        if let Some(name) = value.as_str().and_then(|text| text.strip_prefix('$')).filter(|name| is_variable(name)) {
            return from_variable(name);
        }
        match (value["source"].as_str(), value["id"].as_str()) {
            (Some("env"), Some(name)) => from_variable(name),
            (Some("file"), Some(id)) => self.secret_in_file(key, id).map(Some),
            (Some(source), _) => bail!(
                "{key} in openclaw.json is a secret of the kind \"{source}\", which the relay does not read. {}",
                way_around(key)
            ),
            (None, _) => self.text(key),
        }
    }

    fn secret_in_file(&self, key: &str, id: &str) -> Result<String> {
        let provider = self.at(key)["provider"].as_str().or(self.at("secrets.defaults.file").as_str());
        let provider = format!("secrets.providers.{}", provider.unwrap_or("default"));
        let path = self.path(&format!("{provider}.path"))?;
        let path = path.with_context(|| format!("{key} in openclaw.json needs {provider}.path. Add it."))?;
        let is_whole_file = self.at(&provider)["mode"] == "singleValue";
        read_secret(&path, (!is_whole_file).then_some(id)).map_err(|cause| {
            anyhow!("{key} in openclaw.json refers to {}: {cause}. {}", path.display(), way_around(key))
        })
    }
}

fn read_secret(path: &Path, pointer: Option<&str>) -> Result<String> {
    let text = read_text(path)?;
    let Some(pointer) = pointer else { return Ok(text.trim().to_owned()) };
    let secrets: Value = serde_json::from_str(&text)?;
    let secret = secrets.pointer(pointer).and_then(Value::as_str);
    Ok(secret.with_context(|| format!("it has no text at {pointer}"))?.trim().to_owned())
}

fn unset(key: &str, name: &str) -> anyhow::Error {
    anyhow!("{key} in openclaw.json refers to {name}, which is not set. Export it, or add it to ~/.openclaw/.env.")
}

fn way_around(key: &str) -> String {
    let variable = if key.ends_with("password") { "GATEWAY_PASSWORD" } else { "GATEWAY_TOKEN" };
    format!("Set {variable} for the relay, or type it in the app.")
}

/// Replaces `${NAME}`, and reads `$${NAME}` as that literal text. The error is the name that is not set.
fn substitute<'t>(text: &'t str, env: &Environment) -> Result<String, &'t str> {
    let (mut result, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("${") {
        result.push_str(before);
        rest = after;
        match after.split_once('}').filter(|(name, _)| is_variable(name)) {
            Some(_) if before.ends_with('$') => result.push('{'),
            Some((name, tail)) => {
                result.push_str(env.get(name).ok_or(name)?);
                rest = tail;
            }
            None => result.push_str("${"),
        }
    }
    Ok(result + rest)
}

fn is_variable(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '_'))
}
