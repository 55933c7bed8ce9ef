//! What a marker's JSON may look like.

use crate::{chart, from_json};
use ganglion_core::charts::{Chart, Kind, MOST_BYTES, MOST_SERIES, MOST_VALUES, Marker, Notation, read};
use serde_json::{Value, json};

fn table(chart: &Chart) -> Value {
    json!([chart.labels, chart.series.iter().map(|series| json!([series.name, series.values])).collect::<Vec<_>>()])
}

fn refusal(spec: Value) -> String {
    read(&format!("[chart:{spec}]")).unwrap_err()
}

#[test]
fn numbers_may_be_written_as_text_and_anything_else_is_missing() {
    let values = json!(["1.5", "-$1,200.50", "45 %", "−3", "2,5", "0,125", null, "n/a", "NaN", "1e999", true, {}]);
    let mut expected = [1.5, -1200.5, 45.0, -3.0, 2.5, 0.125].map(Some).to_vec();
    expected.resize(12, None);
    assert_eq!(chart("line", json!({ "values": values })).series[0].values, expected);
}

#[test]
fn uneven_lengths_are_filled_and_nothing_is_dropped() {
    let data = json!({ "labels": ["a", 2024], "series": [{ "name": "A", "values": [1] }, { "values": [1, 2, 3] }] });
    let expected = json!([["a", "2024", "3"], [["A", [1.0, null, null]], ["Series 2", [1.0, 2.0, 3.0]]]]);
    assert_eq!(table(&chart("bar", data)), expected);
}

#[test]
fn other_libraries_shapes_and_slips_in_the_json_are_understood() {
    for json in [
        r#"{"type":"bar","labels":["a","b"],"data":[1,2]}"#,
        r#"{"type":"Bar","labels":["a","b"],"values":[1,2]}"#,
        r#"{"type":"bar","data":{"labels":["a","b"],"datasets":[{"label":"Value","data":[1,2]}]}}"#,
        r#"{"type":"bar","data":{"labels":["a","b"],"series":{"Value":[1,2]}}}"#,
        r#"{"type":"bar","data":{"labels":["a","b"],"series":[],"values":[1,2]}}"#,
        r#"{"type":"bar","data":[{"name":"a","value":1},{"x":"b","y":2}]}"#,
        r#"{"type":"bar","data":{"values":[["a",1],["b",2]]}}"#,
        r#"{type: 'bar', data: {labels: ['a', "b",], values: [+1, 2.,],},}"#,
    ] {
        assert_eq!(table(&from_json(json)), json!([["a", "b"], [["Value", [1.0, 2.0]]]]), "{json}");
    }
    assert_eq!(from_json(r#"{"type":"line","values":[NaN,.5,None]}"#).series[0].values, [None, Some(0.5), None]);
}

#[test]
fn points_that_name_their_rows_are_joined_by_name() {
    let series = json!({ "A": [["Jan", 1], ["Feb", 2], ["Mar", 3]], "B": [["Feb", 5], ["Apr", 6]] });
    let expected = json!([["Jan", "Feb", "Mar", "Apr"], [["A", [1.0, 2.0, 3.0, null]], ["B", [null, 5.0, null, 6.0]]]]);
    assert_eq!(table(&chart("line", json!({ "series": series }))), expected);
}

#[test]
fn a_candle_needs_all_four_prices() {
    let candles = json!([{ "open": 1, "high": "4", "low": 0, "close": 2, "date": "Mon" }, { "open": 1 }, [2, 5, 1, 3]]);
    let chart = chart("candle", json!({ "candles": candles }));
    assert_eq!(chart.labels, ["Mon", "2", "3"]);
    assert_eq!(chart.series[1].values, [Some(4.0), None, Some(5.0)]);
    assert_eq!(chart.change(0, Notation::Point).unwrap(), "+200%");
}

#[test]
fn what_a_pie_cannot_show_is_drawn_as_bars() {
    for data in [json!({ "values": [3, -1] }), json!({ "values": [0, 0] }), json!({ "series": [[1], [2]] })] {
        let chart = chart("pie", data);
        assert!(chart.kind == Kind::Bar && chart.note.is_some());
    }
}

#[test]
fn a_symbol_is_only_ever_a_symbol() {
    for symbol in ["TVC:GOLD", "CME_MINI:ES1!", "NYSE:BRK.B"] {
        let marker = format!("[chart:{}]", json!({ "type": "tv", "symbol": symbol.to_lowercase() }));
        assert_eq!(read(&marker), Ok(Marker::Ticker { symbol: symbol.into(), title: None }));
    }
    for symbol in ["", "a b", "A\"><b", "A&b=c", "//a.test", "A#", &"A".repeat(65)] {
        assert!(refusal(json!({ "type": "tv", "symbol": symbol })).contains("“symbol”"), "{symbol}");
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    assert!(read("[chart:{oops}]").unwrap_err().contains("JSON"));
    for (spec, reason) in [
        (json!({ "type": "radar", "values": [1] }), "“type”"),
        (json!({ "type": "bar", "data": { "labels": ["a"], "values": [null] } }), "“data.values”"),
        (json!({ "type": "candle", "values": [1] }), "“data.candles”"),
        (json!({ "type": "bar", "series": vec![[1]; MOST_SERIES + 1] }), "24 series"),
        (json!({ "type": "bar", "series": [vec![1; MOST_VALUES / 2 + 1], [1]] }), "100,000 values"),
        (json!({ "title": "x".repeat(MOST_BYTES) }), "1,000,000 bytes"),
    ] {
        assert!(refusal(spec).contains(reason), "{reason}");
    }
}

#[test]
fn ten_thousand_dated_candles_are_within_the_limits() {
    let candle = json!({ "open": 12345.67, "high": 12345.67, "low": 12345.67, "close": 12345.67 });
    let data = json!({ "labels": vec!["2026-01-01T00:00:00Z"; 10_000], "candles": vec![candle; 10_000] });
    assert_eq!(chart("candle", data).labels.len(), 10_000);
}

#[test]
fn change_runs_from_the_first_value_to_the_last() {
    let change = |values: Value| chart("line", json!({ "values": values })).change(0, Notation::Point);
    assert_eq!(change(json!([null, 80, 500, 90, null])).unwrap(), "+12.5%");
    assert_eq!(change(json!([-10, -5])).unwrap(), "+50%");
    assert_eq!(change(json!([10, -5])).unwrap(), "−150%");
    assert_eq!(change(json!([3, 3])).unwrap(), "0%");
    assert_eq!([change(json!([0, 5])), change(json!([5])), change(json!([1e-300, 1e300]))], [None, None, None]);
}

#[test]
fn numbers_are_written_without_rounding_errors() {
    let written = [0.1 + 0.2, -1234567.5, 0.0, 1e21, 2.5e-9].map(|value| Notation::Point.exact(value));
    assert_eq!(written, ["0.3", "−1,234,567.5", "0", "1e21", "2.5e-9"]);
    assert_eq!(Notation::Comma.exact(1234.5), "1.234,5");
}
