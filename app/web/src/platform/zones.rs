//! Time zones and the names of days and months, from the browser's `Intl`.

use super::intl;
use ganglion_core::{
    Millis,
    schedules::{Clock, Wording},
};
use js_sys::{Array, Date, Function, Intl, JSON, Object, Reflect};
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};

const DAY: i64 = 86_400_000;
const KEPT_FORMATS: usize = 40;

const OFFSET: &str = r#"{"timeZoneName":"longOffset"}"#;
const MOMENT: &str =
    r#"{"weekday":"short","year":"numeric","month":"short","day":"numeric","hour":"numeric","minute":"2-digit"}"#;
const EXACT_MOMENT: &str = r#"{"weekday":"short","year":"numeric","month":"short","day":"numeric","hour":"numeric","minute":"2-digit","second":"2-digit"}"#;

pub const WORDING: Wording = Wording { time, weekday, month, moment: |at| moment(at, &own()), list };

// js-sys lets an unknown zone throw, and lacks the other two.
#[wasm_bindgen(js_namespace = Intl)]
extern "C" {
    #[wasm_bindgen(catch, js_name = DateTimeFormat)]
    fn date_time_format(locales: &Array, options: &JsValue) -> Result<Intl::DateTimeFormat, JsValue>;

    #[wasm_bindgen(catch, js_name = supportedValuesOf)]
    fn supported_values(key: &str) -> Result<Array, JsValue>;

    type ListFormat;

    #[wasm_bindgen(constructor)]
    fn new(locales: &Array) -> ListFormat;

    #[wasm_bindgen(method)]
    fn format(this: &ListFormat, items: &Array) -> String;
}

pub fn clock() -> Clock {
    Clock { now: super::now(), zone: own(), offset }
}

/// This device's.
pub fn own() -> String {
    thread_local!(static OWN: Option<String> = {
        let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
        Reflect::get(&options, &"timeZone".into()).ok().and_then(|zone| zone.as_string())
    });
    OWN.with(Clone::clone).filter(|zone| offset(zone, 0).is_some()).unwrap_or_else(|| "UTC".into())
}

pub fn all() -> Vec<String> {
    let listed = supported_values("timeZone").unwrap_or_default();
    std::iter::once("UTC".into())
        .chain(listed.iter().filter_map(|zone| zone.as_string()).filter(|zone| zone != "UTC"))
        .collect()
}

/// With its weekday, and its seconds if it has any.
pub fn moment(at: Millis, zone: &str) -> String {
    write(if at % 60_000 < 1000 { MOMENT } else { EXACT_MOMENT }, zone, at as i64).unwrap_or_default()
}

/// For the `datetime` of a `<time>`. A script's date holds no later one than this.
pub fn iso(at: Millis) -> String {
    Date::new(&(at as f64).min(8.64e15).into()).to_iso_string().into()
}

pub fn short_weekday(day: i64) -> String {
    of_weekday(r#"{"weekday":"short"}"#, day)
}

fn weekday(day: i64) -> String {
    of_weekday(r#"{"weekday":"long"}"#, day)
}

/// The fourth day of 1970 was a Sunday.
fn of_weekday(style: &'static str, day: i64) -> String {
    write(style, "UTC", (3 + day) * DAY).unwrap_or_default()
}

fn month(number: i64) -> String {
    write(r#"{"month":"long"}"#, "UTC", (number * 30 - 15) * DAY).unwrap_or_default()
}

fn time(seconds: i64) -> String {
    let style = if seconds % 60 == 0 { r#"{"timeStyle":"short"}"# } else { r#"{"timeStyle":"medium"}"# };
    write(style, "UTC", seconds * 1000).unwrap_or_default()
}

fn list(items: &[String]) -> String {
    ListFormat::new(&intl::locales()).format(&items.iter().map(JsValue::from).collect())
}

/// Reads the end of "1/1/1970, GMT+05:30".
fn offset(zone: &str, at: i64) -> Option<i64> {
    let written = write(OFFSET, zone, at)?;
    let (_, offset) = written.split_once("GMT")?;
    let parts = offset.trim_start_matches(['+', '-', '−']).split(':').map(|part| part.parse::<i64>().unwrap_or(0));
    let size: i64 = parts.zip([3_600_000, 60_000, 1000]).map(|(count, unit)| count * unit).sum();
    Some(if offset.starts_with('+') { size } else { -size })
}

fn write(style: &'static str, zone: &str, at: i64) -> Option<String> {
    // A formatter is slow to make and quick to use.
    thread_local!(static MADE: RefCell<Vec<(&'static str, String, Function)>> = RefCell::default());
    let format = MADE.with_borrow_mut(|made| {
        if let Some((.., format)) = made.iter().find(|made| made.0 == style && made.1 == zone) {
            return Some(format.clone());
        }
        let options: Object = JSON::parse(style).ok()?.unchecked_into();
        Reflect::set(&options, &"timeZone".into(), &zone.into()).ok()?;
        let locales = if style == OFFSET { Array::of1(&"en-US".into()) } else { intl::locales() };
        let format = date_time_format(&locales, &options).ok()?.format();
        made.truncate(KEPT_FORMATS);
        made.insert(0, (style, zone.into(), format.clone()));
        Some(format)
    })?;
    format.call1(&JsValue::NULL, &(at as f64).into()).ok()?.as_string()
}
