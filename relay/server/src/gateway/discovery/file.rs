//! Reads openclaw.json: JSON5, with `$include`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value};

use crate::settings::read_text;

const DEEPEST_INCLUDE: usize = 10;
/// A broken include in any other section must not hide the gateway.
const SECTIONS_USED: [&str; 4] = ["$include", "gateway", "env", "secrets"];

/// Included files must lie beside the config, or under one of `other_roots`.
pub fn read(path: &Path, other_roots: impl Iterator<Item = PathBuf>) -> Result<Value> {
    let roots = other_roots.chain([folder_of(path).to_owned()]).filter_map(|root| root.canonicalize().ok()).collect();
    let config = Reader { roots }.read(path, 0, true)?;
    ensure!(config.is_object(), "{} must hold one object, in braces. Check it with `openclaw doctor`.", path.display());
    Ok(config)
}

struct Reader {
    roots: Vec<PathBuf>,
}

impl Reader {
    fn read(&self, path: &Path, depth: usize, is_top: bool) -> Result<Value> {
        let name = path.display();
        let text = read_text(path).map_err(|error| anyhow!("Cannot read {name}: {error}. Check its permissions."))?;
        let mut value: Value = json5::from_str(&text)
            .map_err(|error| anyhow!("{name} is not valid JSON5: {error}. Correct it, or run `openclaw doctor`."))?;
        if let Some(sections) = value.as_object_mut().filter(|_| is_top) {
            sections.retain(|section, _| SECTIONS_USED.contains(&section.as_str()));
        }
        self.expand(value, path, depth, is_top)
    }

    fn expand(&self, value: Value, file: &Path, depth: usize, is_top: bool) -> Result<Value> {
        let Value::Object(mut fields) = value else { return Ok(value) };
        let includes = match fields.remove("$include") {
            Some(Value::Array(includes)) => includes,
            one => Vec::from_iter(one),
        };
        let mut merged = Value::Object(Map::new());
        for include in includes {
            ensure!(depth < DEEPEST_INCLUDE, "$include goes in a circle at {}. Remove one of them.", file.display());
            merge(&mut merged, self.read(&self.locate(&include, file)?, depth + 1, is_top)?);
        }
        for (name, value) in fields {
            let field = Map::from_iter([(name, self.expand(value, file, depth, false)?)]);
            merge(&mut merged, field.into());
        }
        Ok(merged)
    }

    fn locate(&self, include: &Value, from: &Path) -> Result<PathBuf> {
        let name = from.display();
        let include =
            include.as_str().with_context(|| format!("$include in {name} must be a path or a list of paths."))?;
        let path = folder_of(from).join(include);
        match path.canonicalize() {
            Ok(real) if self.roots.iter().any(|root| real.starts_with(root)) => Ok(path),
            Ok(_) => bail!("{name} includes {include} from outside its folder. Add that to OPENCLAW_INCLUDE_ROOTS."),
            Err(error) => bail!("{name} includes {include}, which cannot be read: {error}. Correct the path."),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            for (name, value) in over {
                merge(base.entry(name).or_insert(Value::Null), value);
            }
        }
        (base, over) => *base = over,
    }
}
