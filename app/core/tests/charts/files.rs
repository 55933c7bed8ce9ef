//! The files that a chart is saved as.

use crate::{at_width, chart, from_json};
use ganglion_core::charts::Notation;
use serde_json::json;

#[test]
fn a_sheet_has_every_value_and_no_formula() {
    let labels = ["=1+1", " @a", "-5", "a;=b \"c\"", "2026-01-01\n=2"];
    let chart = chart("line", json!({ "labels": labels, "series": [{ "name": "+A", "values": [-1.5, null, 1e300] }] }));
    let rows = ["\u{feff}Label,'+A", "'=1+1,-1.5", "'@a,", "-5,1e300", "\"a;=b \"\"c\"\"\",", "2026-01-01 =2,", ""];
    assert_eq!(chart.to_csv(Notation::Point), rows.join("\r\n"));
    assert!(chart.to_csv(Notation::Comma).contains("'=1+1;-1,5\r\n"));
}

#[test]
fn a_picture_has_its_own_colours_and_keeps_text_as_text() {
    let chart =
        from_json(r#"{"type":"bar","title":"../<b>Q&A\u0000","labels":["</text>"],"series":{"\"A\"":[1],"B":[2]}}"#);
    let svg = chart.to_svg(&at_width(720.0), &|paint| paint.variable().replace("--", "colour-of-"));
    for part in [
        ">../&lt;b&gt;Q&amp;A <",
        ">&lt;/text&gt;<",
        ">&quot;A&quot;<",
        "\"colour-of-series-2\"",
        "\"colour-of-surface\"",
    ] {
        assert!(svg.contains(part), "{part} in {svg}");
    }
    assert_eq!(chart.file_stem(), "b-q-a");
}
