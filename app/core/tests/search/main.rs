//! Find, search, the palette's matching and exports. A failure on generated input names its seed.

mod export;
mod gateway;
mod in_chat;
mod index;
mod names;
mod remote;

use fastrand::Rng;
use ganglion_core::{
    chat::{Timeline, Transcript},
    gateway::Message,
    search::{Folder, Index, Marked, Results, Scope},
};
use serde_json::{Value, json};

fn for_seeds(count: u64, check: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    for seed in 0..count {
        assert!(std::panic::catch_unwind(|| check(&mut Rng::with_seed(seed))).is_ok(), "seed {seed}");
    }
}

/// With as much of NFKD as these tests use.
fn folder() -> Folder {
    Folder::new(|c| match c {
        'é' => "e\u{301}".into(),
        'İ' => "I\u{307}".into(),
        'أ' => "\u{627}\u{654}".into(),
        'ﬁ' => "fi".into(),
        '¨' => " \u{308}".into(),
        '한' => "\u{1112}\u{1161}\u{11ab}".into(),
        _ => c.into(),
    })
}

fn noise(rng: &mut Rng, most: usize) -> String {
    let pieces =
        ["a", "b", "A", "e", "é", "e\u{301}", "ß", "s", "ﬁ", "f", "한", "虾", "🦞", "¨", " ", "\n", "\u{200b}"];
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn row(seq: usize, role: &str, content: impl Into<Value>) -> Value {
    let meta = json!({ "id": format!("row-{seq}"), "seq": seq });
    json!({ "role": role, "content": content.into(), "timestamp": seq * 1000, "__openclaw": meta })
}

fn prompts(texts: &[impl AsRef<str>]) -> Vec<Value> {
    texts.iter().enumerate().map(|(place, text)| row(place + 1, "user", text.as_ref())).collect()
}

fn tool_rows(seq: usize, command: &str, output: &str) -> [Value; 2] {
    let call = json!([{ "type": "toolCall", "id": "c", "name": "exec", "arguments": { "command": command } }]);
    let mut result = row(seq + 1, "toolResult", output);
    result["toolCallId"] = "c".into();
    [row(seq, "assistant", call), result]
}

fn timeline(rows: &[Value]) -> Timeline {
    Transcript::of(rows.iter().filter_map(Message::read).collect()).timeline()
}

fn search(index: &mut Index, typed: &str) -> Results {
    index.look_for(typed);
    while index.has_work() {
        index.step();
    }
    index.results(Scope::Everything, 1000, |_| true)
}

fn bracketed(Marked(pieces): &Marked) -> String {
    pieces.iter().map(|(text, matched)| if *matched { format!("[{text}]") } else { text.clone() }).collect()
}

fn snippets(index: &mut Index, typed: &str) -> Vec<String> {
    search(index, typed).hits.iter().map(|hit| bracketed(&hit.snippet).trim().to_owned()).collect()
}
