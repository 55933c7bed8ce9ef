//! The memories and files that match a draft.

use super::{mention, workspace::Workspace};
use crate::gateway::{Call, Failure, json::Fields};
use serde_json::{Value, json};
use std::{cmp::Reverse, collections::BTreeSet};

const MOST_MEMORIES: usize = 5;
const MOST_FILES: usize = 5;
const QUERY_CHARS: usize = 500;
/// Each costs the gateway a walk of the folder.
const WORDS_SOUGHT: usize = 3;
const SHORTEST_WORD: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recollection {
    pub path: String,
    /// Empty for a file that matches by its name.
    pub passage: String,
    /// What to write in the draft to attach it. Passages of past chats are in no file.
    pub mention: Option<String>,
}

pub(super) async fn matching(workspace: &Workspace, draft: &str) -> Result<Vec<Recollection>, Failure> {
    let query: String = draft.trim().chars().take(QUERY_CHARS).collect();
    let params = json!({ "agentId": workspace.session.agent(), "query": query, "maxResults": MOST_MEMORIES });
    let reply = workspace.port.call(Call::new("memory.search", params)).await?;
    let mut found: Vec<_> = reply.list("results").iter().filter_map(memory).collect();
    let most = found.len() + MOST_FILES;
    for word in telling_words(&query) {
        for place in workspace.search(&word).await {
            if !place.is_folder && found.len() < most && found.iter().all(|known| known.path != place.path) {
                found.push(Recollection {
                    mention: Some(mention::written(&place.path)),
                    path: place.path,
                    passage: String::new(),
                });
            }
        }
    }
    Ok(found)
}

fn memory(result: &Value) -> Option<Recollection> {
    let path = result.text("path")?;
    let lines = result.count("startLine").zip(result.count("endLine")).map(|(first, last)| format!(":{first}-{last}"));
    let mention =
        (result.text("source") != Some("sessions")).then(|| mention::written(path) + &lines.unwrap_or_default());
    Some(Recollection { path: path.into(), passage: result.text("snippet").unwrap_or_default().trim().into(), mention })
}

/// Long words say more than short ones.
fn telling_words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| word.len() >= SHORTEST_WORD);
    let ranked: BTreeSet<_> = words.map(|word| (Reverse(word.len()), word.to_lowercase())).collect();
    ranked.into_iter().take(WORDS_SOUGHT).map(|(_, word)| word).collect()
}
