//! From a marker's JSON to a chart. It takes what models really write, and not only what they were told to.

use super::{Chart, Kind, Notation, Series, mend::mend};
use crate::{
    gateway::json::{self, Fields},
    text::Text,
};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub const MOST_BYTES: usize = 1_000_000;
/// Labels times series.
pub const MOST_VALUES: usize = 100_000;
pub const MOST_SERIES: usize = 24;
const LONGEST_TEXT: usize = 200;
const LONGEST_SYMBOL: usize = 64;

const LABEL_KEYS: [&str; 6] = ["label", "name", "x", "date", "time", "category"];
const PRICES: [(&str, &str, Text); 4] = [
    ("open", "o", Text::CandleOpen),
    ("high", "h", Text::CandleHigh),
    ("low", "l", Text::CandleLow),
    ("close", "c", Text::CandleClose),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Marker {
    Chart(Chart),
    /// TradingView's chart of a symbol.
    Ticker {
        symbol: String,
        title: Option<String>,
    },
}

/// Reads a whole marker, or says what is wrong with it.
pub fn read(marker: &str) -> Result<Marker, String> {
    within(marker.len(), MOST_BYTES, Text::ChartTooLarge)?;
    let body = marker.split_once(':').map_or(marker, |(_, body)| body);
    let body = body.strip_suffix(']').unwrap_or(body);
    let spec = json::parse(body).or_else(|| json::parse(&mend(body))).filter(Value::is_object);
    let spec = spec.ok_or(Text::MarkerNotJson.get())?;
    let title = words(spec.field("title"));
    let kind = match spec.text("type").unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "line" => Kind::Line,
        "area" => Kind::Area,
        "candle" | "candles" | "candlestick" | "ohlc" => Kind::Candle,
        "bar" | "column" => Kind::Bar,
        "pie" | "donut" | "doughnut" => Kind::Pie,
        "tv" => return Ok(Marker::Ticker { symbol: symbol(&spec).ok_or(Text::ChartBadSymbol.get())?, title }),
        _ => return Err(Text::ChartBadType.get().into()),
    };
    let data = spec.get("data").unwrap_or(&spec);
    let given = data.get("labels").unwrap_or(spec.field("labels")).as_array().map_or(&[][..], Vec::as_slice);
    let (labels, series) = if kind == Kind::Candle { candles(data, given)? } else { table(data, given)? };
    let chart = Chart { kind, title, labels, series, note: None };
    let fits_pie =
        matches!(&*chart.series, [only] if only.numbers().all(|n| n >= 0.0) && only.numbers().any(|n| n > 0.0));
    if kind == Kind::Pie && !fits_pie {
        return Ok(Marker::Chart(Chart { kind: Kind::Bar, note: Some(Text::ChartNotPie), ..chart }));
    }
    Ok(Marker::Chart(chart))
}

fn within(count: usize, limit: usize, refusal: Text) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(refusal.with(&[("limit", &Notation::Point.exact(limit as f64))])) }
}

fn symbol(spec: &Value) -> Option<String> {
    let symbol = spec.text("symbol").or(spec.field("data").text("symbol"))?.trim();
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b":._-!/^".contains(&byte);
    let sound = symbol.len() <= LONGEST_SYMBOL
        && symbol.bytes().all(is_allowed)
        && symbol.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '^');
    sound.then(|| symbol.to_ascii_uppercase())
}

/// The value itself if that is a list, or else the first of its `keys` that is a list of something.
fn list<'a>(value: &'a Value, keys: &[&str]) -> &'a [Value] {
    let named = || keys.iter().map(|key| value.list(key)).find(|list| !list.is_empty());
    value.as_array().map(Vec::as_slice).or_else(named).unwrap_or_default()
}

fn table(data: &Value, given: &[Value]) -> Result<(Vec<String>, Vec<Series>), String> {
    let points = |series| list(series, &["values", "data"]);
    let several = ["series", "datasets"].iter().map(|key| data.field(key)).find(|several| !several.is_null());
    let mut columns: Vec<(Option<String>, &[Value])> = match several {
        Some(Value::Array(all)) => all.iter().map(|series| (label(series), points(series))).collect(),
        Some(Value::Object(all)) => all.iter().map(|(name, series)| (tidy(name), points(series))).collect(),
        _ => Vec::new(),
    };
    if columns.iter().all(|(_, points)| points.is_empty()) {
        columns = vec![(None, list(data, &["values", "series"]))];
    }
    within(columns.len(), MOST_SERIES, Text::ChartTooManySeries)?;
    let longest = columns.iter().map(|(_, points)| *points).max_by_key(|points| points.len()).unwrap_or_default();
    let mut labels = labels(given, longest, columns.len())?;
    // Points that name their rows are joined by those names, since a series may skip some.
    let named: Option<Vec<_>> = columns.iter().map(|(_, points)| by_label(points)).collect();
    let known: BTreeSet<_> = labels.iter().cloned().collect();
    let named = named.filter(|named| named.iter().flat_map(BTreeMap::keys).any(|label| known.contains(label)));
    if named.is_some() {
        let mut known = known;
        let own = columns.iter().flat_map(|(_, points)| points.iter().filter_map(own_label));
        labels.extend(own.filter(|label| known.insert(label.clone())));
        within(labels.len() * columns.len(), MOST_VALUES, Text::ChartTooManyValues)?;
    }
    let value = |place: usize, points: &[Value], (row, label): (usize, &String)| match &named {
        Some(named) => *named.get(place)?.get(label)?,
        None => point(points.get(row)?),
    };
    let unnamed = |place: usize| match columns.len() {
        1 => Text::ChartValue.get().into(),
        _ => Text::ChartSeries.with(&[("number", &(place + 1).to_string())]),
    };
    let series = columns.iter().enumerate().map(|(place, (name, points))| Series {
        name: name.clone().unwrap_or_else(|| unnamed(place)),
        values: labels.iter().enumerate().map(|row| value(place, points, row)).collect(),
    });
    let series: Vec<_> = series.collect();
    series.iter().flat_map(Series::numbers).next().ok_or(Text::ChartNoValues.get())?;
    Ok((labels, series))
}

fn candles(data: &Value, given: &[Value]) -> Result<(Vec<String>, Vec<Series>), String> {
    let candles = list(data, &["candles", "values"]);
    let labels = labels(given, candles, PRICES.len())?;
    let rows: Vec<_> = (0..labels.len()).map(|row| candles.get(row).and_then(candle)).collect();
    rows.iter().flatten().next().ok_or(Text::ChartNoCandles.get())?;
    let series = PRICES.iter().enumerate().map(|(place, (.., name))| Series {
        name: name.get().into(),
        values: rows.iter().map(|prices| prices.as_ref()?.get(place).copied()).collect(),
    });
    Ok((labels, series.collect()))
}

/// One that lacks a price is missing as a whole.
fn candle(candle: &Value) -> Option<[f64; 4]> {
    let [open, high, low, close] = match candle.as_array().map(Vec::as_slice) {
        Some([open, high, low, close]) => [open, high, low, close].map(number),
        _ => PRICES.map(|(key, short, _)| number(candle.get(key).or(candle.get(short))?)),
    };
    Some([open?, high?, low?, close?])
}

/// As many as there are labels or points. A point may bring its own, and otherwise goes by its number.
fn labels(given: &[Value], points: &[Value], columns: usize) -> Result<Vec<String>, String> {
    let rows = given.len().max(points.len());
    within(rows * columns, MOST_VALUES, Text::ChartTooManyValues)?;
    let name = |row: usize| given.get(row).and_then(words).or_else(|| own_label(points.get(row)?));
    Ok((0..rows).map(|row| name(row).unwrap_or_else(|| (row + 1).to_string())).collect())
}

/// `None` unless each point has a label that no other has.
fn by_label(points: &[Value]) -> Option<BTreeMap<String, Option<f64>>> {
    let named: Option<BTreeMap<_, _>> = points.iter().map(|each| Some((own_label(each)?, point(each)))).collect();
    named.filter(|named| named.len() == points.len())
}

fn own_label(point: &Value) -> Option<String> {
    match point.as_array().map(Vec::as_slice) {
        Some([label, _]) => words(label),
        _ => label(point),
    }
}

fn label(object: &Value) -> Option<String> {
    LABEL_KEYS.iter().find_map(|key| words(object.field(key)))
}

fn words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => tidy(text),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// One line of bounded length, with nothing that XML forbids.
fn tidy(text: &str) -> Option<String> {
    let plain = |c: char| if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') { ' ' } else { c };
    let mut chars = text.trim().chars().map(plain);
    let mut line: String = chars.by_ref().take(LONGEST_TEXT).collect();
    line.extend(chars.next().map(|_| '…'));
    Some(line).filter(|line| !line.is_empty())
}

fn point(point: &Value) -> Option<f64> {
    match point {
        Value::Object(_) => number(point.get("value").or(point.get("y"))?),
        Value::Array(pair) if pair.len() == 2 => number(pair.last()?),
        _ => number(point),
    }
}

/// Also from text such as `-$1,200.50` or `45%`.
fn number(value: &Value) -> Option<f64> {
    let written = || {
        let is_ornament = |c: char| c.is_whitespace() || "$€£¥₹%".contains(c);
        let text = value.as_str()?.replace(is_ornament, "").replace('−', "-");
        let (whole, _) = text.split_once('.').unwrap_or((&text, ""));
        let groups_thousands = whole.contains(',')
            && !whole.trim_start_matches('-').starts_with('0')
            && whole.split(',').skip(1).all(|group| group.len() == 3);
        text.replace(',', if groups_thousands { "" } else { "." }).parse().ok()
    };
    value.as_f64().or_else(written).filter(|number: &f64| number.is_finite())
}
