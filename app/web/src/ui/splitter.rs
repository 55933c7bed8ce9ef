//! The edge of a pane, by which it is resized. This browser remembers the width.
//!
//! It is the last child of its pane, which is positioned, does not clip, and has
//! `width: var(--pane-width, <its usual width>)`. On a phone it is hidden.

use crate::platform::preferences::Preference;
use ganglion_core::text::Text;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// How far an arrow key moves it, in pixels.
const STEP: i32 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Left,
    Right,
}

#[derive(Properties, Clone, Copy, PartialEq)]
pub struct SplitterProps {
    /// What the width is stored under.
    pub name: &'static str,
    pub label: Text,
    #[prop_or(Edge::Right)]
    pub edge: Edge,
    #[prop_or(180)]
    pub min: i32,
    #[prop_or(640)]
    pub max: i32,
}

#[component]
pub fn Splitter(&SplitterProps { name, label, edge, min, max }: &SplitterProps) -> Html {
    let handle = use_node_ref();
    let width = use_state_eq(|| min);
    // Where the pointer went down, and the width then.
    let grip = use_mut_ref(|| None::<(i32, i32)>);
    let stored = Preference::PaneWidth(name);
    let outward = if edge == Edge::Right { 1 } else { -1 };
    let resize = {
        let (handle, width) = (handle.clone(), width.setter());
        Callback::from(move |wanted: Option<i32>| {
            let Some(pane) = pane_of(&handle) else { return };
            _ = match wanted {
                Some(wanted) => pane.style().set_property("--pane-width", &format!("{}px", wanted.min(max).max(min))),
                None => pane.style().remove_property("--pane-width").map(drop),
            };
            // The pane's styles may have limits of their own.
            width.set(pane.offset_width());
        })
    };
    let choose = resize.reform(move |wanted: Option<i32>| {
        stored.set(wanted.map(|wanted| wanted.to_string()).as_deref());
        wanted
    });
    use_effect_with(name, move |_| resize.emit(stored.get().and_then(|width| width.parse().ok())));
    let onpointerdown = {
        let (handle, grip) = (handle.clone(), grip.clone());
        move |event: PointerEvent| {
            if event.button() == 0 {
                _ = event.target_unchecked_into::<HtmlElement>().set_pointer_capture(event.pointer_id());
                grip.replace(pane_of(&handle).map(|pane| (event.client_x(), pane.offset_width())));
            }
        }
    };
    let onpointermove = {
        let (grip, choose) = (grip.clone(), choose.clone());
        move |event: PointerEvent| {
            let held = *grip.borrow();
            if let Some((start, width)) = held {
                choose.emit(Some(width + outward * (event.client_x() - start)));
            }
        }
    };
    let onkeydown = {
        let (handle, choose) = (handle.clone(), choose.clone());
        move |event: KeyboardEvent| {
            let now = pane_of(&handle).map_or(min, |pane| pane.offset_width());
            choose.emit(match event.key().as_str() {
                "ArrowLeft" => Some(now - outward * STEP),
                "ArrowRight" => Some(now + outward * STEP),
                "Home" => Some(min),
                "End" => Some(max),
                "Enter" => None,
                _ => return,
            });
            event.prevent_default();
            event.stop_propagation();
        }
    };
    let release = super::on(move || _ = grip.take());
    // Or else the browser starts to drag whichever link has moved under the pointer.
    let onmousedown = |event: MouseEvent| event.prevent_default();
    html! {
        <div ref={handle} class={classes!("splitter", (edge == Edge::Left).then_some("left"))} tabindex="0"
            role="separator" aria-orientation="vertical" aria-label={label.get()} title={Text::SplitterHint.get()}
            aria-valuenow={width.to_string()} aria-valuemin={min.to_string()} aria-valuemax={max.to_string()}
            {onmousedown} {onpointerdown} {onpointermove} onpointerup={release.clone()} onpointercancel={release}
            ondblclick={choose.reform(|_| None)} {onkeydown} />
    }
}

fn pane_of(handle: &NodeRef) -> Option<HtmlElement> {
    Some(handle.get()?.parent_element()?.unchecked_into())
}
