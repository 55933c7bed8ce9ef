//! The real server on a free port, between a test client and a stand-in gateway.

mod files;
mod guards;
mod handshake;
mod login;
mod media;
mod rig;
mod sockets;
mod stand_in;
mod tls;
