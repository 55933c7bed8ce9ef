//! TradingView's chart, which is loaded only on a click.

use super::{
    parts::{card, note, outside_link, trouble},
    theme::use_theme,
};
use crate::{
    platform::page,
    ui::{self, Icon},
};
use ganglion_core::{surfaces::ticker, text::Text};
use std::rc::Rc;
use yew::prelude::*;

/// This page is TradingView's, not an agent's, and it keeps TradingView's origin for its storage and its sockets.
/// That gives it nothing of the app's. It cannot open windows, download, or navigate the app.
const SANDBOX: &str = "allow-scripts allow-same-origin";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub symbol: Rc<str>,
    pub title: Option<Rc<str>>,
}

#[component]
pub fn Ticker(Props { symbol, title }: &Props) -> Html {
    // A click is for the symbol that was named then.
    let (loaded, theme) = (use_state(|| None::<Rc<str>>), use_theme());
    let title = title.as_deref().unwrap_or(symbol);
    if !ticker::is_symbol(symbol) {
        return card("", title, Html::default(), trouble(Text::TickerBadSymbol.get(), Html::default()));
    }
    if loaded.as_ref() != Some(symbol) {
        let (words, symbol) = (Text::TickerNotice.with(&[("symbol", symbol)]), symbol.clone());
        let load = ui::on(move || loaded.set(Some(symbol.clone())));
        return card("", title, Html::default(), note(words, ui::button(Text::TickerLoad, "small", load)));
    }
    let (src, name) = (ticker::widget(symbol, theme.dark), Text::TickerName.with(&[("symbol", symbol)]));
    // The settings are in the fragment, and a change of that alone would not load the page again.
    let frame =
        html! { <iframe key={src.clone()} sandbox={SANDBOX} referrerpolicy="no-referrer" title={name} {src} /> };
    let close = ui::icon_button(Icon::Close, Text::TickerUnload.get(), ui::on(move || loaded.set(None)));
    let link = outside_link(&ticker::page(symbol), "", Text::TickerOpen.get());
    let body = html! {
        <>
            if !page::has_network() { { note(Text::TickerOffline.get(), Html::default()) } }
            <div class="ticker">{ frame }</div>
            <p>{ link }</p>
        </>
    };
    card("", title, close, body)
}
