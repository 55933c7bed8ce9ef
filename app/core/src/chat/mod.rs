//! One session's conversation: its stored rows, the run under way, and the timeline made of both.

mod conversation;
pub mod listing;
pub mod media;
mod recall;
mod run;
mod runs;
mod steps;
mod timeline;
pub mod tool;
mod transcript;
mod visible;
mod window;

pub use conversation::{Ask, Conversation, Effect, Event, Loading};
pub use recall::Recall;
pub use run::Stage;
pub use steps::{Overview, Step, Work};
pub use timeline::{Body, Delivery, Item, Timeline};
pub use transcript::Transcript;
pub(crate) use visible::reply as visible_reply;
pub use window::Window;
