use crate::{bracketed, folder, for_seeds, noise};
use ganglion_core::search::{Name, best_names, name_marks};

const LABELS: [&str; 6] = ["Reset", "Settings", "New session with Main", "Board settings", "Résumé", "Old presets"];

fn best(typed: &str) -> Vec<&'static str> {
    let name =
        |label| Name::new(label, if label == "Reset" { "This session" } else { "" }, label == "Old presets", &folder());
    best_names(&LABELS.map(name), typed, 3, &folder()).into_iter().map(|place| LABELS[place]).collect()
}

#[test]
fn the_closest_name_comes_first() {
    assert_eq!(best(""), LABELS[..3]);
    assert_eq!(best("sett"), ["Settings", "Board settings"]);
    assert_eq!(best("settings bo"), ["Board settings"]);
    assert_eq!(best("nsw"), ["New session with Main"]);
    assert_eq!(best("resum"), ["Résumé"]);
    assert_eq!(best("reset session"), ["Reset"]);
    assert_eq!(best("xyz"), [""; 0]);
}

#[test]
fn part_of_a_sessions_name_beats_an_action_unless_that_is_typed_whole() {
    assert_eq!(best("rese")[..2], ["Old presets", "Reset"]);
    assert_eq!(best("reset")[..2], ["Reset", "Old presets"]);
}

#[test]
fn marks_show_the_letters_that_matched_and_lose_none() {
    assert_eq!(bracketed(&name_marks("Résumé notes", "re nts", &folder())), "[Ré]sumé [n]o[t]e[s]");
    for_seeds(500, |rng| {
        let label = noise(rng, 20);
        assert_eq!(bracketed(&name_marks(&label, &noise(rng, 4), &folder())).replace(['[', ']'], ""), label);
    });
}
