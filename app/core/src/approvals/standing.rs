//! What the gateway itself always allows, because someone once said so.

use crate::{
    Millis,
    gateway::{Call, Failure, json::Fields},
    routine::Port,
};
use serde_json::{Value, json};

/// The lists that each agent has in the gateway's approvals document.
const LISTS: [&str; 2] = ["allowlist", "mcpTools"];
/// The fields that tell one entry from another. The others change as it is used.
const IDENTITY: [&str; 5] = ["id", "pattern", "argPattern", "server", "tool"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub agent: String,
    pub allows: Allows,
    pub last_used: Option<Millis>,
    place: Place,
}

impl Rule {
    /// Stays the same from one listing to the next.
    pub fn key(&self) -> String {
        match &self.place {
            Place::Document { identity, .. } => json!([self.agent, identity]).to_string(),
            Place::Ledger { id } => id.clone(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Allows {
    /// With the arguments and in the folder that were approved, which the gateway keeps only as a hash.
    Program(String),
    HashedCommand,
    Tool {
        server: String,
        tool: String,
    },
    Scheduled {
        schedule: String,
        command: String,
        expires_at: Option<Millis>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Place {
    Document { list: &'static str, identity: Vec<Value> },
    Ledger { id: String },
}

pub async fn list(port: Port) -> Result<Vec<Rule>, Failure> {
    let document = port.call(Call::new("exec.approvals.get", json!({}))).await?;
    let ledger = port.call(Call::new("exec.approval.grants.list", json!({}))).await?;
    let mut rules = Vec::new();
    for (agent, lists) in document.field("file").field("agents").as_object().into_iter().flatten() {
        for list in LISTS {
            rules.extend(lists.list(list).iter().filter_map(|entry| from_document(agent, list, entry)));
        }
    }
    rules.extend(ledger.list("grants").iter().filter_map(|grant| from_ledger(grant, port.now())));
    Ok(rules)
}

pub async fn revoke(port: Port, rule: Rule) -> Result<(), Failure> {
    let call = match &rule.place {
        Place::Ledger { id } => Call::new("exec.approval.grants.revoke", json!({ "grantId": id })),
        Place::Document { list, identity } => {
            let document = port.call(Call::new("exec.approvals.get", json!({}))).await?;
            let mut file = document.field("file").clone();
            let entries = file.get_mut("agents").and_then(|agents| agents.get_mut(&rule.agent)?.get_mut(list));
            if let Some(Value::Array(entries)) = entries {
                entries.retain(|entry| identity_of(entry) != *identity);
            }
            // With the hash, the gateway refuses to overwrite a change that was made meanwhile.
            Call::new("exec.approvals.set", json!({ "file": file })).with("baseHash", document.text("hash"))
        }
    };
    port.call(call).await.map(drop)
}

fn identity_of(entry: &Value) -> Vec<Value> {
    IDENTITY.iter().map(|name| entry.field(name).clone()).collect()
}

/// Rules that an administrator wrote by hand are policy, and are left alone.
fn from_document(agent: &str, list: &'static str, entry: &Value) -> Option<Rule> {
    let allows = match entry.text("pattern") {
        _ if entry.text("source") != Some("allow-always") => return None,
        Some(pattern) if pattern.starts_with('=') => Allows::HashedCommand,
        Some(pattern) => Allows::Program(pattern.into()),
        None => Allows::Tool { server: entry.read("server")?, tool: entry.read("tool")? },
    };
    let place = Place::Document { list, identity: identity_of(entry) };
    Some(Rule { agent: agent.into(), allows, last_used: entry.count("lastUsedAt"), place })
}

fn from_ledger(grant: &Value, now: Millis) -> Option<Rule> {
    let expires_at = grant.count("expiresAtMs");
    if grant.count("revokedAtMs").is_some() || expires_at.is_some_and(|end| end <= now) {
        return None;
    }
    let schedule = grant.read("cronJobName").or(grant.read("cronJobId"))?;
    Some(Rule {
        agent: grant.read("agentId")?,
        allows: Allows::Scheduled { schedule, command: grant.read("command")?, expires_at },
        last_used: grant.count("lastUsedAtMs"),
        place: Place::Ledger { id: grant.read("grantId")? },
    })
}
