//! Approvals and questions, as the gateway describes them.

use super::{Call, json::Fields};
use crate::{
    Millis,
    ids::{AgentId, SessionKey},
};
use serde_json::{Value, json};
use std::rc::Rc;

pub type RequestId = Rc<str>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Exec,
    Plugin,
    /// A change to the gateway's own settings.
    System,
    Question,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Exec, Self::Plugin, Self::System, Self::Question];

    pub fn list(self) -> Call {
        let method = match self {
            Self::Exec => "exec.approval.list",
            Self::Plugin => "plugin.approval.list",
            Self::System => "openclaw.approval.list",
            Self::Question => "question.list",
        };
        Call::new(method, json!({}))
    }

    pub fn read_list(self, reply: &Value) -> Vec<Request> {
        let records = reply.as_array().map_or(reply.list("questions"), Vec::as_slice);
        records.iter().filter_map(|record| Request::read(self, record)).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Opened(Envelope),
    /// Decided, withdrawn or timed out.
    Closed(RequestId),
}

/// A request that has not been read yet, so that the code which reads it can stay out of the first load.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope(Kind, Value);

impl Envelope {
    pub fn open(&self) -> Option<Request> {
        Request::read(self.0, &self.1)
    }
}

impl Event {
    pub fn read(name: &str, payload: &Value) -> Option<Self> {
        let (family, change) = name.rsplit_once('.')?;
        let kind = match family {
            "exec.approval" => Kind::Exec,
            "plugin.approval" => Kind::Plugin,
            "openclaw.approval" => Kind::System,
            "question" => Kind::Question,
            _ => return None,
        };
        match change {
            "requested" => Some(Self::Opened(Envelope(kind, payload.clone()))),
            "resolved" => payload.read("id").map(Self::Closed),
            _ => None,
        }
    }
}

/// Something that an agent is waiting for a person to decide.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub id: RequestId,
    pub kind: Kind,
    pub session: Option<SessionKey>,
    pub agent: Option<AgentId>,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
    pub subject: Subject,
    /// Any other decision would be recorded as a denial.
    pub allowed: Vec<Decision>,
    /// What is at stake, where the asker says so.
    pub scope: Option<Scope>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Command(Command),
    Action(Action),
    Questions(Vec<Question>),
}

/// The gateway has masked secrets and escaped invisible characters in these texts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    pub text: String,
    /// The words that are run, where they are given besides the text.
    pub words: Vec<String>,
    pub folder: Option<String>,
    pub program: Option<String>,
    pub host: Option<String>,
    pub node: Option<String>,
    /// Names only: the values are not disclosed.
    pub variables: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Action {
    pub title: String,
    pub description: String,
    pub detail: Option<String>,
    pub plugin: Option<String>,
    pub tool: Option<String>,
    pub critical: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    Message { via: String, count: u64, recipients: Vec<String> },
    Payment { to: String, amount: String, currency: String },
    Post { to: String, public: bool },
    Schedule { name: String },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub id: String,
    pub header: String,
    pub text: String,
    pub link: Option<String>,
    pub choices: Vec<Choice>,
    pub takes_several: bool,
    pub takes_text: bool,
    pub secret: bool,
    pub kept_as: Option<SecretEntry>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub description: Option<String>,
}

/// Where in the gateway's secret store an answer goes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SecretEntry {
    pub name: String,
    /// Agents can read it, as a variable.
    pub readable: bool,
    pub hosts: Vec<String>,
    pub replaces: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Once,
    Always,
    Deny,
}

impl Decision {
    const ALL: [Self; 3] = [Self::Once, Self::Always, Self::Deny];

    fn name(self) -> &'static str {
        match self {
            Self::Once => "allow-once",
            Self::Always => "allow-always",
            Self::Deny => "deny",
        }
    }
}

/// How a request ended. The first decision to reach the gateway stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub ours: bool,
    pub allowed: bool,
}

impl Verdict {
    pub fn read(reply: &Value) -> Self {
        Self { ours: reply.flag("applied"), allowed: reply.field("approval").text("status") == Some("allowed") }
    }
}

impl Request {
    fn read(kind: Kind, record: &Value) -> Option<Self> {
        let asked = record.get("request").unwrap_or(record);
        let subject = match kind {
            Kind::Exec => Subject::Command(Command::read(asked)?),
            Kind::Plugin | Kind::System => Subject::Action(Action::read(asked)?),
            Kind::Question if record.text("status").is_some_and(|status| status != "pending") => return None,
            Kind::Question => {
                Subject::Questions(asked.list("questions").iter().map(Question::read).collect::<Option<_>>()?)
            }
        };
        let named = texts(asked, "allowedDecisions");
        let is_allowed = |decision: &Decision| match decision {
            Decision::Deny => true,
            _ if named.is_empty() => kind == Kind::Plugin || *decision == Decision::Once,
            _ => named.iter().any(|name| name == decision.name()),
        };
        Some(Self {
            id: record.read("id")?,
            kind,
            session: asked.read("sessionKey"),
            agent: asked.read("agentId"),
            created_at: record.count("createdAtMs").unwrap_or(0),
            expires_at: record.count("expiresAtMs"),
            subject,
            allowed: Decision::ALL.into_iter().filter(is_allowed).collect(),
            scope: Scope::read(asked.field("scope")),
        })
    }

    pub fn decide(&self, decision: Decision) -> Call {
        let kind = match self.kind {
            Kind::Plugin => "plugin",
            Kind::System => "system-agent",
            Kind::Exec | Kind::Question => "exec",
        };
        Call::new("approval.resolve", json!({ "id": self.id, "kind": kind, "decision": decision.name() }))
    }

    /// Takes the id of each question with its answers.
    pub fn answer(&self, answers: Vec<(String, Vec<String>)>) -> Call {
        let answers: Value = answers.into_iter().collect();
        Call::new("question.resolve", json!({ "id": self.id, "answers": { "answers": answers } }))
    }

    pub fn skip(&self) -> Call {
        Call::new("question.resolve", json!({ "id": self.id, "cancel": true }))
    }
}

impl Command {
    fn read(asked: &Value) -> Option<Self> {
        let mut warnings = texts(asked.field("commandAnalysis"), "warningLines");
        warnings.extend(asked.read("warningText"));
        Some(Self {
            text: asked.read("command")?,
            words: [texts(asked, "commandArgv"), texts(asked.field("systemRunPlan"), "argv")].concat(),
            folder: asked.read("cwd"),
            program: asked.read("resolvedPath"),
            host: asked.read("host"),
            node: asked.read("nodeId"),
            variables: texts(asked, "envKeys"),
            warnings,
        })
    }
}

impl Action {
    fn read(asked: &Value) -> Option<Self> {
        Some(Self {
            title: asked.read("title")?,
            description: asked.read("description").unwrap_or_default(),
            detail: asked.read("detail"),
            plugin: asked.read("pluginId"),
            tool: asked.read("toolName"),
            critical: asked.text("severity") == Some("critical"),
        })
    }
}

impl Scope {
    fn read(scope: &Value) -> Option<Self> {
        let to = scope.read("target");
        Some(match scope.text("kind")? {
            "message-send" => Self::Message {
                via: to?,
                count: scope.count("recipientCount")?,
                recipients: texts(scope, "recipients"),
            },
            "payment" => Self::Payment { to: to?, amount: scope.read("amount")?, currency: scope.read("currency")? },
            "external-post" => Self::Post { to: to?, public: scope.text("visibility") == Some("public") },
            "standing-grant" => Self::Schedule { name: scope.read("automation")? },
            _ => return None,
        })
    }
}

impl Question {
    fn read(question: &Value) -> Option<Self> {
        let choice = |it: &Value| Some(Choice { label: it.read("label")?, description: it.read("description") });
        let choices: Vec<Choice> = question.list("options").iter().filter_map(choice).collect();
        let store = question.field("secretStore");
        let is_web_address = |link: &String| link.starts_with("https://") || link.starts_with("http://");
        Some(Self {
            id: question.read("questionId")?,
            header: question.read("header").unwrap_or_default(),
            text: question.read("question")?,
            link: question.read("url").filter(is_web_address),
            takes_several: question.flag("multiSelect"),
            takes_text: question.flag("isOther") || choices.is_empty(),
            choices,
            secret: question.flag("isSecret"),
            kept_as: store.read("name").map(|name| SecretEntry {
                name,
                readable: store.text("kind") == Some("env"),
                hosts: texts(store, "allowedHosts"),
                replaces: question.field("secretStoreExisting").is_object(),
            }),
        })
    }
}

fn texts(holder: &Value, name: &str) -> Vec<String> {
    holder.list(name).iter().filter_map(Value::as_str).map(String::from).collect()
}
