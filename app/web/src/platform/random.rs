//! Random ids and keys. `crypto.randomUUID` does not exist on plain HTTP.

use super::preferences::Preference;
use ganglion_core::ids::RunId;

pub fn uuid() -> String {
    let bits = u128::from_be_bytes(bytes()) & !(0xf << 76 | 0x3 << 62) | 0x4 << 76 | 0x2 << 62;
    let field = |shift: u32, width: u32| bits >> shift & ((1 << width) - 1);
    format!(
        "{:08x}-{:04x}-{:04x}-{:04x}-{:012x}",
        field(96, 32),
        field(80, 16),
        field(64, 16),
        field(48, 16),
        field(0, 48)
    )
}

pub fn run_id() -> RunId {
    uuid().as_str().into()
}

/// The seed of this browser's own key, made on first use.
pub fn device_seed() -> [u8; 32] {
    Preference::DeviceSeed.get().and_then(|seed| serde_json::from_str(&seed).ok()).unwrap_or_else(|| {
        let seed = bytes();
        Preference::DeviceSeed.set(serde_json::to_string(&seed).ok().as_deref());
        seed
    })
}

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    _ = gloo::utils::window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    bytes
}
