//! The message catalog: every word that the console shows people.

macro_rules! catalog {
    ($($key:ident = $text:literal,)*) => {
        // Named like the variants of an enum, which could not be spread over files.
        #[allow(non_upper_case_globals)]
        impl super::Text {
            $(pub const $key: Self = Self($text);)*
        }
    };
}

mod activity;
mod appearance;
mod approvals;
mod board;
mod board_rules;
mod board_transfer;
mod charts;
mod chat;
mod common;
mod compose;
mod connection;
mod devices;
mod editor;
mod files;
mod find;
mod frames;
mod inspector;
mod memory;
mod persona;
mod schedules;
mod sessions;
mod settings;
mod skills;
mod tools;
mod usage;
mod workspace;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text(&'static str);

impl Text {
    pub fn get(self) -> &'static str {
        self.0
    }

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
