//! Short names made from content.

use sha2::{Digest, Sha256};

/// Lower case, since the gateway folds the case of session keys, and without letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// 60 bits of the parts' SHA-256, as 12 letters and digits.
pub fn short(parts: &[&[u8]]) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    let letter = |byte: &u8| ALPHABET.get(usize::from(byte % 32)).copied().map(char::from);
    hash.finalize().iter().take(12).filter_map(letter).collect()
}
