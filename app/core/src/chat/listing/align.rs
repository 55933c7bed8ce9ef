//! Finds what two sequences have in common, in bounded time.

/// For each item of `old` and of `new`, whether it is in their longest common subsequence. If what lies between their
/// common ends needs a table of more than `budget` cells, all of that counts as changed.
pub fn common(old: &[&str], new: &[&str], budget: usize) -> [Vec<bool>; 2] {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old_rest, new_rest) = (old.get(head..).unwrap_or_default(), new.get(head..).unwrap_or_default());
    let tail = old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|(a, b)| a == b).count();
    let [old, new] = [old_rest, new_rest].map(|rest| rest.get(..rest.len() - tail).unwrap_or_default());
    let middles = match old.len().saturating_mul(new.len()) {
        cells if cells <= budget => by_table(old, new),
        _ => [vec![false; old.len()], vec![false; new.len()]],
    };
    middles.map(|middle| [vec![true; head], middle, vec![true; tail]].concat())
}

fn by_table(old: &[&str], new: &[&str]) -> [Vec<bool>; 2] {
    // The cell (i, j) has the length of the longest subsequence common to `old[i..]` and `new[j..]`.
    let width = new.len() + 1;
    let mut table = vec![0_u32; (old.len() + 1) * width];
    let at = |table: &[u32], i: usize, j: usize| table.get(i * width + j).copied().unwrap_or(0);
    for (i, a) in old.iter().enumerate().rev() {
        for (j, b) in new.iter().enumerate().rev() {
            let length =
                if a == b { at(&table, i + 1, j + 1) + 1 } else { at(&table, i + 1, j).max(at(&table, i, j + 1)) };
            if let Some(cell) = table.get_mut(i * width + j) {
                *cell = length;
            }
        }
    }
    let (mut in_old, mut in_new) = (Vec::new(), Vec::new());
    while let (Some(a), Some(b)) = (old.get(in_old.len()), new.get(in_new.len())) {
        let (i, j) = (in_old.len(), in_new.len());
        if a == b {
            in_old.push(true);
            in_new.push(true);
        } else if at(&table, i + 1, j) >= at(&table, i, j + 1) {
            in_old.push(false);
        } else {
            in_new.push(false);
        }
    }
    in_old.resize(old.len(), false);
    in_new.resize(new.len(), false);
    [in_old, in_new]
}
