//! A widget's document at work: its frame, and what it asks of the app.

use super::{
    frame::Frame,
    parts::{elsewhere, note, trouble, with_widgets},
};
use crate::{
    platform::{
        random,
        sandbox::{self, Link, Program},
    },
    shell::{self, use_view},
    ui,
};
use ganglion_core::{
    console::Command,
    surfaces::{Document, Outcome, Owner, Page, Request, Said, Widgets, a2ui::Surfaces},
    text::{self, Text},
};
use serde_json::{Value, json};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use yew::prelude::*;

const LONGEST_MESSAGE: u32 = 2_500_000;
const SURFACE_POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: Rc<str>,
    pub title: Rc<str>,
    pub owner: Owner,
    pub document: Document,
}

/// Answers the widget. A prompt or a link gives whether it went through.
type Reply = Callback<Result<Value, String>>;

#[derive(Clone, PartialEq)]
enum Status {
    Quiet,
    Noted,
    Trouble(String),
    /// There is nothing left to show.
    Broken(String),
    Confirm(Rc<str>, Reply),
    Link(String),
}

#[derive(Clone)]
struct Host {
    owner: Owner,
    status: UseStateHandle<Status>,
    /// Its gestures may be keys that were meant for the app, so the user confirms what it sends or opens.
    took_focus: Rc<Cell<bool>>,
}

#[component]
pub fn Running(Props { id, title, owner, document }: &Props) -> Html {
    let (status, took_focus) = (use_state_eq(|| Status::Quiet), use_memo((), |()| Cell::new(false)));
    let host = Host { owner: owner.clone(), status, took_focus };
    let hosts = use_memo(document.clone(), |document| match document {
        Document::Page(page) => page.hosts(),
        Document::Surfaces(_) => vec![],
    });
    let allowed = use_view({
        let hosts = hosts.clone();
        move |state| state.console.area::<Widgets>().allows(&hosts)
    });
    let program = use_memo(document.clone(), program);
    let surfaces = use_mut_ref(Surfaces::default);
    let _revision = use_memo(document.clone(), |document| {
        if let Document::Surfaces(new) = document {
            let earlier = surfaces.replace(Surfaces::clone(new));
            surfaces.borrow_mut().carry_on(earlier);
        }
    });
    let status = host.status.clone();
    use_effect_with(document.clone(), move |_| {
        if matches!(*status, Status::Broken(_)) {
            status.set(Status::Quiet);
        }
    });

    if !*allowed {
        let words = Text::WidgetWantsHosts.with(&[("hosts", &text::list(hosts.iter()))]);
        let allow = ui::on(move || with_widgets(|widgets| widgets.allow_hosts(&hosts)));
        return note(words, ui::button(Text::WidgetLoad, "small", allow));
    }
    let (onready, onsaid) = match document {
        Document::Page(page) => host.clone().serve_page(page.clone(), title.clone()),
        Document::Surfaces(_) => host.clone().serve_surfaces(surfaces),
    };
    html! {
        <>
            if !matches!(*host.status, Status::Broken(_)) {
                <Frame id={id.clone()} title={title.clone()} {program} content={document.clone()} {onready} {onsaid} />
            }
            <div class="landmark" role="status">{ host.view() }</div>
        </>
    }
}

fn program(document: &Document) -> Program {
    let (policy, style, script) = match document {
        Document::Page(page) => (
            page.policy(),
            "html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }",
            include_str!("../../../../static/sandbox/widget.js"),
        ),
        Document::Surfaces(_) => (
            SURFACE_POLICY.into(),
            include_str!("../../../../static/sandbox/surface.css"),
            include_str!("../../../../static/sandbox/surface.js"),
        ),
    };
    Program { policy, style, library: None, script, longest_message: LONGEST_MESSAGE }
}

impl Host {
    fn serve_page(self, page: Rc<Page>, title: Rc<str>) -> (Callback<Link>, Callback<(Link, Said)>) {
        let onready = move |link: Link| link.send(&json!({ "type": "page", "html": page.html, "title": title }));
        let onsaid = move |(link, said): (Link, Said)| match said {
            Said::TookFocus => self.took_focus.set(true),
            Said::Left => self.status.set(Status::Broken(Text::WidgetLeft.get().into())),
            Said::Error(cause) if *self.status == Status::Quiet => {
                self.status.set(Status::Trouble(Text::WidgetFailed.with(&[("cause", &cause)])));
            }
            Said::Request { id, request, gesture } => {
                let reply = Reply::from(move |outcome| match outcome {
                    Ok(result) => link.send(&json!({ "type": "answer", "id": id, "result": result })),
                    Err(error) => link.send(&json!({ "type": "answer", "id": id, "error": error })),
                });
                match request {
                    Some(request) => self.perform(request, gesture, reply),
                    None => reply.emit(Err(Text::WidgetUnknownRequest.get().into())),
                }
            }
            _ => {}
        };
        (onready.into(), onsaid.into())
    }

    fn serve_surfaces(self, surfaces: Rc<RefCell<Surfaces>>) -> (Callback<Link>, Callback<(Link, Said)>) {
        let draw = Callback::from({
            let (surfaces, status) = (surfaces.clone(), self.status.setter());
            move |link: Link| {
                let drawing = surfaces.borrow_mut().draw();
                match drawing {
                    Ok(drawing) => link.send(&json!({ "type": "drawing", "drawing": drawing })),
                    Err(cause) => status.set(Status::Broken(cause)),
                }
            }
        });
        let redraw = draw.clone();
        let onsaid = move |(link, said)| {
            match said {
                Said::Answers(answers) => surfaces.borrow_mut().learn(answers),
                Said::Input { control, value } => surfaces.borrow_mut().input(&control, value),
                Said::Press { control, gesture } => {
                    let now = String::from(js_sys::Date::new_0().to_iso_string());
                    let request = surfaces.borrow_mut().press(&control, &now);
                    if matches!(request, Some(Request::Action { .. })) {
                        surfaces.borrow_mut().mark_sent();
                    }
                    request.into_iter().for_each(|request| self.perform(request, gesture, Reply::noop()));
                }
                _ => return,
            }
            redraw.emit(link);
        };
        (draw, onsaid.into())
    }

    fn perform(&self, request: Request, gesture: bool, reply: Reply) {
        // The widget shows how its own calls went, and the words awaiting an answer must not change under the user.
        let is_call = matches!(request, Request::Granted(_));
        if matches!(*self.status, Status::Confirm(..)) && !is_call {
            return reply.emit(Ok(false.into()));
        }
        let work = shell::read(|state| state.console.area::<Widgets>()).perform(self.owner.clone(), request, gesture);
        let host = self.clone();
        shell::ask(work, move |outcome| match outcome {
            Ok(Outcome::Say(words)) if !host.took_focus.get() => host.say(words, &reply),
            Ok(Outcome::Say(words) | Outcome::Confirm(words)) => host.status.set(Status::Confirm(words, reply)),
            Ok(Outcome::Noted) => host.status.set(Status::Noted),
            Ok(Outcome::Answer(value)) => reply.emit(Ok(value)),
            Ok(Outcome::Open(address)) => {
                if host.took_focus.get() {
                    host.status.set(Status::Link(address))
                } else {
                    sandbox::open_tab(&address)
                }
                reply.emit(Ok(true.into()));
            }
            Err(cause) if is_call => reply.emit(Err(cause)),
            Err(cause) => {
                host.status.set(Status::Trouble(cause));
                reply.emit(Ok(false.into()));
            }
        });
    }

    fn say(&self, text: Rc<str>, reply: &Reply) {
        shell::command(Command::Say { id: random::run_id(), session: self.owner.session.clone(), text });
        self.status.set(Status::Quiet);
        reply.emit(Ok(true.into()));
    }

    fn view(&self) -> Html {
        let status = self.status.setter();
        let dismiss = ui::on(move || status.set(Status::Quiet));
        match (*self.status).clone() {
            Status::Quiet => Html::default(),
            Status::Noted => note(Text::WidgetNoted.get(), ui::button(Text::Dismiss, "small", dismiss)),
            Status::Trouble(cause) => trouble(cause, ui::button(Text::Dismiss, "small", dismiss)),
            Status::Link(address) => elsewhere(&address),
            Status::Broken(cause) => trouble(cause, Html::default()),
            Status::Confirm(words, reply) => {
                let question = html! { <>{ Text::WidgetConfirm.get() }{ " " }<q dir="auto">{ &*words }</q></> };
                let (host, declined) = (self.clone(), reply.clone());
                let decline = dismiss.reform(move |click| {
                    declined.emit(Ok(false.into()));
                    click
                });
                let send =
                    ui::button(Text::WidgetSend, "small primary", ui::on(move || host.say(words.clone(), &reply)));
                note(question, html! { <>{ ui::button(Text::Cancel, "small", decline) }{ send }</> })
            }
        }
    }
}
