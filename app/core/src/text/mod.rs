//! The message catalog: every word that the console shows people.

macro_rules! catalog {
    ($($key:ident = $text:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Text {
            $($key,)*
        }

        impl Text {
            pub fn get(self) -> &'static str {
                match self {
                    $(Self::$key => $text,)*
                }
            }
        }
    };
}

mod english;

pub use english::Text;

impl Text {
    /// Fills each `{name}`. Values are never searched for further names.
    pub fn with(self, values: &[(&str, &str)]) -> String {
        let mut filled = String::new();
        let mut rest = self.get();
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            filled.push_str(before);
            filled.push_str(values.iter().find(|(known, _)| *known == name).map_or(name, |(_, value)| value));
            rest = after;
        }
        filled + rest
    }
}

#[cfg(test)]
mod tests {
    use super::Text;

    #[test]
    fn a_value_stays_text() {
        assert_eq!(Text::TokensOf.with(&[("used", "{window}"), ("window", "9")]), "{window} of 9 tokens");
    }
}
