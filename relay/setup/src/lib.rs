//! The commands that set a relay up. They run once and exit; the server does not depend on them.

pub mod pair;
pub mod password;
