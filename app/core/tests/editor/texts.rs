use fastrand::Rng;
use ganglion_core::{
    chat::listing::Row,
    editor::{
        form::{plain, restore},
        merge::{diff, merge, undoes},
    },
};

const ENDS: [&str; 3] = ["\n", "\r\n", "\r"];

fn noise(rng: &mut Rng, pieces: &[&str]) -> String {
    (0..rng.usize(..30)).map(|_| *rng.choice(pieces).unwrap()).collect()
}

fn any_file(rng: &mut Rng) -> String {
    noise(rng, &["a", "b", "龙", "\u{feff}", "\u{2028}", "\n", "\n", "\r\n", "\r"])
}

fn any_text(rng: &mut Rng) -> String {
    noise(rng, &["a", "b", "c", "🦞", "\n", "\n", "\n"])
}

#[test]
fn a_file_that_is_not_edited_comes_back_byte_for_byte() {
    for seed in 0..3000 {
        let exact = any_file(&mut Rng::with_seed(seed));
        assert_eq!(restore(&exact, &plain(&exact)), exact, "seed {seed}");
    }
}

#[test]
fn what_is_saved_reads_as_what_was_typed() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (exact, typed) = (any_file(rng), any_text(rng));
        let saved = restore(&exact, &typed);
        assert_eq!(plain(&saved), typed, "seed {seed}");
        assert_eq!(saved.starts_with('\u{feff}'), exact.starts_with('\u{feff}'), "seed {seed}");
    }
}

#[test]
fn each_line_keeps_its_own_end_however_far_apart_the_edits() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (mut exact, mut edited) = (String::new(), String::new());
        for number in 0..if seed == 0 { 9000 } else { 60 } {
            let end = ENDS[rng.usize(..3)];
            let line = if number % 3 == 1 { "}".into() } else { format!("line {number}") };
            exact += &format!("{line}{end}");
            match (number % 6, rng.u8(..3)) {
                (0, 0) => {}
                (0, 1) => edited += &format!("changed {number}{end}"),
                _ => edited += &format!("{line}{end}"),
            }
        }
        assert!(restore(&exact, &plain(&edited)) == edited, "seed {seed}");
    }
}

#[test]
fn a_new_line_has_the_commonest_end_and_the_last_has_only_what_was_typed() {
    assert_eq!(restore("\u{feff}a\r\nb", "a\nb\nc"), "\u{feff}a\r\nb\r\nc");
    assert_eq!(restore("a\rb\r", "new\na\nb\n"), "new\ra\rb\r");
    assert_eq!(restore("a\r\nb\nc\r\n", "a\nb\nnew\nc"), "a\r\nb\nnew\r\nc");
    assert_eq!(restore("", "a\n"), "a\n");
}

#[test]
fn a_merge_with_one_side_unchanged_is_the_other_side() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let (base, changed) = (any_text(rng), any_text(rng));
        for merged in [merge(&base, &changed, &base), merge(&base, &base, &changed), merge(&base, &changed, &changed)] {
            assert_eq!((&merged.text, merged.clashes), (&changed, 0), "seed {seed}");
        }
    }
}

#[test]
fn a_merge_has_once_each_line_that_either_side_wrote_or_both_kept() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let base: Vec<String> = (0..rng.usize(1..12)).map(|number| format!("base {number}")).collect();
        let [mine, theirs] = ["mine", "theirs"].map(|side| {
            let mut lines = base.clone();
            for number in 0..rng.usize(..4) {
                let at = rng.usize(..=lines.len());
                let written = (lines.len() < 3 || rng.bool()).then(|| format!("{side} {number}"));
                lines.splice(at..(at + rng.usize(..3)).min(lines.len()), written);
            }
            lines
        });
        let merged = merge(&base.join("\n"), &mine.join("\n"), &theirs.join("\n"));
        for line in mine.iter().chain(&theirs) {
            let is_due = !base.contains(line) || (mine.contains(line) && theirs.contains(line));
            let count = merged.text.lines().filter(|own| own == line).count();
            assert!(if is_due { count == 1 } else { count == 0 || merged.clashes > 0 }, "seed {seed}: {line}");
        }
    }
}

#[test]
fn only_changes_to_the_same_lines_clash() {
    assert_eq!(merge("a\nb\n", "A\nb\n", "a\nB\n").text, "A\nB\n");
    let clash = "a\n<<<<<<< In the editor\nmine\n=======\ntheirs\n>>>>>>> On the gateway\n";
    assert_eq!(merge("a\nb\n", "a\nmine\n", "a\ntheirs\n").text, clash);
}

#[test]
fn a_save_is_undone_only_by_a_change_to_what_it_changed() {
    assert!(undoes("a\nb", "a\nmine\nb", "a\nb\ntheirs"));
    assert!(undoes("a\ngone\nb", "a\nb", "a\ngone\nb\ntheirs"));
    assert!(!undoes("a\nb", "a\nmine\nb", "A\nmine\ntheirs\nb"));
}

#[test]
fn a_diff_leaves_out_what_is_far_from_a_change() {
    let old: String = (1..=100).map(|number| format!("{number}\n")).collect();
    let shown = diff("a.txt", &old, &old.replace("\n20\n", "\n").replace("\n80\n", "\neighty\n"));
    assert_eq!((shown.counts(), shown.rows.len()), ((1, 2), 15));
    assert!(matches!(shown.rows.last(), Some(Row::Same(Some(83), line)) if line.number == Some(82)));
}
