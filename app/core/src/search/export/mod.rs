//! A whole session as a file.

mod json;
mod markdown;

pub use json::to_json;
pub use markdown::to_markdown;

use crate::{
    Millis,
    chat::{Timeline, Transcript},
    gateway::{Call, Failure, History, Message, Reply, json::Fields},
    ids::SessionKey,
    routine::Port,
    text::Text,
};
use serde_json::json;

const PAGE: u64 = 200;
/// The most of one message that a page gives, and that `chat.message.get` does.
const PAGE_CHARS: u64 = 500_000;
const WHOLE_CHARS: u64 = 2_000_000;
const BUSY_TRIES: usize = 3;
const BUSY_PAUSE: Millis = 1000;
const NAME_CHARS: usize = 60;

pub struct Export {
    pub session: SessionKey,
    pub title: String,
    pub timeline: Timeline,
    /// It is what this device had saved, and not what the gateway has.
    pub from_cache: bool,
    pub at: Millis,
}

impl Export {
    /// With no extension, and only what every file system takes.
    pub fn file_name(&self, day: &str) -> String {
        let words = self.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let title: String = words.flat_map(|word| word.chars().chain(['-'])).take(NAME_CHARS).collect();
        let title = Some(title.trim_end_matches('-')).filter(|title| !title.is_empty());
        format!("{}-{day}", title.unwrap_or("session"))
    }
}

/// Every row that the gateway has, uncut. The error is its cause, in words.
pub async fn read_whole(port: &Port, session: &SessionKey) -> Result<Transcript, String> {
    let page = async |offset: u64| {
        let params = json!({ "sessionKey": session, "limit": PAGE, "offset": offset, "maxChars": PAGE_CHARS });
        let reply = patiently(port, Call::new("chat.history", params)).await;
        reply.map(|page| History::read(&page)).map_err(|failure| failure.message().to_owned())
    };
    let newest = page(0).await?;
    let (mut rows, mut offset, mut next) = (newest.messages, 0, newest.next_offset);
    while let Some(further) = next {
        let older = page(further).await?;
        if further <= offset || older.session_id != newest.session_id || older.total < newest.total {
            return Err(Text::HistoryMoved.get().into());
        }
        // Rows added meanwhile shift the offsets, so pages may overlap.
        let first = rows.first().map_or(u64::MAX, |first| first.seq);
        rows.splice(..0, older.messages.into_iter().filter(|row| row.seq < first));
        (offset, next) = (further, older.next_offset);
    }
    let cut: Vec<_> = rows.iter().filter(|row| row.cut).map(|row| row.id.clone()).collect();
    let mut transcript = Transcript::of(rows);
    for id in cut {
        let params = json!({ "sessionKey": session, "messageId": id, "maxChars": WHOLE_CHARS });
        match patiently(port, Call::new("chat.message.get", params)).await {
            Ok(reply) => {
                if let Some(whole) = Message::read(reply.field("message")) {
                    transcript.complete(Message { id, ..whole });
                }
            }
            // It stays cut, and the file says so.
            Err(Failure::Rejected { .. }) => {}
            Err(failure) => return Err(failure.message().into()),
        }
    }
    Ok(transcript)
}

async fn patiently(port: &Port, call: Call) -> Reply {
    for _ in 0..BUSY_TRIES {
        match port.call(call.clone()).await {
            Err(Failure::Busy { .. }) => port.sleep(BUSY_PAUSE).await,
            reply => return reply,
        }
    }
    port.call(call).await
}
