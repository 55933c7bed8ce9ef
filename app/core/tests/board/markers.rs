//! Finding markers in an agent's reply.

use ganglion_core::markers::{Piece, split, strip};

fn create(title: &str) -> String {
    format!("[kanban:create]{}[/kanban:create]", serde_json::json!({ "title": title }))
}

/// The titles of its markers, and the reasons for the malformed ones.
fn found(text: &str) -> Vec<String> {
    let name = |piece| match piece {
        Piece::Kanban(request) => request.title().map(|title| title.to_string()),
        Piece::Malformed { reason, .. } => Some(reason),
        Piece::Text(_) => None,
    };
    split(text, false).into_iter().filter_map(name).collect()
}

#[test]
fn a_marker_inside_code_is_text() {
    for code in ["`@`", "``a ` @``", "```json\n@\n```", "~~~\n@", "Like so:\n\n    @", "> ```\n> @\n> ```"] {
        let text = code.replace('@', &create("a"));
        assert_eq!(split(&text, false), [Piece::Text(&text)]);
    }
}

#[test]
fn what_surrounds_one_marker_does_not_turn_the_next_into_code() {
    for layout in ["@    @", "@\t@", "1. Steps:\n\n    @\n\n    @", "@```\n@", "```\ncode\n```\n@\n@"] {
        assert_eq!(found(&layout.replace('@', &create("a"))), ["a", "a"], "{layout:?}");
    }
    assert_eq!(found(&(create("a ` b") + " " + &create("c ` d"))), ["a ` b", "c ` d"]);
}

#[test]
fn a_string_may_hold_the_tags() {
    let title = "Explain [kanban:create] and [/kanban:create]";
    assert_eq!(found(&(create(title) + &create("b"))), [title, "b"]);
}

#[test]
fn a_half_arrived_marker_is_never_shown() {
    let update = r#"[kanban:update]{"id":"a","labels":["x"]}[/kanban:update]"#;
    let text = format!("Résumé {} then\n{update}{} end", create("🦞 [1]"), create("\"Say [/kanban:create]\" twice"));
    for (end, _) in text.char_indices() {
        for piece in split(&text[..end], true) {
            let sound = match piece {
                Piece::Text(words) => ["Résumé ", " then\n", " end"].iter().any(|whole| whole.starts_with(words)),
                Piece::Kanban(_) => true,
                Piece::Malformed { .. } => false,
            };
            assert!(sound, "{piece:?} after {end} bytes");
        }
    }
    assert_eq!(split(&text, true), split(&text, false));
}

#[test]
fn a_malformed_marker_stays_as_text_with_a_reason() {
    let cases = [
        ("[kanban:create]{title}[/kanban:create]", "JSON object"),
        ("[kanban:create][1][/kanban:create]", "JSON object"),
        ("[kanban:create]{}[/kanban:create]", "needs “title”"),
        (r#"[kanban:create]{"title":" "}[/kanban:create]"#, "needs a title"),
        (r#"[kanban:update]{"title":"a"}[/kanban:update]"#, "needs “id”"),
        (r#"[kanban:update]{"id":"a","model":"b"}[/kanban:update]"#, "changes no field"),
        (r#"[kanban:update]{"id":"a","priority":"asap"}[/kanban:update]"#, "“priority”"),
        (r#"[kanban:update]{"id":"a","status":""}[/kanban:update]"#, "“status”"),
        ("[kanban:create]{\"title\":\"a\"}\nNext line", "no closing tag"),
    ];
    for (text, reason) in cases {
        assert!(matches!(&found(text)[..], [only] if only.contains(reason)), "{text}: {:?}", found(text));
        assert_eq!(strip(text), text);
    }
}

#[test]
fn an_unclosed_marker_does_not_swallow_the_next() {
    for gap in ["\n", " "] {
        let text = format!("[kanban:create]{{\"title\":\"a\"}}{gap}{}", create("b"));
        assert_eq!(found(&text), ["It has no closing tag.", "b"]);
    }
}

#[test]
fn a_reply_holds_five_markers() {
    assert_eq!(found(&create("a").repeat(6)), ["a", "a", "a", "a", "a", "A reply may hold only 5."]);
}

#[test]
fn a_marker_holds_2048_bytes() {
    let sized = |bytes: usize| {
        let padding = "x".repeat(bytes - r#"{"title":"é","description":""}"#.len());
        found(&format!(r#"[kanban:create]{{"title":"é","description":"{padding}"}}[/kanban:create]"#))
    };
    assert_eq!([sized(2048), sized(2049)], [["é"], ["It is longer than 2048 bytes."]]);
}

#[test]
fn stripping_keeps_the_words_between_markers_apart() {
    assert_eq!(strip(&format!("One.{}\n\n{}Two.", create("a"), create("b"))), "One.\n\nTwo.");
}

#[test]
fn any_text_is_split_into_parts_of_itself() {
    let whole = create("a");
    let bits = [
        "[kanban:create]",
        "[/kanban:create]",
        "[kanban:update]",
        "[/kanban:update]",
        "[kanban:",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\\",
        "`",
        "```",
        "\n",
        "\r\n",
        "    ",
        "- ",
        "> ",
        "|",
        "🦞",
        "\0",
        "\\ud83e",
        &whole,
    ];
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text: String = (0..rng.usize(..40)).map(|_| rng.choice(bits).unwrap()).collect();
        let (mut rest, mut markers) = (text.as_str(), 0);
        for piece in split(&text, rng.bool()) {
            match piece {
                Piece::Text(part) | Piece::Malformed { raw: part, .. } => rest = rest.split_once(part).unwrap().1,
                Piece::Kanban(_) => markers += 1,
            }
        }
        assert!(markers <= text.matches(&whole).count().min(5), "with seed {seed}");
    }
}
