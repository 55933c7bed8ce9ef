//! The menu that saves a chart as a picture or as data.

use super::notation;
use crate::{
    platform::files,
    shell::toasts,
    ui::{self, Icon, Menu, MenuItem, Point},
};
use ganglion_core::{
    charts::{Chart, Paint, Viewing},
    text::Text,
};
use gloo::utils::{body, document, window};
use std::rc::Rc;
use yew::prelude::*;

/// A phone saves the same picture as a desktop.
const PICTURE_WIDTH: f64 = 720.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Rc<Chart>,
    pub hidden: Vec<usize>,
}

#[component]
pub fn Download(Props { chart, hidden }: &Props) -> Html {
    let menu = use_state(|| None::<Point>);
    let (open, close) = (menu.setter(), menu.setter());
    let item = |icon, label, save: fn(&Chart, &Viewing)| {
        let (chart, viewing) =
            (chart.clone(), Viewing { width: PICTURE_WIDTH, hidden: hidden.clone(), notation: notation() });
        MenuItem { icon, label, enabled: true, action: ui::on(move || save(&chart, &viewing)) }
    };
    let items = vec![item(Icon::Image, Text::ChartAsSvg, save_svg), item(Icon::List, Text::ChartAsCsv, save_csv)];
    html! {
        <>
            { ui::icon_button(Icon::Download, Text::ChartDownload.get(), Callback::from(move |event| open.set(Some(Point::below(&event))))) }
            if let Some(at) = *menu {
                <Menu {at} label={Text::ChartDownload} {items} onclose={ui::on(move || close.set(None))} />
            }
        </>
    }
}

fn save_svg(chart: &Chart, viewing: &Viewing) {
    let svg = chart.to_svg(viewing, &|paint| colour(paint).unwrap_or_else(|| "gray".into()));
    save(&(chart.file_stem() + ".svg"), "image/svg+xml", &svg);
}

fn save_csv(chart: &Chart, viewing: &Viewing) {
    save(&(chart.file_stem() + ".csv"), "text/csv", &chart.to_csv(viewing.notation));
}

pub(super) fn save(name: &str, media_type: &str, text: &str) {
    if files::save(name, media_type, text.as_bytes()).is_err() {
        toasts::show(Text::DownloadRefused.get().into());
    }
}

/// A variable holds a light and a dark colour. Only an element that uses it tells which one applies.
fn colour(paint: Paint) -> Option<String> {
    let probe = document().create_element("i").ok()?;
    probe.set_attribute("style", &format!("color:var({})", paint.variable())).ok()?;
    body().append_child(&probe).ok()?;
    let colour =
        window().get_computed_style(&probe).ok().flatten().and_then(|style| style.get_property_value("color").ok());
    probe.remove();
    colour
}
