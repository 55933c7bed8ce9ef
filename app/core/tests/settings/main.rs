//! What the user can choose for a browser.

mod gateways;
mod sounds;

use ganglion_core::settings::{Piece, Switches, look::Aspect, sounds::Sound};

#[test]
fn stored_switches_are_read_and_those_of_a_later_release_are_kept() {
    let hidden = Switches::from_stored(Some("board teams git".into()));
    assert!(hidden.has(Piece::Board) && hidden.has(Piece::Git) && !hidden.has(Piece::Search));
    assert_eq!(hidden.with(Piece::Board, false).with(Piece::Git, true).stored(), Some("teams git"));
    assert_eq!(Switches::default().with(Sound::Failed, true).stored(), Some("failed"));
    assert_eq!(Switches::default().with(Sound::Failed, true).with(Sound::Failed, false).stored(), None);
}

#[test]
fn light_and_dark_are_still_themes_and_an_unknown_one_is_the_default() {
    for (stored, chosen) in [("light", Some("light")), ("dark", Some("dark")), ("plaid", None)] {
        assert_eq!(Aspect::Theme.chosen(Some(stored)), chosen);
    }
}

#[test]
fn every_choice_has_styles() {
    let styles =
        [include_str!("../../../../static/styles/theme.css"), include_str!("../../../../static/styles/palettes.css")]
            .concat();
    for aspect in Aspect::ALL {
        for id in aspect.choices().iter().filter_map(|(id, _)| *id) {
            assert!(styles.contains(&format!("[data-{}=\"{id}\"]", aspect.id())), "{id}");
        }
    }
}
