use std::fs;

use super::*;

const CONFIG: &str = ".openclaw/openclaw.json";

fn discover_in(files: &[(&str, &str)], variables: &[(&str, &str)]) -> DefaultGateway {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    discover(variables.iter().copied().chain([("HOME", home.path().to_str().unwrap())]).collect(), true)
}

/// Address, token and password on one line.
fn summary(found: DefaultGateway) -> String {
    assert_eq!(found.problem, None);
    let Gateway { url, credentials: Credentials { token, password }, .. } = found.gateway;
    format!("{url} {} {}", token.as_deref().unwrap_or("-"), password.as_deref().unwrap_or("-"))
}

#[test]
fn with_nothing_set_up_the_usual_port_is_a_guess() {
    let found = discover_in(&[], &[]);
    assert!(!found.is_found);
    assert_eq!(summary(found), "ws://127.0.0.1:18789 - -");
}

#[test]
fn json5_is_read_as_people_edit_it() {
    let text = "\u{feff}// mine\r\n{ gateway: { /* moved */ port: '19000', auth: { token: 'a//b', }, },\r\n\
                agents: { $include: './gone.json5', limit: Infinity } }\r\n";
    assert_eq!(summary(discover_in(&[(CONFIG, text)], &[])), "ws://127.0.0.1:19000 a//b -");
}

#[test]
fn a_token_may_come_from_wherever_the_gateway_takes_it() {
    let rest = "env: { vars: { INLINE: 'inline', DOT: 'late' }, DIRECT: 'direct' }, secrets: { providers: {
        all: { source: 'file', path: '~/secrets.json' }, one: { source: 'file', path: '~/one', mode: 'singleValue' } } }";
    for (written, token) in [
        ("'${SHELL_SET}'", "shell"),
        ("'$SHELL_SET'", "shell"),
        ("'a-${DOT}-${INLINE}-${DIRECT}'", "a-dot-inline-direct"),
        ("'$${SHELL_SET}'", "${SHELL_SET}"),
        ("'${lower}$x${'", "${lower}$x${"),
        ("{ source: 'env', provider: 'default', id: 'DOT' }", "dot"),
        ("{ source: 'file', provider: 'all', id: '/gateway/a~1b' }", "pointed"),
        ("{ source: 'file', provider: 'one', id: 'value' }", "whole"),
        ("''", "ambient"),
    ] {
        let config = format!("{{ gateway: {{ auth: {{ token: {written} }} }}, {rest} }}");
        let files = [
            (CONFIG, config.as_str()),
            (".openclaw/.env", "DOT=dot\nSHELL_SET=late"),
            ("secrets.json", r#"{"gateway":{"a/b":"pointed"}}"#),
            ("one", "whole\n"),
        ];
        let found = discover_in(&files, &[("SHELL_SET", "shell"), (TOKEN_VARIABLE, "ambient")]);
        assert_eq!(summary(found), format!("ws://127.0.0.1:18789 {token} -"), "{written}");
    }
}

#[test]
fn includes_merge_in_order_and_siblings_win() {
    let files = [
        (CONFIG, "{ $include: ['parts/a.json5', 'parts/b.json5'], gateway: { port: 3 } }"),
        (".openclaw/parts/a.json5", "{ gateway: { port: 1, auth: { token: 'a', password: 'kept' } } }"),
        (".openclaw/parts/b.json5", "{ gateway: { port: 2, auth: { $include: './auth.json5' } } }"),
        (".openclaw/parts/auth.json5", "{ token: 'b' }"),
    ];
    assert_eq!(summary(discover_in(&files, &[])), "ws://127.0.0.1:3 b kept");
}

#[test]
fn the_mode_picks_the_gateway_and_its_secret() {
    for (gateway, expected) in [
        ("auth: { mode: 'password', token: '${GONE}', password: 'p' }", "ws://127.0.0.1:18789 - p"),
        ("auth: { mode: 'token', token: 't', password: 'p' }", "ws://127.0.0.1:18789 t -"),
        ("auth: { mode: 'none', token: 't' }", "ws://127.0.0.1:18789 - -"),
        ("tls: { enabled: true }", "wss://127.0.0.1:18789 - -"),
        ("mode: 'remote', remote: { url: 'wss://claw.test', token: 'r' }", "wss://claw.test r -"),
        ("mode: 'remote', remote: { url: 'wss://claw.test' }, auth: { token: 'local' }", "wss://claw.test - -"),
    ] {
        assert_eq!(summary(discover_in(&[(CONFIG, &format!("{{ gateway: {{ {gateway} }} }}"))], &[])), expected);
    }
}

#[test]
fn openclaws_own_variables_are_followed() {
    let files = [
        (CONFIG, "{ gateway: { port: 1, auth: { token: 't' } } }"),
        (".openclaw-work/openclaw.json", "{ gateway: { port: 2 } }"),
        ("elsewhere/.openclaw/openclaw.json", "{ gateway: { port: 3 } }"),
    ];
    for (variable, expected) in [
        (("OPENCLAW_PROFILE", "work"), "ws://127.0.0.1:2 - -"),
        (("OPENCLAW_STATE_DIR", "~/.openclaw-work"), "ws://127.0.0.1:2 - -"),
        (("OPENCLAW_CONFIG_PATH", "~/.openclaw-work/openclaw.json"), "ws://127.0.0.1:2 - -"),
        (("OPENCLAW_HOME", "~/elsewhere"), "ws://127.0.0.1:3 - -"),
        (("OPENCLAW_GATEWAY_PORT", "4"), "ws://127.0.0.1:4 t -"),
        (("OPENCLAW_GATEWAY_URL", "ws://claw.test:5"), "ws://claw.test:5 - -"),
    ] {
        assert_eq!(summary(discover_in(&files, &[variable])), expected, "{variable:?}");
    }
}

#[test]
fn a_config_that_cannot_be_used_says_why_without_quoting_secrets() {
    for (config, cause) in [
        ("{ gateway: { auth: { token: 's3cret' }\n port: 1 } }", "line 2"),
        ("{ gateway: { auth: { token: s3cret } } }", "not valid JSON5"),
        ("['s3cret']", "one object"),
        ("{ gateway: { port: 70000 } }", "gateway.port"),
        ("{ gateway: { mode: 'remote' } }", "gateway.remote.url"),
        ("{ gateway: { auth: { token: 's3cret${GONE}' } } }", "GONE, which is not set"),
        ("{ gateway: { auth: { token: { source: 'exec', provider: 'vault', id: 'x' } } } }", "GATEWAY_TOKEN"),
        ("{ gateway: { $include: 'gone.json5' } }", "gone.json5"),
        ("{ gateway: { $include: '../outside.json5' } }", "OPENCLAW_INCLUDE_ROOTS"),
        ("{ $include: 'openclaw.json' }", "circle"),
    ] {
        let found = discover_in(&[(CONFIG, config), ("outside.json5", "{}")], &[]);
        let problem = found.problem.unwrap();
        assert!(problem.contains(cause) && !problem.contains("s3cret"), "{problem}");
        assert!(found.gateway.credentials.is_empty());
    }
}
