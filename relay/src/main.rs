//! The `ganglion` command: the relay with the app inside, and its set-up commands.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use ganglion_relay::Server;
use ganglion_relay::app::{App, EmbeddedFile};
use ganglion_relay::settings::{Environment, Flags, Settings};
use ganglion_setup::{pair, password};

#[cfg(feature = "embed-app")]
const EMBEDDED: Option<&[EmbeddedFile]> = Some(include!(concat!(env!("OUT_DIR"), "/embedded.rs")));
#[cfg(not(feature = "embed-app"))]
const EMBEDDED: Option<&[EmbeddedFile]> = None;

/// A console for an OpenClaw gateway. With no command, it serves the app.
#[derive(Parser)]
#[command(version, after_help = "GATEWAY_TOKEN or GATEWAY_PASSWORD overrides the credentials in openclaw.json.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Set the login password, from a prompt or from standard input
    Password {
        /// Print the hash, for GANGLION_PASSWORD_HASH, and store nothing
        #[arg(long, conflicts_with = "remove")]
        print: bool,
        /// Turn the login off
        #[arg(long)]
        remove: bool,
    },
    /// Approve the relay as a device of a gateway on this machine
    Pair,
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Cli::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("ganglion: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(cli: Cli) -> Result<()> {
    let settings = Settings::new(cli.flags, Environment::of_process())?;
    // Only our own crates: the WebSocket library would log whole frames, tokens included.
    env_logger::Builder::new().filter_module("ganglion", settings.log_level).format_target(false).init();
    match cli.command {
        None => serve(settings).await,
        Some(Command::Password { print: true, .. }) => password::print_hash(),
        Some(Command::Password { remove: true, .. }) => password::remove(&settings),
        Some(Command::Password { .. }) => password::set(&settings),
        Some(Command::Pair) => pair::run(&settings).await,
    }
}

async fn serve(settings: Settings) -> Result<()> {
    let app = match (&settings.static_dir, EMBEDDED) {
        (Some(folder), _) => App::in_folder(folder.clone(), &settings.prefix),
        (None, Some(files)) => App::embedded(files, &settings.prefix)?,
        (None, None) => App::absent(),
    };
    let stop = stop_signal()?;
    let server = Server::bind(settings, app).await?;
    // A closed pipe is no reason to stop serving.
    let _ = writeln!(std::io::stdout(), "{}", server.url());
    server.run(stop).await;
    Ok(())
}

/// Listens from the moment it is called, so that a signal sent once the address is printed is never missed.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
