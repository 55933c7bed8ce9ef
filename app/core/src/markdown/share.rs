//! Gives freshly parsed nodes the `Rc` of their unchanged predecessors, so that a view can skip them.

use std::rc::Rc;

use super::{Block, Item, Row};

/// How far from its expected place a node is looked for. The limit keeps a replacement linear.
const REACH: usize = 32;

pub(super) trait Node: Eq {
    /// Shares what is unchanged inside a node that did change.
    fn share_parts(&mut self, _old: &Self) {}
}

impl Node for Block {
    fn share_parts(&mut self, old: &Self) {
        match (self, old) {
            (Self::Quote(new), Self::Quote(old)) => share(new, old),
            (Self::List(new), Self::List(old)) => share(&mut new.items, &old.items),
            (Self::Table(new), Self::Table(old)) => share(&mut new.rows, &old.rows),
            _ => {}
        }
    }
}

impl Node for Item {
    fn share_parts(&mut self, old: &Self) {
        share(&mut self.blocks, &old.blocks);
    }
}

impl Node for Row {}

pub(super) fn share<T: Node>(new: &mut [Rc<T>], old: &[Rc<T>]) {
    let mut expected = 0_usize;
    for (to_end, node) in new.iter_mut().rev().enumerate().rev() {
        let nearby = (1..=REACH).flat_map(|distance| [Some(expected + distance), expected.checked_sub(distance)]);
        let mut places = [Some(expected), old.len().checked_sub(to_end + 1)].into_iter().chain(nearby).flatten();
        if let Some((place, same)) = places.find_map(|place| Some(place).zip(old.get(place).filter(|old| *old == node)))
        {
            *node = Rc::clone(same);
            expected = place;
        } else if let Some((node, old)) = Rc::get_mut(node).zip(old.get(expected)) {
            node.share_parts(old);
        }
        expected += 1;
    }
}
