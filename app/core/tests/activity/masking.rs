use crate::world::{TOKEN, World, agent, chat};
use fastrand::Rng;
use ganglion_core::activity::{EventLog, Mask};
use serde_json::{Value, json};

const SEEDS: u64 = 150;

fn random(rng: &mut Rng, alphabet: &str, length: usize) -> String {
    (0..length).map(|_| rng.choice(alphabet.as_bytes()).map(|byte| char::from(*byte)).unwrap()).collect()
}

fn noise(rng: &mut Rng, most: usize) -> String {
    let pieces = ["deploy ", "龙虾", "🦞", ", ", "\n", "/srv/app ", "é", "42 ", "(a) ", "it is done. "];
    (0..rng.usize(..=most)).map(|_| rng.choice(pieces).unwrap()).collect()
}

/// A text, and the part of it that must not be seen.
fn planted(rng: &mut Rng) -> (String, String) {
    let plain = random(rng, "jkqvwxz", 12);
    let mixed = format!("Q7{}", random(rng, "JKQVWXZjkqvwxz0123456789", 34));
    let hex = format!("f0{}", random(rng, "0123456789abcdef", 46));
    let by_name = [
        "OPENAI_API_KEY=%",
        "export DB_PASS='two %'",
        "password: %",
        "{\"apiKey\": \"a\\\"%\"}",
        "{\\\"token\\\":\\\"%\\\"}",
        "--token %",
        "--client-secret=%",
        "Authorization: Basic %",
        "Bearer %",
        "Cookie: a=1; b=%",
        "curl -u me:%",
        "postgres://me:%@db/app",
        "https://example.test/?access_token=%",
        "**Password:** %",
        "ghp_A1%",
        "sk-proj-1%",
        "xoxb-12-%",
        "eyJhbGciOiJIUzI1NiJ9.%.abc",
        "-----BEGIN RSA PRIVATE KEY-----\n%\n-----END RSA PRIVATE KEY-----",
        "test-token-1%",
    ];
    let (form, secret) = match rng.u8(..8) {
        0 => ("%", mixed),
        1 => ("/hook/%/send", hex),
        2 => ("%", TOKEN.into()),
        _ => (rng.choice(by_name).unwrap(), plain),
    };
    (form.replace('%', &secret), secret)
}

fn assert_hidden(shown: &str, secret: &str, seed: u64) {
    let leak = (0..=secret.len() - 6).map(|at| &secret[at..at + 6]).find(|part| shown.contains(part));
    assert_eq!(leak, None, "seed {seed}: {shown}");
}

#[test]
fn no_part_of_a_secret_survives_wherever_the_text_is_cut() {
    for seed in 0..SEEDS * 10 {
        let rng = &mut Rng::with_seed(seed);
        let (holder, secret) = planted(rng);
        let filler = "ab ".repeat(rng.choice([0, 55, 650]).unwrap() + rng.usize(..20));
        let text = format!("{filler}{} {holder} {}", noise(rng, 3), noise(rng, 20));
        let mask = Mask::new(Some(TOKEN));
        assert_hidden(&mask.text(&text), &secret, seed);
        assert_hidden(&mask.line(&text), &secret, seed);
    }
}

fn nested(rng: &mut Rng, inner: Value) -> Value {
    (0..rng.usize(..14)).fold(inner, |inner, _| match rng.bool() {
        true => json!([noise(rng, 300), inner]),
        false => json!({ "about": noise(rng, 300), "inner": inner }),
    })
}

#[test]
fn a_secret_in_an_event_reaches_neither_log_nor_the_store() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (holder, secret) = planted(rng);
        let name =
            rng.choice(["token", "API-Key", "client_secret", "deviceToken", "Authorization", "answers"]).unwrap();
        let field = match rng.u8(..5) {
            0 => json!({ name: secret }),
            1 => json!({ name: { "deep": [secret] } }),
            2 => json!(["run", "--password", secret]),
            3 => json!({ "name": "GITHUB_TOKEN", "value": secret }),
            _ => json!({ holder.clone(): 1 }),
        };
        let mut world = World::new(1);
        let tool = |data: Value| agent("r", "tool", world.now, data);
        let mut events = vec![
            ("plugin.custom", nested(rng, field)),
            tool(json!({ "phase": "start", "toolCallId": "c", "name": "exec", "args": { "command": holder } })),
            tool(json!({ "phase": "result", "toolCallId": "c", "name": "exec", "isError": true, "result": holder })),
            ("exec.approval.requested", json!({ "id": "a", "createdAtMs": 1, "request": { "command": holder } })),
            chat("r", "final", &holder),
        ];
        // A piece of a stream may hold the middle of a secret and nothing that gives it away.
        events.push(chat("r", "delta", &secret[1..11]));
        events.push(agent("r", "assistant", world.now, json!({ "delta": &secret[1..11] })));
        events.into_iter().for_each(|(name, payload)| world.broadcast(name, payload));
        world.pass(1000);
        assert_eq!(world.stored_entries(), 3, "seed {seed}");
        let raw = world.tabs[0].area::<EventLog>().events();
        let shown = raw.iter().map(|event| event.export()).chain(world.store.0.values().cloned());
        shown.for_each(|shown| assert_hidden(&shown, &secret, seed));
    }
}

#[test]
fn what_is_no_secret_stays_as_it_is() {
    let texts = [
        "agent:main:dashboard:0df8bec3-6751-4d06-aba5-c34cbbf003ee",
        "The token is invalid; 12 tokens: many",
        "git checkout -b task-1234-make-the-tests-quicker && sk-learn",
        "https://example.test:8080/a@b?page=2 me@example.test",
        "sort -u names.txt --token --verbose",
        "src/AbstractSingletonProxyFactoryBeanTests.java 龙虾",
    ];
    texts.iter().for_each(|text| assert_eq!(Mask::default().text(text), *text));
    let event = json!({ "sessionKey": texts[0], "totalTokens": 12, "hasToken": true, "deviceId": "c2".repeat(32) });
    assert_eq!(Mask::default().value(&event), event);
    assert_eq!(Mask::default().text("a TOKEN=b c --password 'd e' f"), "a TOKEN=•••• c --password '••••' f");
}

#[test]
fn any_text_is_masked_to_a_bounded_length() {
    let pieces = [
        "token",
        "=",
        ":",
        "\"",
        "\\",
        "'",
        " ",
        "://",
        "@",
        "-u",
        "-----BEGIN",
        " PRIVATE KEY",
        "龙",
        "“",
        "：",
        "eyJ",
    ];
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let text: String = (0..rng.usize(..1500)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert!(Mask::new(Some("龙龙")).line(&text).chars().count() <= 201, "seed {seed}");
    }
    let huge = json!({ "rows": vec![json!({ "text": "word ".repeat(2000) }); 500], "state": "final" });
    let copy = Mask::default().value(&huge);
    assert!(copy.to_string().len() < 20_000);
    assert_eq!(copy["state"], "final");
}
