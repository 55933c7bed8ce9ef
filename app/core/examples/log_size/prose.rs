//! Made-up text that compresses about as well as English does.

use fastrand::Rng;
use std::rc::Rc;

const COMMON: &str = "the to and of a in is that it for on with as when this be not from we by or are if should can an at \
    each all after before so then but test file user change page error new add fix run check time data use list";
const ONSETS: &str = "b c d f g h l m n p r s t v w br ch cl cr pl pr sh st th tr re con de in ex";
const RHYMES: &str = "a e i o u ed er es ing ion al an ar at en ent et ic il it le ly on or ort ount ect ate ive";
const WORDS: usize = 8000;

pub struct Prose {
    rng: Rng,
    /// The most frequent first.
    words: Vec<String>,
}

impl Prose {
    pub fn new(mut rng: Rng) -> Self {
        let [onsets, rhymes] = [ONSETS, RHYMES].map(|list| list.split(' ').collect::<Vec<_>>());
        let mut words: Vec<String> = COMMON.split_whitespace().map(String::from).collect();
        words.resize_with(WORDS, || {
            (0..rng.u32(1..=2)).flat_map(|_| [*rng.choice(&onsets).unwrap(), *rng.choice(&rhymes).unwrap()]).collect()
        });
        Self { rng, words }
    }

    /// Words are drawn by Zipf's law.
    fn word(&mut self) -> &str {
        let rank = (WORDS as f64).powf(self.rng.f64()) as usize;
        &self.words[rank - 1]
    }

    /// Short texts are more frequent than long ones.
    pub fn text(&mut self, fewest_bytes: usize, most_bytes: usize) -> Rc<str> {
        let length = fewest_bytes as f64 * (most_bytes as f64 / fewest_bytes as f64).powf(self.rng.f64());
        let mut text = String::new();
        while text.len() < length as usize {
            text += self.word();
            text += match self.rng.u32(..60) {
                0 => ".\n\n",
                1..5 => ". ",
                5..8 => ", ",
                _ => " ",
            };
        }
        text.trim().into()
    }
}
