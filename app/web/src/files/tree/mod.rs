//! The tree. Only the rows near the view are in the page, and only their pages are read from the gateway.

mod keys;

use super::{
    actions::Actions,
    desk::Request,
    drag,
    row::{self, Line},
    touch,
};
use crate::{
    shell,
    ui::{self, Point},
};
use ganglion_core::{
    files::{
        Explorer, Stamp,
        cursor::Cursor,
        path,
        tree::{Content, Page, Row},
    },
    text::Text,
};
use gloo::{
    events::EventListener,
    utils::{document_element, window},
};
use std::{ops::Range, rc::Rc};
use web_sys::Element;
use yew::prelude::*;

/// The window moves in steps of this many rows, and reaches at least as far beyond the view.
const MARGIN: usize = 10;
/// Until a row can be measured.
const USUAL_ROW_PIXELS: f64 = 26.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub actions: Actions,
    pub rows: Rc<Vec<Row>>,
    /// Pages are asked for again when this or the stamp changes.
    pub revision: u64,
    pub stamp: Stamp,
    pub item: Option<String>,
    pub unsaved: Rc<Vec<String>>,
    /// A path for the cursor. Each `Rc` is a new wish.
    pub sought: Option<Rc<str>>,
    /// The folder that something is being dragged over.
    pub target: Option<Rc<str>>,
    pub request: Callback<Request>,
}

pub enum Message {
    Scrolled,
    Activate(usize),
    Menu(usize, Point),
    Key(KeyboardEvent),
}

pub struct TreeView {
    list: NodeRef,
    cursor: Cursor,
    window: Range<usize>,
    row_pixels: f64,
    /// The cursor has moved, and the view must follow.
    chase: bool,
    tell: Callback<Message>,
    _resized: EventListener,
}

impl Component for TreeView {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let tell = context.link().callback(|message| message);
        let resized = tell.clone();
        let mut view = Self {
            list: NodeRef::default(),
            cursor: Cursor::default(),
            window: 0..0,
            row_pixels: USUAL_ROW_PIXELS,
            chase: false,
            tell,
            _resized: EventListener::new(&window(), "resize", move |_| resized.emit(Message::Scrolled)),
        };
        view.measure();
        view.take_props(context.props(), None);
        view
    }

    fn changed(&mut self, context: &Context<Self>, before: &Props) -> bool {
        self.take_props(context.props(), before.sought.as_ref());
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Scrolled => return self.measure(),
            Message::Activate(place) => {
                self.point(props, place);
                self.activate(props);
            }
            Message::Menu(place, at) => {
                // The menu gives the focus back to where it was.
                ui::focus(&self.list);
                self.point(props, place);
                props.request.emit(Request::Menu(props.rows.get(place).cloned(), at));
            }
            Message::Key(event) => self.chase = self.press(props, &event).is_some(),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let line = |(place, row): (usize, &Row)| {
            let path = row.path().map(|path| &**path);
            let is_shut = matches!(row.content, Content::Folder { open: false, .. });
            let holds =
                |file: &String| path.is_some_and(|path| path == file || (is_shut && path::is_within(file, path)));
            let target =
                props.target.as_ref().is_some_and(|target| !target.is_empty() && path::is_within(row.folder(), target));
            // No path starts with a slash.
            let key = path.map_or_else(|| format!("/{place}"), String::from);
            html! {
                <Line {key} row={row.clone()} {place} current={path.is_some() && path == props.item.as_deref()} {target}
                    cursor={place == self.cursor.place} unsaved={props.unsaved.iter().any(holds)}
                    online={props.stamp.connection.is_some()} tell={&self.tell} />
            }
        };
        let onkeydown = context.link().batch_callback(|event: KeyboardEvent| {
            // The update may come after the browser has acted.
            keys::is_ours(&event).then(|| event.prevent_default()).map(|()| Message::Key(event))
        });
        let ondragstart = {
            let (rows, agent) = (props.rows.clone(), props.actions.agent.clone());
            move |event: DragEvent| {
                _ = row_under(&event, &rows).and_then(Row::path).map(|path| drag::pick_up(&event, &agent, path))
            }
        };
        let active = self.window.contains(&self.cursor.place).then(|| row::id(self.cursor.place));
        html! {
            <div ref={&self.list} class="file-tree" role="tree" tabindex="0" aria-label={Text::Files.get()} aria-activedescendant={active}
                style={format!("--rows:{}", props.rows.len())} onscroll={self.tell.reform(|_| Message::Scrolled)} {onkeydown} {ondragstart}>
                { for self.shown(props).map(line) }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let (props, is_stale) = (context.props(), self.measure());
        if let Some(list) = self.list.cast::<Element>().filter(|_| std::mem::take(&mut self.chase)) {
            let top = (self.cursor.place as f64 * self.row_pixels) as i32;
            let lowest = top + self.row_pixels.ceil() as i32 - list.client_height();
            list.set_scroll_top(list.scroll_top().max(lowest).min(top));
            self.report(props);
        }
        if self.measure() || is_stale {
            self.window = 0..0;
            return self.tell.emit(Message::Scrolled);
        }
        let mut pages: Vec<_> = self.shown(props).map(|(_, row)| row.from.clone()).collect();
        pages.dedup();
        pages.extend(self.cursor.way_there().map(Page::first));
        shell::act(|console| console.area::<Explorer>().read(&props.actions.agent, props.stamp, pages));
    }
}

pub fn row_under<'a>(event: &Event, rows: &'a [Row]) -> Option<&'a Row> {
    let line = event.target_dyn_into::<Element>()?.closest(".file-row").ok()??;
    rows.get(line.get_attribute("data-place")?.parse::<usize>().ok()?)
}

impl TreeView {
    fn take_props(&mut self, props: &Props, sought_before: Option<&Rc<str>>) {
        if let Some(sought) = props.sought.as_ref().filter(|it| !sought_before.is_some_and(|was| Rc::ptr_eq(it, was))) {
            self.cursor.seek(sought);
        }
        self.chase |= self.cursor.follow(&props.rows);
    }

    fn shown<'a>(&self, props: &'a Props) -> impl Iterator<Item = (usize, &'a Row)> + use<'a> {
        props.rows.iter().enumerate().skip(self.window.start).take(self.window.len())
    }

    /// True if other rows are now to be shown.
    fn measure(&mut self) -> bool {
        let list = self.list.cast::<Element>();
        let row =
            list.as_ref().and_then(Element::first_element_child).map(|row| row.get_bounding_client_rect().height());
        self.row_pixels = row.filter(|pixels| *pixels > 0.0).unwrap_or(self.row_pixels);
        let in_steps = |pixels: i32| (f64::from(pixels) / self.row_pixels) as usize / MARGIN * MARGIN;
        let first = in_steps(list.as_ref().map_or(0, Element::scroll_top));
        let window = first.saturating_sub(MARGIN)..first + in_steps(document_element().client_height()) + 3 * MARGIN;
        std::mem::replace(&mut self.window, window.clone()) != window
    }

    fn point(&mut self, props: &Props, place: usize) {
        self.cursor.put(&props.rows, place);
        self.report(props);
    }

    fn report(&self, props: &Props) {
        props.rows.get(self.cursor.place).inspect(|row| props.request.emit(Request::Point(row.folder().clone())));
    }

    fn activate(&self, Props { rows, actions, .. }: &Props) {
        match rows.get(self.cursor.place).map(|row| &row.content) {
            Some(Content::File { path, .. }) => actions.open(path),
            Some(Content::Folder { path, .. }) => actions.arrange(|tree| tree.toggle(path)),
            Some(Content::Failed(_)) => touch(&actions.agent),
            _ => {}
        }
    }
}
