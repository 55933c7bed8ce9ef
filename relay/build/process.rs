//! Running other programs from inside a Cargo build.

use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Meant for the relay's own compilation; they would break or needlessly redo a nested one.
const NOT_INHERITED: [&str; 5] =
    ["CARGO_BUILD_TARGET", "CARGO_ENCODED_RUSTFLAGS", "CLIPPY_ARGS", "RUSTC_WORKSPACE_WRAPPER", "RUSTFLAGS"];

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in NOT_INHERITED {
        command.env_remove(name);
    }
    command.stdin(Stdio::null());
    command
}

/// Output goes to stderr, which Cargo shows if the build fails. It would read stdout as instructions.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status().with_context(|| format!("`{program}` cannot be run"))?;
    ensure!(status.success(), "`{program}` failed; its output is above");
    Ok(())
}

/// What a command prints, if it exists and succeeds.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Cargo hides what a build script prints, so this writes to the terminal itself.
pub fn tell(news: &str) {
    const CLEAR_PROGRESS_BAR: &str = "\r\x1b[K";
    eprintln!("{news}");
    if let Ok(mut terminal) = OpenOptions::new().write(true).open(if cfg!(windows) { "CONOUT$" } else { "/dev/tty" }) {
        let _ = writeln!(terminal, "{CLEAR_PROGRESS_BAR}{:>12} {news}", "Ganglion");
    }
}
