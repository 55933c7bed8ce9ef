//! A scrolling box for what may be huge. It starts with one portion, and adds more as its end comes near.

use crate::ui;
use ganglion_core::text::Text;
use web_sys::Element;
use yew::{prelude::*, virtual_dom::VList};

const NEAR: i32 = 400;
const AT_END: i32 = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tag: &'static str,
    /// Each should be cheap to make, and leave its work to a component.
    pub parts: Vec<Html>,
    /// Says what is left after so many.
    pub rest: Callback<usize, String>,
    /// How many a click adds.
    pub step: usize,
    /// Keeps the end in view, unless the user has scrolled away from it.
    #[prop_or_default]
    pub growing: bool,
}

#[component]
pub fn Portions(Props { tag, parts, rest, step, growing }: &Props) -> Html {
    let (scroller, shown, at_end) = (use_node_ref(), use_state_eq(|| 1), use_mut_ref(|| true));
    let (count, step) = (*shown, *step);
    let has_more = count < parts.len();
    use_effect({
        let follows = *growing && !has_more && *at_end.borrow();
        let scroller = scroller.clone();
        move || {
            if let Some(scroller) = scroller.cast::<Element>().filter(|_| follows) {
                scroller.set_scroll_top(scroller.scroll_height());
            }
        }
    });
    let show = shown.setter();
    let onscroll = move |event: Event| {
        let scroller: Element = event.target_unchecked_into();
        let left = scroller.scroll_height() - scroller.scroll_top() - scroller.client_height();
        at_end.replace(left <= AT_END);
        if has_more && left < NEAR {
            show.set(count + 1);
        }
    };
    let keyed =
        |(place, part): (usize, &Html)| Html::from(VList::with_children(vec![part.clone()], Some(place.into())));
    html! {
        <>
            <@{*tag} class="portions" tabindex="0" ref={scroller} {onscroll}>{ for parts.iter().take(count).enumerate().map(keyed) }</@>
            if has_more {
                <p class="edge">{ rest.emit(count) }{ ui::button(Text::ShowMore, "small", ui::on(move || shown.set(count + step))) }</p>
            }
        </>
    }
}
