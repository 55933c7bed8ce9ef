//! The order of cards in a column.

use super::*;
use fastrand::Rng;

/// Makes moves from one place to another, checks the order against a plain list, and returns the entries written.
fn shuffle(cards: usize, moves: usize, mut places: impl FnMut() -> (usize, usize)) -> usize {
    let names: Vec<String> = (0..cards).map(|number| number.to_string()).collect();
    let mut expected: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut table = Table::with(&expected);
    for number in 1..=moves {
        let (from, to) = places();
        let card = expected.remove(from);
        let place = to.checked_sub(1).map_or(Place::Top, |above| Place::After(expected[above].into()));
        expected.insert(to, card);
        table.perform(Gesture::Move { task: card.into(), to: Status::Todo, place });
        if number % 20 == 0 {
            let lane = table.board.lanes(&Default::default()).swap_remove(1);
            assert_eq!(lane.cards.iter().map(|card| card.task.id.as_str()).collect::<Vec<_>>(), expected);
        }
    }
    table.log.len() - cards
}

#[test]
fn cards_stay_where_they_were_put() {
    let mut rng = Rng::with_seed(1);
    assert!(shuffle(12, 5000, || (rng.usize(..12), rng.usize(..12))) < 5500);
}

#[test]
fn crowding_one_spot_moves_few_other_cards() {
    let entries = shuffle(300, 2000, || (299, 1));
    assert!(entries < 2000 * 8, "{entries} entries");
}

#[test]
fn a_card_fits_between_two_that_were_added_at_once() {
    let mut table = Table::with(&["c"]);
    table.race(add("a", Status::Todo), add("b", Status::Todo));
    table.perform(Gesture::Move { task: "c".into(), to: Status::Todo, place: Place::After("a".into()) });
    let order = |id| table.task(id).fields.order;
    assert!(order("a") < order("c") && order("c") < order("b"));
}
