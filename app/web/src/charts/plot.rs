//! The drawing, laid out for the width that it has, and its crosshair.

use super::{figure, notation};
use crate::{markdown::in_order, ui};
use ganglion_core::charts::{Chart, Element, Kind, Mark, Reading, Scene, Viewing};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::ResizeObserver;
use yew::{prelude::*, virtual_dom::VTag};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub chart: Rc<Chart>,
    pub hidden: Vec<usize>,
}

#[component]
pub fn Plot(Props { chart, hidden }: &Props) -> Html {
    let room = use_node_ref();
    let drawing = use_width(&room).map(|width| {
        let viewing = Viewing { width: width.into(), hidden: hidden.clone(), notation: notation() };
        let scene = Rc::new(chart.lay_out(&viewing));
        let note = scene.note.as_ref().map(|note| html! { <p class="hint">{ note }</p> });
        html! { <><Crosshair chart={chart.clone()} {scene} {viewing} />{ note }</> }
    });
    html! { <div class="chart-room" ref={room}>{ drawing }</div> }
}

#[derive(Properties, PartialEq)]
struct CrosshairProps {
    chart: Rc<Chart>,
    scene: Rc<Scene>,
    viewing: Viewing,
}

/// A slider to assistive technology, which then offers its own ways to step through the values.
#[component]
fn Crosshair(CrosshairProps { chart, scene, viewing }: &CrosshairProps) -> Html {
    let plot = use_node_ref();
    let stop = use_state_eq(|| None::<usize>);
    let point = {
        let (plot, scene, stop) = (plot.clone(), scene.clone(), stop.setter());
        Callback::from(move |event: PointerEvent| {
            let Some(edges) = plot.cast::<web_sys::Element>().map(|plot| plot.get_bounding_client_rect()) else {
                return;
            };
            stop.set(
                scene.stop_at((f64::from(event.client_x()) - edges.left(), f64::from(event.client_y()) - edges.top())),
            );
        })
    };
    let clear = stop.setter();
    // A finger hides what it is on, so its reading stays until the chart loses focus.
    let onpointerleave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            clear.set(None);
        }
    };
    let last = scene.stops().saturating_sub(1);
    let (now, set) = (*stop, stop.setter());
    let onkeydown = move |event: KeyboardEvent| {
        let has_modifier = event.alt_key() || event.ctrl_key() || event.meta_key();
        if let Some(next) = stepped(&event.key(), now, last).filter(|_| !has_modifier) {
            event.prevent_default();
            event.stop_propagation();
            set.set(next);
        }
    };
    let clear = || {
        let stop = stop.setter();
        move || stop.set(None)
    };

    let reading = chart.reading(now.unwrap_or(0), viewing);
    let crosshair = now.map(|stop| scene.crosshair(stop));
    // A pie's key has its figures already.
    let tip = crosshair.as_ref().zip(reading.as_ref()).filter(|_| chart.kind != Kind::Pie);
    html! {
        <div class="chart-plot" ref={plot} tabindex="0" role="slider" aria-label={figure::name(chart)}
            aria-valuemin="0" aria-valuemax={last.to_string()} aria-valuenow={now.unwrap_or(0).to_string()}
            aria-valuetext={reading.as_ref().map(Reading::spoken)}
            onpointerdown={point.clone()} onpointermove={point} {onpointerleave} {onkeydown}
            onpointercancel={ui::on(clear())} onblur={ui::on(clear())}>
            <svg width={scene.width.to_string()} height={scene.height.to_string()} aria-hidden="true">
                <Drawing scene={scene.clone()} />
                <g class="crosshair">{ crosshair.as_ref().map(|(pointing, _)| marks(pointing)) }</g>
            </svg>
            { tip.map(|((_, beside), reading)| tooltip(reading, *beside, scene)) }
        </div>
    }
}

/// Where a key takes the crosshair, if it is one that does. Any first step shows it at an end.
fn stepped(key: &str, now: Option<usize>, last: usize) -> Option<Option<usize>> {
    let page = (last / 10).max(1);
    let forward = |by: usize| now.map_or(0, |now| (now + by).min(last));
    let back = |by| now.map_or(last, |now| now.saturating_sub(by));
    Some(Some(match key {
        "ArrowRight" | "ArrowDown" => forward(1),
        "ArrowLeft" | "ArrowUp" => back(1),
        "PageDown" => forward(page),
        "PageUp" => back(page),
        "Home" => 0,
        "End" => last,
        "Escape" if now.is_some() => return Some(None),
        _ => return None,
    }))
}

/// On the side of the point that has more room.
fn tooltip(reading: &Reading, (x, y): (f64, f64), scene: &Scene) -> Html {
    let (side, offset) = if x < scene.width / 2.0 { ("left", x) } else { ("right", scene.width - x) };
    let offset = offset + 12.0;
    let edge = if y < scene.height / 2.0 { format!("top:{y}px") } else { format!("bottom:{}px", scene.height - y) };
    let style = format!("{side}:{offset}px;{edge};max-width:{}px", scene.width - offset);
    let row = |(paint, name, value): &(Option<_>, String, String)| {
        html! { <div>{ paint.map(figure::swatch) }<span dir="auto">{ name }</span><b>{ value }</b></div> }
    };
    html! { <div class="chart-tip" {style}><p dir="auto">{ &reading.label }</p>{ in_order(reading.rows.iter().map(row)) }</div> }
}

fn marks(marks: &[Mark]) -> Html {
    let node = |mark: &Mark| {
        let Element { name, attributes, text } = mark.element(&|paint| format!("var({})", paint.variable()));
        let mut tag = VTag::new(name);
        attributes.into_iter().for_each(|(name, value)| tag.add_attribute(name, value));
        if !text.is_empty() {
            tag.add_child(text.into());
        }
        tag.into()
    };
    in_order(marks.iter().map(node))
}

#[derive(Properties)]
struct DrawingProps {
    scene: Rc<Scene>,
}

/// By pointer, so that a move of the crosshair walks neither the data nor the marks.
impl PartialEq for DrawingProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scene, &other.scene)
    }
}

#[component]
fn Drawing(props: &DrawingProps) -> Html {
    html! { <g>{ marks(&props.scene.marks) }</g> }
}

/// `None` until the element has been measured, which is before it is first painted.
#[hook]
fn use_width(element: &NodeRef) -> Option<i32> {
    let width = use_state_eq(|| None);
    let set = width.setter();
    use_effect_with(element.clone(), move |element| {
        let watched = element.cast::<web_sys::Element>().map(|element| {
            let measured = element.clone();
            let measure = move || {
                if let width @ 1.. = measured.client_width() {
                    set.set(Some(width));
                }
            };
            measure();
            // A new width may bring a new height, which an observer's own callback must not cause.
            let resized = Closure::<dyn Fn()>::new(move || _ = Timeout::new(0, measure.clone()).forget());
            let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok();
            observer.iter().for_each(|observer| observer.observe(&element));
            (observer, resized)
        });
        move || watched.iter().flat_map(|(observer, _)| observer).for_each(ResizeObserver::disconnect)
    });
    *width
}
