//! Leave to run one command again without asking. The gateway knows nothing of it: an open tab answers for it.

use super::{Piece, reveal};
use crate::{
    Millis, duration,
    gateway::approval::{Command, Decision, Request, Subject},
    ids::SessionKey,
    text::Text,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

const MINUTE: Millis = 60_000;
const LONGEST: Millis = 24 * 60 * MINUTE;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Session,
    For(Millis),
}

impl Term {
    pub fn typed(length: &str) -> Option<Self> {
        let length = Millis::from(duration::minutes(length)??) * MINUTE;
        (MINUTE..=LONGEST).contains(&length).then_some(Self::For(length))
    }

    fn length(self) -> Millis {
        match self {
            Self::Session => LONGEST,
            Self::For(length) => length.min(LONGEST),
        }
    }
}

/// This is the form that is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Grant {
    /// Of all that the card showed. It alone decides what is covered; the command and folder are for the list.
    pub fingerprint: String,
    pub command: String,
    pub folder: String,
    pub session: SessionKey,
    /// Differs once the session has been reset, or deleted and made again.
    pub life: String,
    pub given_at: Millis,
    pub expires_at: Millis,
    pub uses: u64,
}

impl Grant {
    pub(super) fn new(request: &Request, life: String, term: Term, now: Millis) -> Option<Self> {
        let (command, session) = grantable(request).ok()?;
        Some(Self {
            fingerprint: fingerprint(request)?,
            command: command.text.clone(),
            folder: command.folder.clone()?,
            session: session.clone(),
            life,
            given_at: now,
            expires_at: now + term.length(),
            uses: 0,
        })
    }

    /// Setting the clock back must not make it last longer than it was given for.
    pub(super) fn holds_at(&self, now: Millis) -> bool {
        (self.given_at.saturating_sub(MINUTE)..self.expires_at).contains(&now)
    }
}

/// Why no grant can be given for a request, if none can.
pub fn obstacle(request: &Request) -> Option<Text> {
    grantable(request).err()
}

/// Whether a card may not be showing all of its command.
pub fn seems_masked(command: &Command) -> bool {
    texts(command).any(|text| is_masked(text))
}

/// Equal for two requests only if both are shown whole, and are shown alike.
pub(super) fn fingerprint(request: &Request) -> Option<String> {
    let (Command { text, words, folder, program, host, node, variables: _, warnings }, session) =
        grantable(request).ok()?;
    let shown = json!([text, words, folder, program, host, node, warnings, request.agent, session]);
    Some(Sha256::digest(shown.to_string()).iter().map(|byte| format!("{byte:02x}")).collect())
}

fn grantable(request: &Request) -> Result<(&Command, &SessionKey), Text> {
    let Subject::Command(command) = &request.subject else { return Err(Text::NoGrantForAction) };
    match &request.session {
        _ if !request.allowed.contains(&Decision::Once) => Err(Text::NoGrantOffered),
        _ if !command.variables.is_empty() => Err(Text::NoGrantWithVariables),
        _ if seems_masked(command) => Err(Text::NoGrantWhenMasked),
        // A real line break is shown just like the text `\u{A}`, and starts a second command.
        _ if texts(command).flat_map(|text| reveal(text)).any(|piece| !matches!(piece, Piece::Plain(_))) => {
            Err(Text::NoGrantWhenHidden)
        }
        Some(session) if command.folder.is_some() => Ok((command, session)),
        _ => Err(Text::NoGrantWithoutPlace),
    }
}

fn texts(command: &Command) -> impl Iterator<Item = &String> {
    [&command.text].into_iter().chain(&command.words).chain(&command.folder).chain(&command.program)
}

/// The marks that the gateway leaves where it has cut a secret, or a long text, short.
fn is_masked(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["***", "…", "redacted", "full text suppressed"].iter().any(|mark| text.contains(mark))
}
