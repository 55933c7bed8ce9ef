//! Reads history backwards, uncut, as far as someone needs it.

use super::Subject;
use crate::gateway::{Call, Failure, json::Fields};
use serde_json::{Value, json};

const PAGE: u64 = 500;
const WHOLE_CHARS: u64 = 500_000;

impl Subject {
    /// Oldest first. It stops after the page on which a row is `far_enough`.
    pub(super) async fn read_back(&self, far_enough: impl Fn(&Value) -> bool) -> Result<Vec<Value>, Failure> {
        let (mut rows, mut offset) = (Vec::<Value>::new(), 0);
        let seq = |row: &Value| row.field("__openclaw").count("seq");
        loop {
            let params = json!({ "sessionKey": self.key, "limit": PAGE, "offset": offset, "maxChars": WHOLE_CHARS });
            let page = self.port.call(Call::new("chat.history", params)).await?;
            // Rows that are added meanwhile make pages overlap.
            let known = rows.first().and_then(seq);
            let older = page.list("messages").iter().filter(|row| known.is_none() || seq(row) < known);
            rows.splice(..0, older.cloned());
            match page.count("nextOffset").filter(|next| page.flag("hasMore") && *next > offset) {
                Some(next) if !page.list("messages").iter().any(&far_enough) => offset = next,
                _ => return Ok(rows),
            }
        }
    }
}
