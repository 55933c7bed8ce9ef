use crate::sample::{SEEDS, Sample};
use fastrand::Rng;
use ganglion_core::{
    editor::form::{plain, restore},
    memory::{Anchor, Edit, Outline, remove},
};

fn anchor(raw: &str, place: usize) -> Anchor {
    Outline::of(&plain(raw)).anchor(place).unwrap()
}

fn apply(raw: &str, edit: &Edit) -> Option<String> {
    Some(restore(raw, &edit.apply(&plain(raw))?))
}

fn rewrite(raw: &str, place: usize, text: &str) -> Edit {
    Edit::Rewrite { anchor: anchor(raw, place), text: text.into() }
}

fn add(raw: &str, heading: &str, text: &str) -> String {
    let edit = Edit::Add { heading: heading.into(), text: text.into() };
    let once = apply(raw, &edit).unwrap();
    assert_eq!(edit.apply_again(&plain(&once)), Some(plain(&once)), "a second try adds nothing");
    assert_ne!(apply(&once, &edit).as_ref(), Some(&once), "the same memory can be added twice on purpose");
    once
}

/// Runs `check` on each seed's file and one of its sections.
fn each_sample(check: impl Fn(u64, &mut Rng, Sample, usize)) {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let sample = Sample::new(&mut rng);
        let place = rng.usize(..sample.sections.len());
        check(seed, &mut rng, sample, place);
    }
}

#[test]
fn only_true_headings_start_a_section() {
    each_sample(|seed, _, sample, _| {
        let text = plain(&sample.raw());
        let found: Vec<_> = Outline::of(&text).sections.iter().map(|section| section.text).collect();
        assert_eq!(found, sample.sections, "seed {seed}");
    });
}

#[test]
fn an_edit_changes_only_its_own_bytes_and_only_once() {
    each_sample(|seed, rng, mut sample, place| {
        let raw = sample.raw();
        assert_eq!(apply(&raw, &rewrite(&raw, place, &sample.sections[place])), Some(raw.clone()), "seed {seed}");
        let kept = if rng.bool() { sample.heading(place) } else { &sample.sections[place] };
        let typed = format!("{kept}\n\nTyped\nwords");
        let edit = rewrite(&raw, place, &format!("{typed}\n\n"));
        sample.sections[place] = typed;
        assert_eq!(apply(&raw, &edit), Some(sample.raw()), "seed {seed}");
        assert_eq!(apply(&sample.raw(), &edit), Some(sample.raw()), "seed {seed}, again");
    });
}

#[test]
fn an_edit_goes_on_top_of_what_the_agent_wrote_elsewhere() {
    each_sample(|seed, rng, mut sample, mut place| {
        let typed = format!("{}\n\nTyped", sample.heading(place));
        let edit = rewrite(&sample.raw(), place, &typed);
        let other = rng.usize(..sample.sections.len());
        sample.sections[other].push_str("\n\nThe agent's line");
        let grown = if other == place { "\n\nThe agent's line" } else { "" };
        if sample.sections.len() > 1 {
            let new = rng.usize(1..sample.sections.len());
            sample.sections.insert(new, "## The agent's section".into());
            sample.gaps.insert(new, "\n\n");
            place += usize::from(new <= place);
        }
        let raw = sample.raw();
        sample.sections[place] = typed + grown;
        assert_eq!(apply(&raw, &edit), Some(sample.raw()), "seed {seed}");
    });
}

#[test]
fn neither_an_edit_nor_a_deletion_overwrites_a_change_to_its_section() {
    each_sample(|seed, _, mut sample, place| {
        let raw = sample.raw();
        sample.sections[place] = format!("{}, said the agent", sample.sections[place].trim_end_matches('-'));
        assert_eq!(apply(&sample.raw(), &rewrite(&raw, place, "Typed")), None, "seed {seed}");
        assert_eq!(remove(&plain(&sample.raw()), &anchor(&raw, place)), None, "seed {seed}");
    });
}

#[test]
fn a_deletion_takes_one_section_and_can_be_undone_after_other_changes() {
    each_sample(|seed, _, sample, place| {
        let raw = sample.raw();
        let (rest, removed) = remove(&plain(&raw), &anchor(&raw, place)).unwrap();
        let mut without = sample.clone();
        without.sections.remove(place);
        without.gaps.remove(place.min(sample.gaps.len().saturating_sub(2)));
        assert_eq!(restore(&raw, &rest), without.raw(), "seed {seed}");

        let restored = removed.restore(&rest.replace("Plain", "Other"));
        let found: Vec<_> =
            Outline::of(&restored).sections.iter().map(|it| it.text.replace("Other", "Plain")).collect();
        assert_eq!(found, sample.sections, "seed {seed}");
    });
}

#[test]
fn keeping_both_loses_no_line_of_either() {
    let edit = rewrite("## A\n1\n2\n3\n", 0, "## A\n1\n2\nmine");
    for (theirs, both) in
        [("## A\ntheirs\n2\n3\n", "## A\ntheirs\n2\nmine\n"), ("## A\n1\n2\ntheirs\n", "## A\n1\n2\ntheirs\nmine\n")]
    {
        assert_eq!(apply(theirs, &edit.beside(&anchor(theirs, 0))).unwrap(), both);
    }
}

#[test]
fn mixed_line_ends_stay_where_they_are() {
    let raw = "## A\r\none\n\r\n## B\ntwo\r\n\n## C\r\nthree\n";
    assert_eq!(apply(raw, &rewrite(raw, 1, "## B\n2")).unwrap(), raw.replace("two", "2"));
}

#[test]
fn a_twin_is_not_taken_for_a_section_that_has_gone() {
    let raw = "## Ann\n### Likes\nTea\n## Bo\n### Likes\nTea\n";
    assert_eq!(apply("## Bo\n### Likes\nTea\n", &rewrite(raw, 1, "### Likes\nMilk")), None);
}

#[test]
fn an_addition_continues_a_list_or_starts_a_section() {
    let raw = "## Food\r\n* Tea\r\n\r\n## Work\r\nBusy.";
    assert_eq!(add(raw, "food", "Rice"), raw.replace("Tea", "Tea\r\n* Rice"));
    assert_eq!(add(raw, "", "Very.\n"), format!("{raw}\r\n\r\nVery."));
    assert_eq!(add(raw, "## Pets", "A cat"), format!("{raw}\r\n\r\n## Pets\r\n\r\nA cat"));
    assert_eq!(add("", "", "First"), "First\n");
    assert_eq!(add("Old\n", "", "## Pets\n\nA cat"), "Old\n\n## Pets\n\nA cat\n");
    assert_eq!(add("Old\n", "*C#* #", "Sharp"), "Old\n\n## *C#* #\n\nSharp\n");
}
