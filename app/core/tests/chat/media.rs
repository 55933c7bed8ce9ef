//! Files: which a row has, and how a browser gets at them.

use crate::{
    for_seeds,
    steps::{numbered, reading},
};
use ganglion_core::{
    chat::{
        Body,
        media::{Access, File, Found, Kind, Plan, Source, Trouble},
    },
    gateway::{Failure, Message, Part},
    text::Text,
};
use serde_json::{Value, json};

const MANAGED: &str = "/api/chat/media/outgoing/s/1/full";

/// The one item that a row makes: its text and its files.
fn shown(row: Value) -> (String, Vec<File>) {
    let chat = reading(&numbered(vec![row]), 0);
    let [item] = Vec::from_iter(chat.timeline().iter())[..] else { panic!("{:?}", chat.timeline()) };
    let (Body::Prompt { text, .. } | Body::Reply { text, .. }) = &item.body else { panic!("{item:?}") };
    (text.to_string(), item.files.clone())
}

fn reply(content: impl Into<Value>) -> Value {
    json!({ "role": "assistant", "content": content.into() })
}

fn names(files: &[File]) -> Vec<(&str, Kind)> {
    files.iter().map(|file| (&*file.name, file.kind)).collect()
}

fn access(relayed: bool, typed_secret: bool) -> Access {
    Access { gateway: "wss://claw.test/ws".into(), relayed, typed_secret, origin: "https://app.test".into() }
}

#[test]
fn a_prompt_of_files_alone_proves_its_delivery_and_keeps_the_id_of_a_prompt() {
    let media = json!([
        { "url": "media://inbound/1.png", "contentType": "image/png" },
        { "url": "media://inbound/t---2.csv", "contentType": "text/csv", "fileName": "t.csv" },
    ]);
    let row = json!({ "role": "user", "content": "", "idempotencyKey": "k:user", "__openclaw": { "media": media } });
    assert_eq!(Message::read(&row).unwrap().delivered_key(), Some(&"k".into()));
    assert_eq!(names(&shown(row.clone()).1), [("image.png", Kind::Image), ("t.csv", Kind::Other)]);
    assert_eq!(&*reading(&numbered(vec![row]), 0).timeline().iter().next().unwrap().id, "prompt:k");
}

#[test]
fn a_media_line_is_a_file_unless_it_is_code_or_a_sentence() {
    let (text, files) = shown(reply("Here.\nMEDIA:/w/a b.PNG\n  MEDIA: \"https://x.test/s.mp3?a=1,\"\nAfter."));
    assert_eq!(
        (text.as_str(), names(&files)),
        ("Here.\nAfter.", vec![("a b.PNG", Kind::Image), ("s.mp3", Kind::Audio)])
    );
    assert_eq!(files[1].source, Source::Web("https://x.test/s.mp3?a=1,".into()));
    assert_eq!(shown(reply("MEDIA:a.pdf")), (String::new(), vec![File::at("a.pdf")]));
    assert_eq!(names(&shown(reply("MEDIA:data:image/png;base64,AA/A")).1), [("image.png", Kind::Image)]);
    for text in
        ["````\n```\nMEDIA:/a.png\n````", "    MEDIA:/a.png", "See MEDIA:/a.png", "MEDIA: none today.", "MEDIA:"]
    {
        assert_eq!(shown(reply(text)), (text.into(), vec![]));
    }
}

#[test]
fn a_reply_whose_file_was_rejected_shows_its_words_once() {
    let (text, files) = shown(reply(json!([
        { "type": "text", "text": "Here" },
        { "type": "text", "text": "Here\n⚠️ gone.pdf: File not found. Check the path and try again." },
        { "type": "audio", "artifactId": "a", "url": MANAGED, "fileName": "s.wav", "mimeType": "audio/wav" },
        { "type": "attachment_error", "attachment": { "code": "file-not-found", "kind": "document", "label": "gone.pdf" } },
    ])));
    assert_eq!((text.as_str(), names(&files)), ("Here", vec![("s.wav", Kind::Audio), ("gone.pdf", Kind::Other)]));
    assert_eq!(access(true, false).plan(&"s".into(), &files[1]), Plan::Known(Err(Trouble::Missing)));
}

#[test]
fn a_long_reply_gets_the_files_that_only_a_cut_copy_of_it_has() {
    let known = Message::read(&reply("All of it\nMEDIA:/a.png\nMEDIA:/b.png")).unwrap();
    assert_eq!(known.clone().with_files_of(&Message::read(&reply("All\nMEDIA:/a.png")).unwrap()), known);
    let amended = Message::read(&reply(json!([{ "type": "image", "url": MANAGED }]))).unwrap();
    assert_eq!(known.with_files_of(&amended).parts, [Part::Reply("All of it".into()), amended.parts[0].clone()]);
}

#[test]
fn a_ticket_is_used_only_where_the_relay_has_no_token_to_add() {
    let session = "s".into();
    let managed =
        File { source: Source::Managed { path: MANAGED.into(), artifact: Some("a".into()) }, ..File::at("a.png") };
    let Plan::Known(Ok(found)) = access(true, false).plan(&session, &managed) else { panic!() };
    assert_eq!(*found.address, format!("api/media{MANAGED}?target=wss%3A%2F%2Fclaw%2Etest%2Fws"));
    for access in [access(true, true), access(false, true)] {
        assert!(matches!(access.plan(&session, &managed), Plan::Ask(call) if call.params["artifactId"] == "a"));
    }
    let direct = access(false, true).answered(Ok(json!({ "url": format!("{MANAGED}?mediaTicket=t") })));
    assert_eq!(*direct.unwrap().address, format!("https://claw.test{MANAGED}?mediaTicket=t"));

    let (path, meta) =
        (File::at("a&b.png"), r#"{"available":true,"sizeBytes":5,"mimeType":"text/csv","mediaTicket":"t"}"#);
    for typed in [false, true] {
        let Found { address, bytes, media_type, ticketed } =
            access(true, typed).described(&session, &path, Some((200, meta.into()))).unwrap();
        assert_eq!(media_type.as_deref(), Some("text/csv"));
        assert!(address.contains("source=a%26b%2Epng&"));
        assert_eq!((address.contains("mediaTicket=t"), ticketed, bytes), (typed, typed, Some(5)));
    }
    assert_eq!(
        access(false, true).plan(&session, &path),
        Plan::Known(Err(Trouble::Refused(Text::MediaNeedsRelay.get().into())))
    );
    let same_site = Access { origin: "https://claw.test".into(), ..access(false, true) };
    assert!(matches!(same_site.plan(&session, &path), Plan::Describe(_)));
}

#[test]
fn each_failure_has_its_own_state() {
    let access = access(true, false);
    let trouble = |answer: Option<(u16, &str)>| {
        access.described(&"s".into(), &File::at("a"), answer.map(|(status, body)| (status, body.into()))).unwrap_err()
    };
    assert_eq!([trouble(None), trouble(Some((502, "")))], [Trouble::Offline, Trouble::Offline]);
    assert_eq!(trouble(Some((200, r#"{"available":false,"code":"file-not-found"}"#))), Trouble::Missing);
    assert_eq!(trouble(Some((200, r#"{"code":"outside-allowed-folders"}"#))).words(), Text::MediaOutside.get());
    assert_eq!(trouble(Some((401, r#"{"error":{"message":"Unauthorized"}}"#))).words(), Text::MediaForbidden.get());
    assert_eq!(trouble(Some((429, r#"{"error":{"code":"rate-limited","message":"Wait."}}"#))).words(), "Wait.");
    assert_eq!(access.answered(Err(Failure::Disconnected)), Err(Trouble::Offline));
    assert_eq!(access.answered(Ok(json!({ "url": "https://other.test/a" }))), Err(Trouble::Missing));
}

#[test]
fn whatever_a_reply_names_stays_within_the_routes_for_files() {
    let pieces = [
        "\nMEDIA:",
        "/api/chat/media/outgoing/",
        "../",
        "%2e",
        "\t",
        ".",
        "\\",
        "a",
        "é",
        "\"",
        "```",
        "#",
        "?",
        "\n",
        " ",
    ];
    for_seeds(1000, |rng| {
        let text: String = (0..rng.usize(..12)).map(|_| rng.choice(pieces).unwrap()).collect();
        for part in Message::read(&reply(format!("MEDIA:{text}"))).unwrap().parts {
            let Part::File(file) = part else { continue };
            if let Plan::Known(Ok(found)) = access(true, false).plan(&"s".into(), &file) {
                let path = found.address.split('?').next().unwrap().replace("%2e", ".");
                assert!(path.starts_with("api/media/api/chat/media/outgoing/"), "{path}");
                assert!(!path.contains("..") && !path.contains(['\\', '\t', '#']), "{path}");
            }
        }
    });
}
