//! Seeded files of known sections, with all that could be mistaken for a heading or lost in a save.

use fastrand::Rng;

pub const SEEDS: u64 = 400;

const HEADINGS: [&str; 6] = ["# Memory", "## Notes", "## Notes", "### Notes", "## 龙虾 `x` ##", "Underlined\n---"];
const BLOCKS: [&str; 9] = [
    "- one\n- two",
    "Plain words.  ",
    "Plain words.  ",
    "```md\n## Notes\n\n# Fenced\n```",
    "~~~\n```\n## Notes\n~~~",
    "> ## Quoted",
    "#hashtag and 🦞",
    "<!--\n## Hidden\n-->",
    "Code:\n\n    ## Indented",
];

#[derive(Clone)]
pub struct Sample {
    pub sections: Vec<String>,
    /// What follows each section.
    pub gaps: Vec<&'static str>,
    mark: &'static str,
    pub line_end: &'static str,
}

impl Sample {
    pub fn new(rng: &mut Rng) -> Self {
        let mut sections: Vec<_> = (0..rng.usize(1..7)).map(|_| section(rng)).collect();
        if rng.bool() {
            sections.insert(0, rng.choice(["Opening words.", "---\ntitle: Memory\n---"]).unwrap().into());
        }
        let mut gaps: Vec<_> =
            sections.iter().skip(1).map(|_| rng.choice(["\n\n", "\n\n\n", "\n \n"]).unwrap()).collect();
        gaps.push(rng.choice(["", "\n", "\n\n"]).unwrap());
        Self {
            sections,
            gaps,
            mark: rng.choice(["", "\u{feff}"]).unwrap(),
            line_end: rng.choice(["\n", "\r\n"]).unwrap(),
        }
    }

    pub fn raw(&self) -> String {
        let text: String = self.sections.iter().zip(&self.gaps).flat_map(|(section, gap)| [section, *gap]).collect();
        format!("{}{text}", self.mark).replace('\n', self.line_end)
    }

    pub fn heading(&self, place: usize) -> &str {
        self.sections[place].split("\n\n").next().unwrap()
    }
}

/// Never on one line, since a file of one line has no line end to keep.
fn section(rng: &mut Rng) -> String {
    let heading = rng.choice(HEADINGS).unwrap();
    (0..rng.usize(1..3)).fold(heading.into(), |text, _| format!("{text}\n\n{}", rng.choice(BLOCKS).unwrap()))
}
