use crate::tree::listing;
use ganglion_core::files::{
    mention::look_up,
    path,
    transfer::{INLINE_BYTES, PIECE_BYTES, batch},
    tree::{Page, Tree},
};

fn workspace() -> Tree {
    let mut tree = Tree::default();
    tree.root = Some("/home/ada/work".into());
    tree.learn(&Page::first(""), &listing(&["src/", "unread/", "a b.md", "100%25", "v1-2"], 0));
    tree.learn(&Page::first("src"), &listing(&["main.rs"], 0));
    tree
}

#[test]
fn a_file_is_found_however_an_agent_writes_it() {
    let tree = workspace();
    let file = |base, written| look_up(&tree, base, written).file;
    let ways = "src/main.rs ./src/main.rs src/main.rs:12 src/main.rs:12:3 src/main.rs:1-9 src/main.rs#L4 \
        /home/ada/work/src/main.rs file:///home/ada/work/src/main.rs ~/work/src/main.rs";
    for written in ways.split(' ') {
        assert_eq!(file("", written).as_deref(), Some("src/main.rs"), "{written}");
    }
    assert_eq!(file("src", "../a%20b.md").as_deref(), Some("a b.md"));
    assert_eq!(file("", "100%25").as_deref(), Some("100%25"));
    assert_eq!(file("", "v1-2:7").as_deref(), Some("v1-2"));
    for written in ["src", "src/lib.rs", "../work/v1-2", "/home/ada/work2/v1-2", "/v1-2", "v1-2/x", "", "#top"] {
        assert_eq!(file("", written), None, "{written}");
    }
}

#[test]
fn only_folders_that_exist_are_asked_for() {
    let asked = |written| look_up(&workspace(), "", written).pages;
    assert_eq!(asked("unread/deep/x.md"), [Page::first(""), Page::first("unread")]);
    assert_eq!(asked("and/or"), [Page::first("")]);
}

#[test]
fn no_accepted_path_climbs_or_starts_at_the_top() {
    let pieces = ["..", ".", "/", "/", "\\", "a", "src", "%2e", "%2f", "~", "\0", ":1", "#", "龙", "/home/ada/work"];
    let tree = workspace();
    for seed in 0..5000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let written: String = (0..random.usize(..7)).map(|_| random.choice(pieces).unwrap()).collect();
        let found = look_up(&tree, "src", &written).file;
        for accepted in found.iter().chain(path::objection(&written).is_none().then_some(&written)) {
            let mut parts = std::path::Path::new(accepted).components();
            let is_plain = parts.all(|part| matches!(part, std::path::Component::Normal(_)));
            assert!(is_plain && !accepted.contains(['\\', '\0']), "seed {seed}: {accepted:?}");
        }
    }
}

#[test]
fn a_move_takes_what_is_inside_and_not_what_is_named_alike() {
    assert_eq!(
        ["a", "a/b", "ab"].map(|it| path::moved(it, "a", "x/y")),
        [Some("x/y".into()), Some("x/y/b".into()), None]
    );
}

#[test]
fn a_batch_stays_within_the_gateways_limits() {
    assert_eq!(batch([0; 500].into_iter()), 200);
    assert_eq!(batch([INLINE_BYTES; 9].into_iter()), 4);
    assert_eq!(batch([PIECE_BYTES + 1; 40].into_iter()), 25);
}
