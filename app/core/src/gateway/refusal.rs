//! Reasons for being turned away that trying again will not cure, each with its remedy.

use super::json::Fields;
use crate::text::Text;
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    LoginRequired,
    TokenMissing,
    WrongToken,
    PasswordMissing,
    WrongPassword,
    TooManyAttempts,
    ProtocolMismatch,
    OriginRefusedByGateway,
    OriginRefusedByRelay,
    GatewayNotAllowed,
    Pairing { request: Option<String> },
    Other(String),
}

impl Refusal {
    pub(super) fn from_gateway(message: &str, details: &Value) -> Self {
        match details.text("code").unwrap_or_default() {
            "AUTH_TOKEN_MISSING" | "AUTH_REQUIRED" => Self::TokenMissing,
            "AUTH_TOKEN_MISMATCH" | "AUTH_DEVICE_TOKEN_MISMATCH" | "AUTH_UNAUTHORIZED" => Self::WrongToken,
            "AUTH_PASSWORD_MISSING" => Self::PasswordMissing,
            "AUTH_PASSWORD_MISMATCH" => Self::WrongPassword,
            "AUTH_RATE_LIMITED" => Self::TooManyAttempts,
            "PROTOCOL_MISMATCH" => Self::ProtocolMismatch,
            "CONTROL_UI_ORIGIN_NOT_ALLOWED" => Self::OriginRefusedByGateway,
            "PAIRING_REQUIRED" => {
                // The id goes into a command that the user is told to run.
                let plain = |id: &&str| id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
                Self::Pairing { request: details.text("requestId").filter(plain).map(String::from) }
            }
            _ => Self::Other(message.into()),
        }
    }

    /// Reads one of the relay's error codes. `None` is a passing fault.
    pub fn from_relay(code: &str, message: &str) -> Option<Self> {
        match code {
            "login-required" => Some(Self::LoginRequired),
            "origin-refused" => Some(Self::OriginRefusedByRelay),
            "gateway-not-allowed" => Some(Self::GatewayNotAllowed),
            "host-refused" | "bad-gateway-url" => Some(Self::Other(message.into())),
            _ => None,
        }
    }

    pub fn title(&self) -> Text {
        self.wording().0
    }

    pub fn remedy(&self) -> &str {
        match self {
            Self::Other(message) if !message.is_empty() => message,
            _ => self.wording().1.get(),
        }
    }

    /// The command that cures it, if one does.
    pub fn command(&self, origin: &str, gateway: &str) -> Option<String> {
        Some(match self {
            Self::ProtocolMismatch => "openclaw update".into(),
            Self::OriginRefusedByRelay => format!("ganglion --allow-origin {}", quoted(origin)),
            Self::GatewayNotAllowed => format!("ganglion --allow-gateway {}", quoted(gateway)),
            Self::OriginRefusedByGateway => {
                format!("openclaw config set gateway.controlUi.allowedOrigins {}", quoted(&format!("[\"{origin}\"]")))
            }
            Self::Pairing { request: Some(request) } => format!("openclaw devices approve {request}"),
            Self::Pairing { request: None } => "openclaw devices list".into(),
            _ => return None,
        })
    }

    fn wording(&self) -> (Text, Text) {
        match self {
            Self::LoginRequired => (Text::SignIn, Text::SignInHint),
            Self::TokenMissing => (Text::TokenMissing, Text::TokenRemedy),
            Self::WrongToken => (Text::WrongToken, Text::TokenRemedy),
            Self::PasswordMissing => (Text::GatewayPasswordMissing, Text::GatewayPasswordRemedy),
            Self::WrongPassword => (Text::WrongGatewayPassword, Text::GatewayPasswordRemedy),
            Self::TooManyAttempts => (Text::TooManyAttempts, Text::TooManyAttemptsRemedy),
            Self::ProtocolMismatch => (Text::ProtocolMismatch, Text::ProtocolMismatchRemedy),
            Self::OriginRefusedByGateway => (Text::OriginRefusedByGateway, Text::OriginRefusedByGatewayRemedy),
            Self::OriginRefusedByRelay => (Text::OriginRefusedByRelay, Text::OriginRefusedByRelayRemedy),
            Self::GatewayNotAllowed => (Text::GatewayNotAllowed, Text::GatewayNotAllowedRemedy),
            Self::Pairing { .. } => (Text::PairingNeeded, Text::PairingRemedy),
            Self::Other(_) => (Text::ConnectionRefused, Text::ConnectionRefusedRemedy),
        }
    }
}

/// One word to a shell, whatever it holds.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || ":/.-_".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn outside_text_stays_text_in_a_command() {
        let pairing = Refusal::from_gateway("", &json!({ "code": "PAIRING_REQUIRED", "requestId": "x; reboot" }));
        assert_eq!(pairing.command("", "").unwrap(), "openclaw devices list");
        let command = Refusal::GatewayNotAllowed.command("", "ws://box/$(it's)").unwrap();
        assert_eq!(command, r"ganglion --allow-gateway 'ws://box/$(it'\''s)'");
    }
}
