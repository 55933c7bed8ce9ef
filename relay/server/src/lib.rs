//! The relay serves the app and joins its WebSockets to an OpenClaw gateway.
//! It keeps no user data and knows nothing of chats.

pub mod app;
mod error;
pub mod gateway;
mod guard;
pub mod home;
pub mod login;
mod media;
mod routes;
mod server;
pub mod settings;
mod socket;
mod status;

pub use server::Server;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What every request handler shares.
struct Relay {
    settings: settings::Settings,
    app: app::App,
    gateways: gateway::Gateways,
    identity: gateway::Identity,
    logins: login::Logins,
    api_allowance: guard::RateLimit,
    media_allowance: guard::RateLimit,
    probe: status::Probe,
    shutdown: tokio_util::sync::CancellationToken,
    connections: tokio_util::task::TaskTracker,
}

type Shared = axum::extract::State<std::sync::Arc<Relay>>;
