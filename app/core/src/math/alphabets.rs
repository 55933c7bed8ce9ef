//! Bold, script and other letters. MathML Core has no attribute for them: each is a character of its own in Unicode.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Upright,
    Italic,
    Bold,
    BoldItalic,
    Script,
    Fraktur,
    Blackboard,
    Sans,
    Mono,
}

const LATIN: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";
const DIGITS: &str = "0123456789";

impl Alphabet {
    pub fn named(command: &str) -> Option<Self> {
        Some(match command {
            "mathrm" | "mathup" => Self::Upright,
            "mathit" | "mathnormal" => Self::Italic,
            "mathbf" => Self::Bold,
            "boldsymbol" | "bm" | "pmb" => Self::BoldItalic,
            "mathcal" | "mathscr" => Self::Script,
            "mathfrak" => Self::Fraktur,
            "mathbb" | "mathds" | "mathbbm" => Self::Blackboard,
            "mathsf" => Self::Sans,
            "mathtt" => Self::Mono,
            _ => return None,
        })
    }

    /// By the old commands, which hold to the end of their group.
    pub fn switched_to(token: &str) -> Option<Self> {
        let name = token.strip_prefix('\\').filter(|name| matches!(*name, "rm" | "it" | "bf" | "cal" | "sf" | "tt"))?;
        Self::named(&["math", name].concat())
    }

    pub fn spell(alphabet: Option<Self>, text: &str) -> String {
        text.chars().map(|letter| alphabet.and_then(|alphabet| alphabet.letter(letter)).unwrap_or(letter)).collect()
    }

    fn letter(self, letter: char) -> Option<char> {
        // Where its Latin letters, Greek letters and digits begin, and the letters that Unicode had given a place before.
        let (starts, earlier) = match self {
            Self::Upright | Self::Italic => return None,
            Self::Bold => ([Some('𝐀'), Some('𝚨'), Some('𝟎')], ""),
            Self::BoldItalic => ([Some('𝑨'), Some('𝜜'), Some('𝟎')], ""),
            Self::Script => ([Some('𝒜'), None, None], "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"),
            Self::Fraktur => ([Some('𝔄'), None, None], "CℭHℌIℑRℜZℨ"),
            Self::Blackboard => ([Some('𝔸'), None, Some('𝟘')], "CℂHℍNℕPℙQℚRℝZℤ"),
            Self::Sans => ([Some('𝖠'), None, Some('𝟢')], ""),
            Self::Mono => ([Some('𝙰'), None, Some('𝟶')], ""),
        };
        let in_block = |(letters, start): (&str, Option<char>)| {
            char::from_u32(u32::from(start?) + letters.chars().position(|other| other == letter)? as u32)
        };
        let placed =
            earlier.split_once(letter).filter(|_| letter.is_ascii()).and_then(|(_, after)| after.chars().next());
        placed.or_else(|| [LATIN, GREEK, DIGITS].into_iter().zip(starts).find_map(in_block))
    }
}
