//! Addresses of TradingView's chart. Only the symbol, the theme and the language go there.

use crate::text::Text;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

const LONGEST_SYMBOL: usize = 80;

/// Such as `NASDAQ:AAPL`, `CME_MINI:ES1!` or `TVC:GOLD/TVC:SILVER`.
pub fn is_symbol(symbol: &str) -> bool {
    let fits = |byte: u8| byte.is_ascii_alphanumeric() || b":._-!/*+&^=()".contains(&byte);
    (1..=LONGEST_SYMBOL).contains(&symbol.len()) && symbol.bytes().all(fits)
}

/// The frame that TradingView's embed script would make.
pub fn widget(symbol: &str, dark: bool) -> String {
    let settings = json!({
        "symbol": symbol,
        "theme": if dark { "dark" } else { "light" },
        "autosize": true,
        "interval": "D",
        "style": "1",
        "timezone": "exchange",
        "allow_symbol_change": true,
        "save_image": false,
    });
    let settings = settings.to_string();
    let settings = utf8_percent_encode(&settings, NON_ALPHANUMERIC);
    let locale = Text::TickerLocale.get();
    format!("https://www.tradingview-widget.com/embed-widget/advanced-chart/?locale={locale}#{settings}")
}

pub fn page(symbol: &str) -> String {
    format!("https://www.tradingview.com/chart/?symbol={}", utf8_percent_encode(symbol, NON_ALPHANUMERIC))
}
