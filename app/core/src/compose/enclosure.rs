//! Workspace files inside a message: each follows the words, under a heading and in a fence that it cannot close.

const HEADING: &str = "\n\n[Workspace file: ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Enclosure<'a> {
    /// The path, and the lines if these are not all.
    pub label: &'a str,
    pub content: &'a str,
}

impl Enclosure<'_> {
    pub fn written(self) -> String {
        let longest = self.content.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat((longest + 1).max(3));
        format!("{HEADING}{}]\n{fence}\n{}\n{fence}", self.label, self.content)
    }
}

/// A message as its words and its files. Anything that is not exactly of that form is all words.
pub fn split(message: &str) -> (&str, Vec<Enclosure<'_>>) {
    let parted = || {
        let (words, mut rest) = message.split_at_checked(message.find(HEADING)?)?;
        let mut files = Vec::new();
        while !rest.is_empty() {
            let (heading, fenced) = rest.strip_prefix(HEADING)?.split_once('\n')?;
            let (fence, body) = fenced.split_once('\n').filter(|(fence, _)| fence.starts_with("```"))?;
            let (content, after) = body.split_once(&["\n", fence].concat())?;
            files.push(Enclosure { label: heading.strip_suffix(']')?, content });
            rest = after;
        }
        Some((words, files))
    };
    parted().unwrap_or((message, vec![]))
}
