//! The command line. Values stay text here, so that a flag and its variable share one parser.

use std::path::PathBuf;

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Port to listen on; 0 picks a free one [GANGLION_PORT, default 3080]
    #[arg(long)]
    pub port: Option<String>,
    /// IP address to listen on; beyond loopback it needs a password [GANGLION_HOST, default 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub host: Option<String>,
    /// The gateway's address [GANGLION_GATEWAY or GATEWAY_URL, default from openclaw.json]
    #[arg(long, value_name = "URL", global = true)]
    pub gateway: Option<String>,
    /// Serve everything under this path, such as /console [GANGLION_PREFIX]
    #[arg(long, value_name = "PATH")]
    pub prefix: Option<String>,
    /// Serve a built app from this folder [GANGLION_STATIC_DIR]
    #[arg(long, value_name = "DIR")]
    pub static_dir: Option<String>,
    /// Another site whose pages may use the relay [GANGLION_ALLOW_ORIGIN]
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// A name that the relay is reached by [GANGLION_ALLOW_HOST]
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<String>,
    /// Another gateway, or host of gateways, that the app may connect to [GANGLION_ALLOW_GATEWAY]
    #[arg(long, value_name = "URL")]
    pub allow_gateway: Vec<String>,
    /// Address or network of a proxy whose X-Forwarded headers count [GANGLION_TRUSTED_PROXY]
    #[arg(long, value_name = "ADDRESS")]
    pub trusted_proxy: Vec<String>,
    /// Read variables from this file [GANGLION_ENV_FILE, default ~/.ganglion/.env]
    #[arg(long, value_name = "FILE", global = true)]
    pub env_file: Option<PathBuf>,
}
