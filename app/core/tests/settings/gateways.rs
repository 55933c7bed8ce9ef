use ganglion_core::settings::gateways::{Gateway, Gateways, LONGEST_NAME};
use std::collections::BTreeSet;

fn saved() -> Gateways {
    Gateways::from_stored(Some(include_str!("stored/gateways-1.json")))
}

#[test]
fn the_first_stored_form_opens() {
    assert_eq!(saved().all().iter().map(Gateway::title).collect::<Vec<_>>(), ["127.0.0.1:18789", "Work"]);
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let long = "龙".repeat(LONGEST_NAME + 1);
    for (name, address, cause) in [
        ("Lab", "my box", "not a gateway address"),
        ("Lab", "HTTPS://Box.example/claw/", "already listed, as Work"),
        (" work ", "lab:1", "Another gateway is called work"),
        (&long, "lab:1", "at most 40 characters"),
    ] {
        let mut gateways = saved();
        assert!(gateways.add(name, address).unwrap_err().contains(cause), "{cause}");
        assert_eq!(gateways, saved());
    }
}

#[test]
fn any_edits_leave_addresses_and_names_distinct_and_survive_storing() {
    let (names, addresses) = (["", "Home", "home ", "\"龙\"\n虾"], ["ws://a:1", "ws://b:1", "ws://c:1"]);
    for seed in 0..200 {
        let (mut rng, mut gateways) = (fastrand::Rng::with_seed(seed), Gateways::default());
        for _ in 0..20 {
            let (name, address) = (rng.choice(names).unwrap(), rng.choice(addresses).unwrap());
            match rng.u8(..4) {
                0 => _ = gateways.add(name, address),
                1 => _ = gateways.rename(address, name),
                2 => gateways.include(address),
                _ => gateways.remove(address),
            }
            let distinct = |key: fn(&Gateway) -> String| gateways.all().iter().map(key).collect::<BTreeSet<_>>().len();
            let counts = [distinct(|it| it.address.clone()), distinct(|it| it.title().to_lowercase())];
            assert_eq!(counts, [gateways.all().len(); 2], "seed {seed}");
            assert_eq!(Gateways::from_stored(gateways.stored().as_deref()), gateways, "seed {seed}");
        }
    }
}
