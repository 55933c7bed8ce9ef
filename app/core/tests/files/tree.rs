use ganglion_core::files::{
    cursor::{Cursor, Way},
    tree::{Content, PAGE, Page, Row, Tree},
};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A page as the gateway gives it. A folder's name ends in a slash.
pub fn listing(names: &[impl AsRef<str>], number: usize) -> Value {
    let entry = |name: &str| match name.strip_suffix('/') {
        Some(name) => json!({ "name": name, "kind": "directory" }),
        None => json!({ "name": name, "kind": "file", "size": 1 }),
    };
    let entries: Vec<_> = names.iter().skip(number * PAGE).take(PAGE).map(|name| entry(name.as_ref())).collect();
    json!({ "entries": entries, "totalEntries": names.len() })
}

fn paths(rows: &[Row]) -> Vec<&str> {
    rows.iter().filter_map(Row::path).map(|path| &**path).collect()
}

fn small() -> Tree {
    let mut tree = Tree::default();
    tree.learn(&Page::first(""), &listing(&[".git/", "docs/", "node_modules/", "data.csv", "Notes.md"], 0));
    tree.learn(&Page::first("docs"), &listing(&["a.md", "b.md"], 0));
    tree
}

#[test]
fn pages_read_while_a_folder_changes_never_show_a_name_twice_and_end_up_right() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut tree, mut names) = (Tree::default(), Vec::new());
        for _ in 0..6 {
            let share = random.f32();
            names = (0..1600).filter(|_| random.f32() < share).map(|n| format!("{n:04}")).collect();
            let number = random.usize(..4);
            tree.learn(&Page { folder: "".into(), number }, &listing(&names, number));
            let rows = tree.rows();
            assert_eq!(paths(&rows).len(), BTreeSet::from_iter(paths(&rows)).len(), "seed {seed}");
        }
        let mut order = [0, 1, 2, 3];
        random.shuffle(&mut order);
        for number in order {
            tree.learn(&Page { folder: "".into(), number }, &listing(&names, number));
        }
        assert_eq!(paths(&tree.rows()), names, "seed {seed}");
    }
}

#[test]
fn the_copy_of_a_large_folder_is_bounded_and_keeps_its_length() {
    let names: Vec<_> = (0..8000).map(|n| format!("{n:04}")).collect();
    let mut tree = Tree::default();
    (0..16).for_each(|number| _ = tree.learn(&Page { folder: "".into(), number }, &listing(&names, number)));
    let rows = serde_json::from_value::<Tree>(json!(tree.copy())).unwrap().rows();
    assert_eq!(paths(&rows), names[..5000]);
    assert_eq!((rows.len(), &rows[7999].content, rows[7999].from.number), (8000, &Content::Unread, 15));
}

#[test]
fn the_cursor_walks_spells_and_stays_on_its_file() {
    let (mut tree, mut cursor) = (small(), Cursor::default());
    assert_eq!(paths(&tree.rows()), ["docs", "data.csv", "Notes.md"]);
    tree.toggle(&cursor.step(&tree.rows(), Way::In).unwrap());
    let rows = tree.rows();
    let walked = [Way::In, Way::By(1), Way::Out, Way::By(isize::MAX), Way::By(isize::MIN)].map(|way| {
        cursor.step(&rows, way);
        cursor.place
    });
    assert_eq!(walked, [1, 2, 0, 4, 0]);
    let spelled = [("d", 1000), ("o", 1100), ("n", 5000)].map(|(letter, now)| {
        cursor.spell(&rows, letter, now);
        cursor.place
    });
    assert_eq!(spelled, [3, 0, 4]);
    tree.collapse();
    cursor.seek("docs/b.md");
    assert_eq!((cursor.follow(&tree.rows()), cursor.place), (false, 2));
    tree.reveal("docs/b.md");
    assert!(cursor.follow(&tree.rows()));
    assert_eq!(paths(&tree.rows())[cursor.place], "docs/b.md");
}
