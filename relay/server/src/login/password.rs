//! Password hashes in Nerve's format: `salt:key` in hex, by scrypt with N=16384, r=8, p=1.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use hex::FromHex;
use subtle::ConstantTimeEq;

use crate::home::random;

#[derive(Clone, PartialEq)]
pub struct PasswordHash {
    salt: [u8; 32],
    key: [u8; 64],
}

impl PasswordHash {
    pub fn new(password: &str) -> Self {
        let salt = random();
        Self { salt, key: stretch(password, &salt) }
    }

    pub fn matches(&self, password: &str) -> bool {
        stretch(password, &self.salt).ct_eq(&self.key).into()
    }
}

fn stretch(password: &str, salt: &[u8]) -> [u8; 64] {
    let params = scrypt::Params::new(14, 8, 1).expect("the parameters are in range");
    let mut key = [0; 64];
    scrypt::scrypt(password.as_bytes(), salt, &params, &mut key).expect("the key's length is in range");
    key
}

impl FromStr for PasswordHash {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parts = text.split_once(':');
        parts
            .and_then(|(salt, key)| {
                Some(Self { salt: FromHex::from_hex(salt).ok()?, key: FromHex::from_hex(key).ok()? })
            })
            .context("A password hash is salt:key in hex, of 32 and 64 bytes. Make one with `ganglion password`.")
    }
}

impl fmt::Display for PasswordHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", hex::encode(self.salt), hex::encode(self.key))
    }
}
