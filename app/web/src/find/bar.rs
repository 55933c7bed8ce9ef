//! Find in the chat. It reads the whole timeline, and has older pages loaded until there are none.

use super::{Goal, Request, folder, is_composing, marks::Marks, take_early, typed_in};
use crate::{
    chat::{SessionProps, focus_composer},
    platform::{intl, page},
    shell::{self, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    chat::{Event, Loading},
    console::{ChatView, Input},
    search::{Matches, QUERY_CHARS, Spot, Way},
    text::Text,
};
use gloo::timers::callback::Timeout;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// How many rows are loaded before the user is asked whether to go on.
const REACH: usize = 5000;
/// Marks follow scrolling and streaming at this pace.
const PAINT_MS: u32 = 60;

#[component]
pub fn FindBar(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let view = use_view(move |state| {
        let request = state.finding.in_chat.clone().filter(|request| request.session == key)?;
        let chat = state.console.conversation(&key);
        let (rows, is_current) =
            chat.map_or((0, false), |chat| (chat.transcript().messages().len(), chat.is_current()));
        Some(Props { request, chat: Rc::new(state.console.chat(&key)), rows, is_current })
    });
    (*view).clone().map(|props| html! { <Bar ..props /> }).unwrap_or_default()
}

#[derive(Properties, PartialEq, Clone)]
struct Props {
    request: Request,
    chat: Rc<ChatView>,
    rows: usize,
    is_current: bool,
}

enum Message {
    Requested,
    Typed(String),
    Step(Way),
    Further,
    Follow,
    Moved,
    Paint,
}

struct Bar {
    input: NodeRef,
    typed: String,
    matches: Matches,
    spot: Option<Spot>,
    /// The row that a search led to, until the user moves on.
    goal: Option<Goal>,
    reach: usize,
    wishes: u32,
    to_focus: bool,
    to_reveal: bool,
    marks: Option<Marks>,
    painting: Option<Timeout>,
    following: Option<Timeout>,
}

impl Component for Bar {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self {
            input: NodeRef::default(),
            typed: String::new(),
            matches: Matches::new(folder()),
            spot: None,
            goal: None,
            reach: REACH,
            wishes: 0,
            to_focus: true,
            to_reveal: false,
            marks: None,
            painting: None,
            following: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.to_focus |= context.props().request != old.request;
        if context.props().chat.timeline.is_streaming() {
            let link = context.link().clone();
            self.following.get_or_insert_with(|| Timeout::new(PAINT_MS, move || link.send_message(Message::Follow)));
        } else {
            self.follow(context.props());
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Requested => self.take_request(context.props()),
            Message::Typed(typed) => {
                self.matches.look_for(&typed);
                self.matches.follow(&context.props().chat.timeline);
                (self.typed, self.goal) = (typed, None);
                self.go(self.matches.nearest(self.spot.as_ref()), context.props());
            }
            Message::Step(way) => {
                self.goal = None;
                self.go(self.matches.step(self.spot.as_ref(), way), context.props());
            }
            Message::Further => {
                self.reach = context.props().rows + REACH;
                load_older(context.props());
                ui::focus(&self.input);
            }
            Message::Follow => {
                self.following = None;
                self.follow(context.props());
            }
            Message::Moved => {
                self.paint_soon(context);
                return false;
            }
            Message::Paint => {
                self.paint(context);
                return false;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let total = self.matches.total();
        let count = match self.spot.as_ref().and_then(|spot| self.matches.number(spot)) {
            Some(number) => {
                Text::MatchOf.with(&[("number", &intl::count(number as u64)), ("total", &intl::count(total as u64))])
            }
            None if self.matches.phrase().is_empty() || self.wants_older(context.props()) => String::new(),
            None => super::results::counted(total),
        };
        let step = |icon: Icon, name: Text, way| {
            html! {
                <button type="button" class="icon-button" aria-label={name.get()} title={name.get()} disabled={total == 0}
                    onclick={link.callback(move |_| Message::Step(way))}>{ icon.view() }</button>
            }
        };
        let onenter = link.batch_callback(|event: KeyboardEvent| {
            let way = if event.shift_key() { Way::Later } else { Way::Earlier };
            (event.key() == "Enter" && !is_composing(&event)).then_some(Message::Step(way))
        });
        let onkeydown = |event: KeyboardEvent| _ = (event.key() == "Escape" && !is_composing(&event)).then(close);
        html! {
            <div class="find-bar" role="search" aria-label={Text::FindInChat.get()} {onkeydown}>
                <label class="filter">
                    { Icon::Search.view() }
                    <input ref={&self.input} aria-label={Text::FindInChat.get()} placeholder={Text::FindInChat.get()} dir="auto"
                        autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="search"
                        maxlength={QUERY_CHARS.to_string()} value={self.typed.clone()}
                        oninput={link.callback(|event| Message::Typed(typed_in(&event)))} onkeydown={onenter} />
                    <span role="status">{ count }</span>
                </label>
                { step(Icon::ArrowUp, Text::EarlierMatch, Way::Earlier) }
                { step(Icon::ArrowDown, Text::LaterMatch, Way::Later) }
                <p aria-live="polite">{ self.note(context) }</p>
                { ui::icon_button(Icon::Close, Text::CloseFind.get(), ui::on(close)) }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        // By a message, so as to come after the composer of a chat that has just opened, which takes the focus too.
        if std::mem::take(&mut self.to_focus) {
            context.link().send_message(Message::Requested);
        }
        self.paint_soon(context);
        let props = context.props();
        if self.wants_older(props) && props.is_current && props.chat.older == Some(Loading::Idle) {
            load_older(props);
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        let session = &context.props().request.session;
        shell::change(|state| {
            state.finding.in_chat.take_if(|request| request.session == *session);
            state.finding.sought = None;
        });
    }
}

impl Bar {
    fn take_request(&mut self, props: &Props) {
        let typed = take_early().typed;
        // A keyboard would cover the message that was asked for.
        if props.request.goal.is_none() || !page::is_touch() {
            ui::focus(&self.input);
        }
        if typed.is_empty() {
            self.input.cast::<HtmlInputElement>().iter().for_each(HtmlInputElement::select);
        } else {
            self.matches.look_for(&typed);
            (self.typed, self.spot, self.goal) = (typed, None, props.request.goal.clone());
            self.follow(props);
        }
    }

    fn follow(&mut self, props: &Props) {
        if self.matches.phrase().is_empty() {
            return;
        }
        self.matches.follow(&props.chat.timeline);
        let spot = match &self.goal {
            Some(goal) if !self.matches.has_row(&goal.row) => None,
            goal => {
                let exact = goal.as_ref().and_then(|goal| self.matches.first_in(&goal.row, goal.kind));
                exact.or_else(|| self.matches.nearest(self.spot.as_ref()))
            }
        };
        if spot != self.spot {
            self.go(spot, props);
        }
    }

    fn go(&mut self, spot: Option<Spot>, props: &Props) {
        self.wishes += 1;
        let item = spot.as_ref().and_then(|spot| props.chat.timeline.iter().nth(self.matches.locate(spot)?.place));
        (self.to_reveal, self.spot, self.painting) = (spot.is_some(), spot, None);
        shell::change(|state| state.finding.sought = item.map(|item| (item.id.clone(), self.wishes)));
    }

    /// Whether a goal that has not been found may still be on an older page.
    fn goal_is_older(&self, chat: &ChatView) -> Option<bool> {
        let goal = self.goal.as_ref().filter(|_| self.spot.is_none())?;
        let oldest = chat.timeline.iter().find_map(|item| item.at);
        Some(chat.older.is_some() && oldest.is_none_or(|oldest| oldest >= goal.at))
    }

    fn wants_older(&self, Props { chat, rows, .. }: &Props) -> bool {
        let can = chat.online && matches!(chat.older, Some(Loading::Idle | Loading::Busy));
        can && !self.matches.phrase().is_empty() && (*rows < self.reach || self.goal_is_older(chat) == Some(true))
    }

    /// Says what has not been searched.
    fn note(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let offer = |words: String, name| {
            html! { <>{ words }{ ui::button(name, "small", context.link().callback(|_| Message::Further)) }</> }
        };
        match &props.chat.older {
            _ if self.matches.phrase().is_empty() => Html::default(),
            _ if props.is_current && self.goal_is_older(&props.chat) == Some(false) => Text::HitIsGone.get().into(),
            _ if self.wants_older(props) => Text::FindingEarlier.get().into(),
            None => Html::default(),
            Some(_) if !props.chat.online => Text::FindOffline.get().into(),
            Some(Loading::Failed(cause)) => offer(Text::OlderFailed.with(&[("cause", cause)]), Text::TryAgain),
            Some(_) => {
                offer(Text::FoundInNewest.with(&[("count", &intl::count(props.rows as u64))]), Text::FindFurther)
            }
        }
    }

    fn paint_soon(&mut self, context: &Context<Self>) {
        self.paint_in(if self.to_reveal { 0 } else { PAINT_MS }, context);
    }

    fn paint_in(&mut self, delay: u32, context: &Context<Self>) {
        let link = context.link().clone();
        self.painting.get_or_insert_with(|| Timeout::new(delay, move || link.send_message(Message::Paint)));
    }

    fn paint(&mut self, context: &Context<Self>) {
        self.painting = None;
        self.marks = self.marks.take().or_else(|| Marks::new(context.link().callback(|()| Message::Moved)));
        let current = self.spot.as_ref().and_then(|spot| self.matches.locate(spot));
        self.to_reveal = self.marks.as_ref().is_some_and(|marks| !marks.paint(&self.matches, current, self.to_reveal));
        if self.to_reveal {
            self.paint_in(PAINT_MS, context);
        }
    }
}

fn load_older(props: &Props) {
    shell::dispatch(Input::Chat(props.request.session.clone(), Event::LoadFar));
}

fn close() {
    shell::change(|state| state.finding.in_chat = None);
    focus_composer();
}
