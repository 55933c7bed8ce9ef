//! The git state of a folder on the gateway's machine.
//!
//! The gateway's `sessions.diff` will not do: it runs the filters that a repository's settings name, sends every
//! patch, and leaves out what had changed before the session began.

use crate::{
    gateway::{
        Failure,
        json::{self, Fields},
    },
    host::{self, Command},
    routine::Port,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const CONFLICTS: [&str; 7] = ["AA", "AU", "DD", "DU", "UA", "UD", "UU"];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Git {
    /// The folder is in no repository, or the machine has no git.
    Absent,
    Repository(Repository),
    Unreadable(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Repository {
    /// `None` while the head is detached.
    pub branch: Option<String>,
    pub commit: Option<String>,
    pub ahead: u64,
    pub behind: u64,
    pub changed: u64,
    pub untracked: u64,
    pub conflicts: u64,
}

impl Git {
    pub(super) async fn of(port: &Port, folder: &str) -> Result<Self, Failure> {
        let command = Command::node(include_str!("git.js"), folder.into());
        let output = host::run(port, Command { seconds: 15, output_bytes: 4096, background: true, ..command }).await?;
        Ok(json::parse(&output.text)
            .map_or_else(|| Self::Unreadable(output.text.clone()), |report| Self::read(&report)))
    }

    fn read(report: &Value) -> Self {
        let Some(codes) = report.field("codes").as_object() else {
            return report.read("error").map_or(Self::Absent, Self::Unreadable);
        };
        let mut repository = Repository {
            branch: report.read("branch"),
            commit: report.read("commit"),
            ahead: report.count("ahead").unwrap_or(0),
            behind: report.count("behind").unwrap_or(0),
            ..Repository::default()
        };
        for code in codes.keys() {
            *match code.as_str() {
                "??" => &mut repository.untracked,
                code if CONFLICTS.contains(&code) => &mut repository.conflicts,
                _ => &mut repository.changed,
            } += report.field("codes").count(code).unwrap_or(0);
        }
        Self::Repository(repository)
    }
}
