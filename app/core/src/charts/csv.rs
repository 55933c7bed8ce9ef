//! A chart's data as a spreadsheet.

use super::{Chart, Notation};
use crate::text::Text;

impl Chart {
    /// Where the comma marks a fraction, spreadsheets expect semicolons between cells.
    pub fn to_csv(&self, notation: Notation) -> String {
        let (separator, point) = if notation == Notation::Comma { (";", ",") } else { (",", ".") };
        let names = [Text::ChartLabel.get()].into_iter().chain(self.series.iter().map(|series| series.name.as_str()));
        // Without the mark, Excel reads UTF-8 as the system's legacy encoding.
        let mut file = format!("\u{FEFF}{}\r\n", names.map(text_cell).collect::<Vec<_>>().join(separator));
        for (row, label) in self.labels.iter().enumerate() {
            file += &text_cell(label);
            for series in &self.series {
                file += separator;
                file.extend(series.at(row).map(|value| number_cell(value).replace('.', point)));
            }
            file += "\r\n";
        }
        file
    }
}

fn number_cell(value: f64) -> String {
    if value == 0.0 || (1e-6..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// An apostrophe keeps a spreadsheet from running a formula. Dates and numbers are left for it to read as such.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !text.parse().is_ok_and(f64::is_finite);
    let text = [if is_formula { "'" } else { "" }, text].concat();
    // Either separator, since a spreadsheet that splits at the other must not find a formula after it.
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
