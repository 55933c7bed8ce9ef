//! The address of each screen, relative to wherever the app is served.

use crate::ids::SessionKey;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'-').remove(b'_');

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub enum Route {
    /// Leads on to the session that was open last.
    #[default]
    Home,
    Sessions,
    Chat(SessionKey),
    Settings,
    Connect,
    Unknown,
}

impl Route {
    pub fn parse(path: &str) -> Self {
        match path.trim_matches('/') {
            "" | "index.html" => Self::Home,
            "chat" => Self::Sessions,
            "settings" => Self::Settings,
            "connect" => Self::Connect,
            other => match other.strip_prefix("chat/") {
                Some(key) => Self::Chat(percent_decode_str(key).decode_utf8_lossy().as_ref().into()),
                None => Self::Unknown,
            },
        }
    }

    pub fn path(&self) -> String {
        match self {
            Self::Home | Self::Unknown => "./".into(),
            Self::Sessions => "chat".into(),
            Self::Chat(key) => format!("chat/{}", utf8_percent_encode(key.as_str(), ESCAPED)),
            Self::Settings => "settings".into(),
            Self::Connect => "connect".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_session_key_survives_the_address_bar() {
        for key in ["agent:main:main", "agent:a:x/../y?z#w", "agent:a:100% 龙虾", ".."] {
            let route = Route::Chat(key.into());
            assert_eq!(Route::parse(&route.path()), route);
        }
    }

    #[test]
    fn colons_may_be_escaped_or_not() {
        assert_eq!(Route::parse("chat/agent%3Amain%3Amain/"), Route::parse("/chat/agent:main:main"));
    }
}
