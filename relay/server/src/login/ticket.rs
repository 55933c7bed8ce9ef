//! The login cookie's value: `expiry.id.signature`.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use hmac::Mac;

use crate::home::{keyed_hash, random};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    expires_at_millis: u64,
    id: u64,
}

impl Ticket {
    pub fn new(lifetime: Duration) -> Self {
        let expires_at_millis = (now() + lifetime).as_millis().try_into().unwrap_or(u64::MAX);
        Self { expires_at_millis, id: u64::from_le_bytes(random()) }
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_millis(self.expires_at_millis).saturating_sub(now())
    }

    pub fn sign(&self, key: &[u8]) -> String {
        let claim = format!("{}.{}", self.expires_at_millis, self.id);
        format!("{claim}.{}", hex::encode(keyed_hash(key, &claim).finalize().into_bytes()))
    }

    pub fn verify(cookie: &str, key: &[u8]) -> Option<Self> {
        let (claim, signature) = cookie.rsplit_once('.')?;
        keyed_hash(key, claim).verify_slice(&hex::decode(signature).ok()?).ok()?;
        let (expiry, id) = claim.split_once('.')?;
        let ticket = Self { expires_at_millis: expiry.parse().ok()?, id: id.parse().ok()? };
        (!ticket.time_left().is_zero()).then_some(ticket)
    }
}

fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_holds_only_under_its_key_and_in_its_time() {
        let ticket = Ticket::new(Duration::from_secs(600));
        assert_eq!(Ticket::verify(&ticket.sign(b"one"), b"one"), Some(ticket));
        assert_eq!(Ticket::verify(&ticket.sign(b"one"), b"two"), None);
        assert_eq!(Ticket::verify(&Ticket::new(Duration::ZERO).sign(b"one"), b"one"), None);
    }

    #[test]
    fn no_edited_or_shortened_cookie_is_accepted() {
        let mut rng = fastrand::Rng::with_seed(7);
        let cookie = Ticket::new(Duration::from_secs(600)).sign(b"key");
        for at in 0..cookie.len() {
            assert_eq!(Ticket::verify(&cookie[..at], b"key"), None);
            for _ in 0..8 {
                let other = rng.choice("0123456789abcdef.+é".chars().collect::<Vec<_>>()).unwrap();
                let edited = format!("{}{other}{}", &cookie[..at], &cookie[at + 1..]);
                assert_eq!(Ticket::verify(&edited, b"key").is_some(), edited == cookie, "{edited}");
            }
        }
    }
}
