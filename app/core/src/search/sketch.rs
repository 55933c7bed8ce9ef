//! A few bits for the triples of bytes in a text, which rule most texts out without a scan.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Sketch([u64; 8]);

impl Sketch {
    pub fn with(mut self, text: &str) -> Self {
        let mut triple = 0_u32;
        for (place, byte) in text.bytes().enumerate() {
            triple = (triple << 8 | u32::from(byte)) & 0xff_ffff;
            // Fibonacci hashing: the top 9 bits pick one of the 512.
            let bit = triple.wrapping_mul(0x9e37_79b1) >> 23;
            if let (2.., Some(word)) = (place, self.0.get_mut(bit as usize / 64)) {
                *word |= 1 << (bit % 64);
            }
        }
        self
    }

    pub fn may_hold(&self, part: &Self) -> bool {
        self.0.iter().zip(&part.0).all(|(own, wanted)| own & wanted == *wanted)
    }
}
