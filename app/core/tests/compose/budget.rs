use ganglion_core::budget::{self, Budget, Limits, Tone};

#[test]
fn each_tone_starts_at_its_limit() {
    let tone = |draft| Budget { session: 500, draft, window: Some(1000), ..Budget::default() }.tone(Limits::default());
    assert_eq!([249, 250, 399, 400].map(tone), [Tone::Calm, Tone::Warning, Tone::Warning, Tone::Danger]);
    assert_eq!(Budget { session: 1 << 40, ..Budget::default() }.tone(Limits::default()), Tone::Calm);
}

#[test]
fn limits_read_as_typed_and_as_stored() {
    let limits = Limits::parse(" 60 %", "80%").unwrap();
    assert_eq!(limits.stored().as_deref(), Some("60 80"));
    assert_eq!(Limits::from_stored(Some("60 80")), Limits { soft: 60, hard: 80 });
    assert_eq!(Limits::from_stored(Some("junk")), Limits::default());
    for (soft, hard) in [("", "90"), ("0", "90"), ("75", "101"), ("91", "90"), ("7.5", "90")] {
        assert!(Limits::parse(soft, hard).is_err());
    }
}

#[test]
fn only_what_the_model_sees_of_a_file_is_counted() {
    assert_eq!(budget::of_picture(6000, 4000), budget::of_picture(1200, 800));
    assert!(budget::of_file(b"PK\x03\x04\0\0 and much more") < budget::of_file("word ".repeat(20).as_bytes()));
    assert_eq!(budget::of_file("word ".repeat(12_000).as_bytes()), budget::of_file("word ".repeat(40_000).as_bytes()));
}
