//! A menu at a point on the screen, as a popover.

use super::Icon;
use ganglion_core::text::Text;
use gloo::{
    events::EventListener,
    utils::{document, document_element},
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const MARGIN: i32 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point(i32, i32);

impl Point {
    /// Under the button that was pressed.
    pub fn below(event: &MouseEvent) -> Self {
        let target: Element = event.target_unchecked_into();
        Self::under(&target.closest("button").ok().flatten().unwrap_or(target))
    }

    pub fn under(element: &Element) -> Self {
        let edges = element.get_bounding_client_rect();
        Self(edges.left() as i32, edges.bottom() as i32 + 4)
    }

    pub fn at(event: &MouseEvent) -> Self {
        Self(event.client_x(), event.client_y())
    }
}

#[derive(Clone, PartialEq)]
pub struct MenuItem {
    pub icon: Icon,
    pub label: Text,
    pub enabled: bool,
    pub action: Callback<()>,
}

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub at: Point,
    pub label: Text,
    pub items: Vec<MenuItem>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let menu = use_node_ref();
    let onclose = props.onclose.clone();
    use_effect_with((menu.clone(), props.at), move |(menu, at)| {
        let listener = menu.cast::<HtmlElement>().map(|menu| {
            open(&menu, *at);
            EventListener::new(&menu.clone(), "toggle", move |_| {
                if menu.matches(":popover-open") == Ok(false) {
                    onclose.emit(());
                }
            })
        });
        move || drop(listener)
    });
    let item = |item: &MenuItem| {
        let (menu, action, onclose) = (menu.clone(), item.action.clone(), props.onclose.clone());
        let onclick = super::on(move || {
            // Hiding it first gives focus back, for a dialog to return to in its turn.
            _ = menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
            onclose.emit(());
            action.emit(());
        });
        html! { <button type="button" role="menuitem" disabled={!item.enabled} {onclick}>{ item.icon.view() }{ item.label.get() }</button> }
    };
    let items: Html = props.items.iter().map(item).collect();
    let onkeydown = {
        let menu = menu.clone();
        move |event: KeyboardEvent| _ = menu.cast().map(|menu| steer(&menu, &event))
    };
    html! { <div ref={menu} class="menu" popover="auto" role="menu" aria-label={props.label.get()} {onkeydown}>{ items }</div> }
}

fn open(menu: &HtmlElement, Point(x, y): Point) {
    _ = menu.show_popover();
    let page = document_element();
    let left = x.min(page.client_width() - menu.offset_width() - MARGIN).max(MARGIN);
    let top = y.min(page.client_height() - menu.offset_height() - MARGIN).max(MARGIN);
    _ = menu.set_attribute("style", &format!("--x:{left}px;--y:{top}px"));
    _ = choices(menu).first().map(HtmlElement::focus);
}

fn steer(menu: &HtmlElement, event: &KeyboardEvent) {
    let choices = choices(menu);
    let place = choices.iter().position(|choice| document().active_element().as_ref() == Some(choice)).unwrap_or(0);
    let next = match event.key().as_str() {
        "ArrowDown" => choices.get(place + 1).or(choices.first()),
        "ArrowUp" => choices.get(place.wrapping_sub(1)).or(choices.last()),
        "Home" => choices.first(),
        "End" => choices.last(),
        "Tab" => return drop(menu.hide_popover()),
        _ => return,
    };
    event.prevent_default();
    _ = next.map(HtmlElement::focus);
}

fn choices(menu: &HtmlElement) -> Vec<HtmlElement> {
    let Ok(found) = menu.query_selector_all("button:enabled") else { return vec![] };
    (0..found.length()).filter_map(|index| found.item(index)).map(JsCast::unchecked_into).collect()
}
