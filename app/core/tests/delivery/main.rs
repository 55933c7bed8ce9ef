//! Connection and delivery, with no network: events go in, and effects are checked.

mod connection;
mod frames;
mod model_gateway;
mod outbox;
mod simulation;
mod stored;
mod tab;
mod wire;
