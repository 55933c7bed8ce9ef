//! Why a bridge ended, and the close frame that each side gets.

use std::fmt;

use tokio_tungstenite::tungstenite::protocol::CloseFrame;

const GOING_AWAY: u16 = 1001;
const TOO_BIG: u16 = 1009;
const RESTARTING: u16 = 1012;
const LOGIN_ENDED: u16 = 4401;
const GATEWAY_UNREACHABLE: u16 = 4502;
/// All that fits in a control frame.
const LONGEST_REASON: usize = 123;

pub enum Ending {
    BrowserClosed(Option<CloseFrame>),
    BrowserLost,
    GatewayClosed(Option<CloseFrame>),
    Unreachable(String),
    TooMuch(&'static str),
    LoginEnded,
    ShuttingDown,
}

impl Ending {
    pub fn for_browser(&self) -> Option<CloseFrame> {
        let (code, reason) = match self {
            Self::BrowserClosed(_) | Self::BrowserLost | Self::GatewayClosed(None) => return None,
            Self::GatewayClosed(Some(frame)) => (frame.code.into(), frame.reason.as_str()),
            Self::Unreachable(reason) => (GATEWAY_UNREACHABLE, reason.as_str()),
            Self::TooMuch(reason) => (TOO_BIG, *reason),
            Self::LoginEnded => (LOGIN_ENDED, "The login has ended. Log in again."),
            Self::ShuttingDown => (RESTARTING, "The relay is shutting down."),
        };
        let fitted = (0..=LONGEST_REASON).rev().find_map(|end| reason.get(..end)).unwrap_or_default();
        Some(CloseFrame { code: code.into(), reason: fitted.into() })
    }

    pub fn for_gateway(&self) -> Option<CloseFrame> {
        match self {
            Self::GatewayClosed(_) => None,
            Self::BrowserClosed(frame) => frame.clone(),
            _ => Some(CloseFrame { code: GOING_AWAY.into(), reason: "".into() }),
        }
    }
}

/// For the log. A peer's reason is left out, since it could hold anything.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BrowserClosed(_) | Self::BrowserLost => f.write_str("The browser left."),
            Self::GatewayClosed(Some(frame)) => write!(f, "The gateway closed it with code {}.", frame.code),
            Self::GatewayClosed(None) => f.write_str("The gateway closed it."),
            Self::Unreachable(reason) => f.write_str(reason),
            Self::TooMuch(reason) => f.write_str(reason),
            Self::LoginEnded => f.write_str("The login ended."),
            Self::ShuttingDown => f.write_str("The relay is shutting down."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_reason_is_cut_between_characters() {
        let frame = Ending::Unreachable("é".repeat(100)).for_browser().unwrap();
        assert_eq!(frame.reason.as_str(), "é".repeat(61));
    }
}
