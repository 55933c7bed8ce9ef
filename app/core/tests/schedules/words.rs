use super::*;

#[test]
fn words_say_what_the_gateway_will_do() {
    for (expression, words) in [
        ("0 9 * * *", "Every day at 9:00"),
        ("30 8,17 * * MON-FRI", "Monday to Friday at 8:30, 17:30"),
        ("0 9 * * 0,3", "Every Wed, Sun at 9:00"),
        ("0 0 1-3,15 * *", "On day 1–3, 15 of every month at 0:00"),
        ("@hourly", "Every hour"),
        ("0 */2 * * *", "Every 2 hours"),
        ("*/20 * * * * *", "Every 20 seconds"),
        ("*/15 9-17 * * 1-5", "Every 15 minutes · From 9:00 to 17:45 · Only Monday to Friday"),
        ("*/25 * * * *", "At minute 0, 25, 50 of the hour"),
        ("0 9 15 * 1", "At 9:00 · On day 15 of the month, and also on every Mon"),
        ("0 9 15 * +1", "At 9:00 · On day 15 of the month · Only on Mon"),
        ("0 9 ? * MON", "Every day at 9:00"),
        ("0 9 L 2 *", "At 9:00 · On the last day of the month · Only in M2"),
        ("0 9 * * TUE#2", "At 9:00 · On the second Tue of the month"),
        ("0 9 * * 1#1,5L", "By the cron expression 0 9 * * 1#1,5L"),
    ] {
        let (timing, _) = typed(expression, "Europe/Berlin").preview(&clock(NOW)).unwrap();
        assert_eq!(timing.words(&clock(NOW), &WORDING), words);
    }
}

#[test]
fn a_refusal_names_the_part_that_is_wrong() {
    for (expression, zone, part) in [
        ("0 25 * * *", "UTC", "“25” does not fit the hours"),
        ("0 9 * * monday", "UTC", "“monday” does not fit the days of the week"),
        ("0 9 * *", "UTC", "five to seven parts"),
        ("0 9 30 2 *", "UTC", "No day to come"),
        ("0 9 * * *", "Mars/Olympus", "“Mars/Olympus” is not a time zone"),
    ] {
        assert!(typed(expression, zone).preview(&clock(NOW)).unwrap_err().contains(part), "{expression}");
    }
}
