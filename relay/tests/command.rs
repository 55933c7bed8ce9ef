//! The `ganglion` command, run as people run it.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use ganglion_relay::login::PasswordHash;

fn spawn(home: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ganglion"));
    command.args(arguments.split(' ')).env_clear().env("HOME", home);
    command.envs([("GATEWAY_TOKEN", "made-up-token"), ("GANGLION_LOG", "trace")]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What it printed: stdout on success, stderr on failure.
fn run(home: &Path, arguments: &str, input: &str) -> Result<String, String> {
    let mut child = spawn(home, arguments);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_piped_password_is_stored_as_a_private_hash_and_can_be_removed() {
    let home = tempfile::tempdir().unwrap();
    let (home, file) = (home.path(), home.path().join(".ganglion/password"));
    assert!(run(home, "password", "short\n").unwrap_err().contains("at least 8"));
    let printed = run(home, "password --print", "correct horse").unwrap();
    assert!(printed.trim().parse::<PasswordHash>().unwrap().matches("correct horse"));
    assert!(!file.exists());

    run(home, "password", " correct horse \r\n").unwrap();
    assert!(fs::read_to_string(&file).unwrap().trim().parse::<PasswordHash>().unwrap().matches(" correct horse "));
    assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
    run(home, "password --remove", "").unwrap();
    assert!(!file.exists());
}

#[test]
fn it_prints_its_address_logs_requests_without_secrets_and_stops_on_sigterm() {
    let home = tempfile::tempdir().unwrap();
    let mut relay = spawn(home.path(), "--port 0 --prefix console");
    let line = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = line.trim_start_matches("http://").trim_end_matches("/console/");
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET /console/api/version?token=made-up-token HTTP/1.0\r\nhost: localhost\r\n\r\n").unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
    let second = run(home.path(), &format!("--port {}", address.rsplit(':').next().unwrap()), "");

    Command::new("sh").args(["-c", &format!("kill {}", relay.id())]).status().unwrap();
    let output = relay.wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{log}");
    assert!(log.contains("GET /console/api/version 200") && !log.contains("made-up-token"), "{log}");
    assert!(second.unwrap_err().contains("choose another with --port"));
    assert_eq!(mode(&home.path().join(".ganglion/secret")), 0o600);
}
