//! Marks matches in the transcript with the CSS Custom Highlight API, which leaves Yew's nodes alone.

use super::folder;
use ganglion_core::search::{Location, Matches};
use gloo::{
    events::EventListener,
    utils::{document, window},
};
use js_sys::{Array, Function, Map, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Element, Event, HtmlElement, Node, Range, ResizeObserver};
use yew::Callback;

/// The most marks in one item, around the present one.
const MOST_MARKS: usize = 400;
/// How far beyond the view items are marked, and how far inside it a match must be to count as shown, in pixels.
const AROUND: f64 = 600.0;
const INSET: f64 = 24.0;
const NOT_CONTENT: &str = "footer, button, svg, .chart, .code-head, .edge, .framed, .twin, .unseen, [hidden]";
/// Turns on the styles of the marks.
const MARKED: &str = "data-marked";
const FOLDED: &str = "details:not([open])";
const INLINE: &str = "a, b, code, del, em, i, mark, s, span, strong";

/// The marks last as long as it does.
pub struct Marks {
    viewport: Element,
    list: Element,
    observer: ResizeObserver,
    _resized: Closure<dyn Fn()>,
    _scrolled: EventListener,
}

impl Marks {
    /// `moved` is told when other text may have come into view.
    pub fn new(moved: Callback<()>) -> Option<Self> {
        let list = document().query_selector(".transcript .items").ok()??;
        let viewport = list.closest(".viewport").ok()??;
        let scrolled = moved.clone();
        let resized = Closure::<dyn Fn()>::new(move || moved.emit(()));
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok()?;
        observer.observe(&list);
        let _scrolled = EventListener::new(&viewport, "scroll", move |_| scrolled.emit(()));
        _ = list.set_attribute(MARKED, "");
        Some(Self { viewport, list, observer, _resized: resized, _scrolled })
    }

    /// With `reveal`, the `current` match is brought into view. False if a fold had to be opened first.
    pub fn paint(&self, matches: &Matches, current: Option<Location>, reveal: bool) -> bool {
        let first: usize = self.list.get_attribute("data-first").and_then(|first| first.parse().ok()).unwrap_or(0);
        let (items, phrase) = (self.list.children(), [matches.phrase().to_owned()]);
        let (others, present, mut revealed) = (Array::new(), Array::new(), true);
        let held = current.and_then(|Location { place, step, nth }| {
            let item = items.item(place.checked_sub(first)? as u32)?;
            let selector = step.map(|id| format!("[data-step=\"{}\"]", web_sys::css::escape(&id)));
            let row = selector.and_then(|selector| item.query_selector(&selector).ok()?);
            Some((row.unwrap_or(item), nth))
        });
        if let Some((item, nth)) = &held {
            let words = Words::of(item);
            let spans = folder().spans(&words.text, &phrase);
            let range = spans.get(*nth).or(spans.last()).and_then(|span| words.range(span));
            let range = range.filter(|range| range.get_bounding_client_rect().height() > 0.0);
            let is_open = spans.get(*nth).is_some_and(|span| span.end <= words.summaries);
            revealed = !reveal || !unfold(item, is_open);
            if reveal && revealed {
                self.reveal(item, range.as_ref());
            }
            let around = spans.iter().skip(nth.saturating_sub(MOST_MARKS / 2)).take(MOST_MARKS);
            around.filter_map(|span| words.range(span)).for_each(|range| _ = others.push(&range));
            range.iter().for_each(|range| _ = present.push(range));
        }
        let view = self.viewport.get_bounding_client_rect();
        let matching = (0..items.length()).filter(|at| matches.has_match_at(first + *at as usize));
        for item in matching.filter_map(|at| items.item(at)) {
            let edges = item.get_bounding_client_rect();
            let is_near = edges.bottom() > view.top() - AROUND && edges.top() < view.bottom() + AROUND;
            if is_near && held.as_ref().is_none_or(|(held, _)| *held != item) {
                let words = Words::of(&item);
                let spans = folder().spans(&words.text, &phrase);
                spans.iter().take(MOST_MARKS).filter_map(|span| words.range(span)).for_each(|at| _ = others.push(&at));
            }
        }
        highlight("found", &others);
        highlight("found-current", &present);
        revealed
    }

    /// Scrolls each box around the match, from a wide table or a tool's output out to the transcript.
    fn reveal(&self, item: &Element, range: Option<&Range>) {
        let inner = range.and_then(|range| range.start_container().ok()?.parent_element());
        let boxes = std::iter::successors(inner.or(Some(item.clone())), |inner| inner.parent_element());
        for around in boxes.take_while(|around| self.viewport.contains(Some(around))) {
            let target = range.map_or_else(|| item.get_bounding_client_rect(), Range::get_bounding_client_rect);
            let edges = around.get_bounding_client_rect();
            if target.top() < edges.top() + INSET || target.bottom() > edges.bottom() - INSET {
                around.set_scroll_top(around.scroll_top() + (target.top() - edges.top() - edges.height() / 3.0) as i32);
            }
            if around != self.viewport && (target.left() < edges.left() || target.right() > edges.right()) {
                around.set_scroll_left(around.scroll_left() + (target.left() - edges.left() - INSET) as i32);
            }
        }
        // The browser's own event comes a frame later, and by then the transcript may have gone back to its end.
        _ = Event::new("scroll").map(|scrolled| self.viewport.dispatch_event(&scrolled));
    }
}

impl Drop for Marks {
    fn drop(&mut self) {
        self.observer.disconnect();
        _ = self.list.remove_attribute(MARKED);
        ["found", "found-current"].into_iter().for_each(|name| _ = highlight(name, &Array::new()));
    }
}

/// Opens a fold around it. Unless the match shows already, it goes on to those in it, and then to more of a long
/// output. False if there is nothing to open.
fn unfold(item: &Element, shows_match: bool) -> bool {
    let inner = |selector| item.query_selector(selector).ok()?.filter(|_| !shows_match);
    match item.closest(FOLDED).ok().flatten().or_else(|| inner(FOLDED)) {
        Some(fold) => fold.set_attribute("open", "").is_ok(),
        None => inner(".portions + .edge button").map(|more| more.unchecked_into::<HtmlElement>().click()).is_some(),
    }
}

/// A browser without the API shows no marks.
fn highlight(name: &str, ranges: &Array) -> Option<()> {
    let get = |from: &JsValue, name: &str| Reflect::get(from, &name.into()).ok().filter(|value| !value.is_undefined());
    let registry: Map = get(&get(&window(), "CSS")?, "highlights")?.unchecked_into();
    let highlight = Reflect::construct(get(&window(), "Highlight")?.unchecked_ref::<Function>(), ranges).ok()?;
    registry.set(&name.into(), &highlight);
    Some(())
}

/// An item's text as it is in the page, and the nodes that it is in.
#[derive(Default)]
struct Words {
    text: String,
    /// With the offset at which each starts.
    nodes: Vec<(usize, Node)>,
    /// Where the folds' summaries start. They come last, since they repeat what is inside.
    summaries: usize,
}

impl Words {
    fn of(item: &Element) -> Self {
        let (mut words, mut summaries) = (Self::default(), Vec::new());
        words.read(item, &mut summaries);
        words.summaries = words.text.len();
        summaries.iter().for_each(|summary| words.read(summary, &mut Vec::new()));
        words
    }

    fn read(&mut self, parent: &Element, summaries: &mut Vec<Element>) {
        let is_folded = parent.matches(FOLDED) == Ok(true);
        let gap = if parent.matches(INLINE) == Ok(true) { "" } else { " " };
        self.text.push_str(gap);
        for node in std::iter::successors(parent.first_child(), Node::next_sibling) {
            match node.dyn_ref::<Element>() {
                Some(summary) if summary.tag_name() == "SUMMARY" => summaries.push(summary.clone()),
                _ if is_folded => {}
                Some(element) if element.matches(NOT_CONTENT) == Ok(true) => {}
                Some(element) => self.read(element, summaries),
                None => {
                    let start = self.text.len();
                    self.text.extend(node.node_value());
                    self.nodes.push((start, node));
                }
            }
        }
        self.text.push_str(gap);
    }

    fn range(&self, span: &std::ops::Range<usize>) -> Option<Range> {
        // The page counts in UTF-16, and a gap between blocks belongs to the node before it.
        let point = |offset: usize, before: usize| {
            let (start, node) =
                self.nodes.get(self.nodes.partition_point(|(start, _)| *start < before).checked_sub(1)?)?;
            let units = self.text.get(*start..offset)?.encode_utf16().count() as u32;
            Some((node, units.min(Reflect::get(node, &"length".into()).ok()?.as_f64()? as u32)))
        };
        let ((first, start), (last, end)) = (point(span.start, span.start + 1)?, point(span.end, span.end)?);
        let range = Range::new().ok()?;
        range.set_start(first, start).and(range.set_end(last, end)).ok().map(|()| range)
    }
}
