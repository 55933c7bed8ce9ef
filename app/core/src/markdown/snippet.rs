//! What can be done with a block of code: saving it, and asking the agent to run it.

use super::CodeBlock;

/// A language's names. The first is the extension of its files.
const RUNNABLE: [&str; 13] = [
    "sh bash shell",
    "zsh",
    "fish",
    "ps1 powershell pwsh",
    "py python python3 py3",
    "js javascript node",
    "mjs",
    "cjs",
    "ts typescript",
    "rb ruby",
    "pl perl",
    "php",
    "lua",
];

/// Languages that are not known by their extension.
const OTHERS: [&str; 16] = [
    "txt text plain plaintext console output log",
    "rs rust",
    "go golang",
    "cpp c++",
    "cs csharp c#",
    "kt kotlin",
    "hs haskell",
    "ex elixir",
    "jl julia",
    "md markdown",
    "mmd mermaid",
    "tex latex math",
    "sql postgres postgresql psql mysql sqlite",
    "tf terraform hcl",
    "graphql gql",
    "proto protobuf",
];

const LONGEST_EXTENSION: usize = 6;
const LONGEST_NAME: usize = 100;

impl CodeBlock {
    /// Without the line break that ends its last line.
    pub fn code(&self) -> &str {
        self.text.strip_suffix('\n').unwrap_or(&self.text)
    }

    pub fn is_in(&self, language: &str) -> bool {
        self.language.eq_ignore_ascii_case(language)
    }

    /// The name that the fence gives, as in `js:src/app.js`, or else one made from the language.
    pub fn file_name(&self) -> String {
        let given = self.language.rsplit([':', '/', '\\']).next().unwrap_or_default();
        let is_plain = given.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-' | '_'));
        if is_plain && given.len() <= LONGEST_NAME && given.trim_matches('.').contains('.') {
            return given.into();
        }
        let language = self.language_name();
        let is_extension = (1..=LONGEST_EXTENSION).contains(&language.len())
            && language.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let known = extension(&RUNNABLE, &language).or(extension(&OTHERS, &language));
        match language.as_str() {
            "dockerfile" | "docker" => "Dockerfile".into(),
            "makefile" | "make" => "Makefile".into(),
            _ => format!("snippet.{}", known.unwrap_or(if is_extension { &language } else { "txt" })),
        }
    }

    /// Half a command may do something other than the whole, so a block must be closed.
    pub fn is_runnable(&self) -> bool {
        self.closed && !self.text.trim().is_empty() && extension(&RUNNABLE, &self.language_name()).is_some()
    }

    /// The message that asks for it to be run. Its fence is longer than any in the code.
    pub fn run_request(&self) -> String {
        let longest = self.text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        format!(
            "Run this code as it is, and show me the output:\n\n{fence}{}\n{}\n{fence}",
            self.language_name(),
            self.code()
        )
    }

    fn language_name(&self) -> String {
        self.language.split([',', ':', '{']).next().unwrap_or_default().to_ascii_lowercase()
    }
}

fn extension(languages: &[&'static str], language: &str) -> Option<&'static str> {
    languages.iter().find(|names| names.split(' ').any(|name| name == language))?.split(' ').next()
}
