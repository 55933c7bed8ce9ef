//! The scrolling transcript. Only a window of it is in the page.

use super::{
    item::ItemView,
    scroller::{Position, Scroller},
};
use crate::{
    find,
    later::{Later, Part, Until},
    platform::page,
    shell::{self, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    chat::{Event, Loading, Timeline, Window},
    console::{ChatView, Content, Input},
    ids::SessionKey,
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub sent: u32,
}

#[component]
pub fn Transcript(props: &Props) -> Html {
    let key = props.session.clone();
    let view = use_view(move |state| state.console.chat(&key));
    let sought = (*use_view(|state| state.finding.sought.clone())).clone();
    html! {
        <>
            <Later part={Part::Find(find::Part::Bar(props.session.clone()))} until={Until::Idle} />
            <Log session={props.session.clone()} sent={props.sent} {view} {sought} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct LogProps {
    session: SessionKey,
    sent: u32,
    view: Rc<ChatView>,
    sought: Option<(Rc<str>, u32)>,
}

enum Message {
    Moved(Position),
    Jump,
}

#[derive(Default)]
struct Log {
    viewport: NodeRef,
    list: NodeRef,
    scroller: Option<Scroller>,
    window: Window,
    window_moved: bool,
    away: bool,
    /// The place that the window has leapt to, until the view is there too.
    leap: Option<usize>,
}

impl Component for Log {
    type Message = Message;
    type Properties = LogProps;

    fn create(context: &Context<Self>) -> Self {
        Self { window: Window::default().settled(&context.props().view.timeline, true), ..Self::default() }
    }

    fn changed(&mut self, context: &Context<Self>, old: &LogProps) -> bool {
        let props = context.props();
        if props.sent != old.sent {
            self.jump();
        }
        if let Some((id, _)) = props.sought.as_ref().filter(|_| props.sought != old.sought) {
            self.seek(&props.view.timeline, id);
        }
        let following = self.leap.is_none() && self.scroller.as_ref().is_none_or(Scroller::is_following);
        self.window = self.window.settled(&props.view.timeline, following);
        // An older page changes nothing in the window, so no resize would ask for it to be shown.
        self.window_moved |= (&props.view.older, props.view.online) != (&old.view.older, old.view.online);
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let LogProps { session, view, .. } = context.props();
        let Message::Moved(position) = message else {
            self.jump();
            self.window = self.window.settled(&view.timeline, true);
            ui::focus(&self.viewport);
            return true;
        };
        let before = self.window.clone();
        let range = self.window.range(&view.timeline);
        match position {
            // It was measured in the window before.
            _ if self.leap.is_some() => {}
            Position { near_top: true, near_bottom: true, .. } if self.window.is_full(&view.timeline) => {}
            Position { near_top: true, .. } if range.start > 0 => self.window = self.window.earlier(&view.timeline),
            Position { near_top: true, .. } if view.online && view.older == Some(Loading::Idle) => {
                tell(session, Event::LoadOlder)
            }
            Position { near_bottom: true, .. } => self.window = self.window.later(&view.timeline),
            Position { .. } => {}
        }
        self.window_moved |= self.window != before;
        (std::mem::replace(&mut self.away, position.away) != position.away) || self.window != before
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let LogProps { session, view, .. } = context.props();
        let range = self.window.range(&view.timeline);
        let failure = view.timeline.last_failure();
        let items = view.timeline.iter().skip(range.start).take(range.len()).map(|item| {
            html! { <ItemView key={item.id.clone()} session={session.clone()} item={item.clone()} retry={failure == Some(&item.id)} /> }
        });
        html! {
            <div class="transcript">
                <div class="viewport" ref={&self.viewport} role="log" tabindex="0" aria-label={Text::Transcript.get()}
                    aria-busy={view.timeline.is_streaming().to_string()}>
                    <div class="column">
                        { older(session, view, range.start > 0) }
                        <div class="items" ref={&self.list} data-first={range.start.to_string()}>{ for items }</div>
                        { state(session, view) }
                    </div>
                </div>
                if self.away {
                    <button type="button" class="button jump" onclick={context.link().callback(|_| Message::Jump)}>
                        { Icon::ArrowDown.view() }{ Text::JumpToLatest.get() }
                    </button>
                }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        if let (true, Some(viewport), Some(list)) = (first, self.viewport.cast(), self.list.cast()) {
            self.scroller = Some(Scroller::new(viewport, list, context.link().callback(Message::Moved)));
        }
        let Some(scroller) = &self.scroller else { return };
        let timeline = &context.props().view.timeline;
        let range = self.window.range(timeline);
        scroller.set_has_end(range.end == timeline.len());
        if let Some(place) = self.leap.take() {
            scroller.leap_to(place.saturating_sub(range.start));
        }
        if std::mem::take(&mut self.window_moved) {
            scroller.settle();
        }
    }
}

impl Log {
    fn seek(&mut self, timeline: &Timeline, id: &str) {
        let place = timeline.iter().position(|item| *item.id == *id);
        if let Some(place) = place.filter(|place| !self.window.range(timeline).contains(place)) {
            (self.window, self.leap) = (Window::around(timeline, place), Some(place));
        }
    }

    fn jump(&mut self) {
        self.scroller.iter().for_each(Scroller::follow);
        if self.away {
            self.window = Window::default();
        }
        self.window_moved = true;
    }
}

fn tell(session: &SessionKey, event: Event) {
    shell::dispatch(Input::Chat(session.clone(), event));
}

fn retry(session: &SessionKey, event: fn() -> Event) -> Html {
    let key = session.clone();
    ui::button(Text::TryAgain, "small", ui::on(move || tell(&key, event())))
}

/// The line stays while there are items above the window: at the very top, its going could not be made up for.
fn older(session: &SessionKey, view: &ChatView, above: bool) -> Html {
    let content = match &view.older {
        _ if above => Text::LoadingOlder.get().into(),
        None => return Html::default(),
        Some(_) if !view.online => Text::OlderOffline.get().into(),
        Some(Loading::Failed(cause)) => {
            html! { <>{ Text::OlderFailed.with(&[("cause", cause)]) }{ retry(session, || Event::LoadOlder) }</> }
        }
        Some(Loading::Idle | Loading::Busy) => Text::LoadingOlder.get().into(),
    };
    html! { <p class="edge">{ content }</p> }
}

fn state(session: &SessionKey, view: &ChatView) -> Html {
    let empty = |icon, title: Text, hint: &str, action| ui::empty_state(icon, title.get(), hint, action);
    match (&view.content, view.timeline.is_empty()) {
        (Content::Failed(cause), true) => {
            empty(Icon::Alert, Text::HistoryFailed, cause, retry(session, || Event::Sync))
        }
        (Content::Failed(cause), false) => html! {
            <p class="edge" role="alert">{ Text::HistoryStale.with(&[("cause", cause)]) }{ retry(session, || Event::Sync) }</p>
        },
        (Content::Loading, true) => ui::skeleton(),
        (Content::Unavailable, true) => {
            empty(Icon::Offline, Text::NotSavedHere, Text::NotSavedHereHint.get(), Html::default())
        }
        (Content::Ready, true) if view.older.is_none() => {
            let hint = if page::is_touch() { Text::EmptyChatTouchHint } else { Text::EmptyChatHint };
            empty(Icon::Logo, Text::EmptyChat, hint.get(), Html::default())
        }
        _ => Html::default(),
    }
}
