//! The words after a marker are a document of their own. If the marker was in a list, their indent would make them code.

use std::borrow::Cow;

#[derive(Default)]
pub(super) struct Margin {
    /// Of the last line seen, with its bullet or number. `None` before the first.
    last: Option<usize>,
    /// How much is still taken off each line. A line with no indent ends that.
    removed: usize,
}

impl Margin {
    /// For the words that begin a reply or follow a marker.
    pub fn begun<'a>(&mut self, words: &'a str) -> Cow<'a, str> {
        self.removed = self.last.unwrap_or(0);
        self.continued(words)
    }

    pub fn continued<'a>(&mut self, words: &'a str) -> Cow<'a, str> {
        let last_line = words.rsplit_once('\n').map(|(_, line)| line).or(self.last.is_none().then_some(words));
        let is_margin = |byte: &u8| b" \t-*+.)".contains(byte) || byte.is_ascii_digit();
        self.last = last_line.map(|line| line.bytes().take_while(is_margin).count()).or(self.last);
        if self.removed == 0 {
            return words.into();
        }
        let mut lines = words.split_inclusive('\n');
        let mut flush = String::from(lines.next().unwrap_or_default());
        for line in lines {
            let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
            if indent == 0 && !line.trim().is_empty() {
                self.removed = 0;
            }
            flush.push_str(line.get(indent.min(self.removed)..).unwrap_or(line));
        }
        flush.into()
    }
}
