use crate::sample::{SEEDS, Sample};
use fastrand::Rng;
use ganglion_core::{
    editor::form::plain,
    persona::tools::{notes, with_notes},
};

#[test]
fn the_notes_read_back_as_typed_and_the_rest_of_the_file_stays() {
    let pieces = ["\n", "\n\n", "Words", "\n### Cameras\n", "\n```\n## Fenced\n```\n", " "];
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let before = plain(&Sample::new(&mut rng).raw()) + "\n\n## Tools";
        let after = rng.choice(["", "## Next\nKept\n", "<!-- ganglion:board -->\n## Board\n"]).unwrap();
        let old = rng.choice(["\n", "\n\n", "\nOld\n", "\n\nOld\n\n### Under\n\n"]).unwrap();
        let file = format!("{before}{old}{after}");
        assert_eq!(with_notes(&file, notes(&file).unwrap()).as_ref(), Some(&file), "seed {seed}");

        let typed: String = (0..rng.usize(..5)).map(|_| rng.choice(pieces).unwrap()).collect();
        let saved = with_notes(&file, &typed).unwrap();
        assert_eq!(notes(&saved), Some(typed.as_str()), "seed {seed}");
        assert!(saved.starts_with(&before) && saved.ends_with(after), "seed {seed}");
    }
}

#[test]
fn a_missing_section_is_made_at_the_end() {
    assert_eq!(notes("```\n## Tools\n```\n### Tools\n"), None);
    assert_eq!(with_notes("# Rules\n", "Camera\n").unwrap(), "# Rules\n\n## Tools\n\nCamera\n");
}

#[test]
fn text_that_would_leave_the_section_is_refused() {
    for typed in ["One\n## Two", "```\nopen"] {
        assert_eq!(with_notes("## Tools\nOld\n## Next\n", typed), None, "{typed}");
    }
}
