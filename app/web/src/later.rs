//! The parts of the app that a first chat can do without.
//!
//! The relay's build moves whatever is reached only through `entrance` to a file of its own, which is fetched once
//! the app is usable. Code that is also used from anywhere else stays, so a mistake costs bytes and never breaks.

use crate::{
    activity, approvals, board, charts, compose, devices, files, find, frames, inspector,
    platform::module,
    sessions::Overlays,
    settings,
    shell::{self, toasts, trays, use_view},
    tools,
    ui::{self, Icon},
    workspace,
};
use ganglion_core::{
    board::Request,
    ids::SessionKey,
    route::{Panel, Spot},
    text::Text,
};
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Part {
    Board(Panel),
    Settings,
    /// On the screen for connecting, the way to each other gateway.
    OtherGateways,
    Devices,
    Workspace(Spot),
    Activity(activity::Part),
    Marker(Request),
    InboxCount,
    /// A session's menu or dialog.
    Overlay,
    Approvals(approvals::Part),
    Charts(charts::Part),
    Compose(compose::Part),
    /// Text that may name a file, and how it is drawn.
    FileMention(AttrValue, Html),
    Find(find::Part),
    Frames(frames::Part),
    Inspector(SessionKey),
    Tools(tools::Part),
}

#[derive(Clone, Copy)]
struct Entrance {
    view: fn(&Part) -> Html,
    start: fn(),
    on_message: fn(compose::Deed),
    attach: fn(SessionKey, Vec<File>),
}

/// The build finds it by this name.
#[inline(never)]
fn entrance() -> Entrance {
    let view = |part: &Part| match part.clone() {
        Part::Board(panel) => html! { <board::BoardScreen {panel} /> },
        Part::Overlay => html! { <Overlays /> },
        Part::Settings => html! { <settings::Settings /> },
        Part::OtherGateways => html! { <settings::OtherGateways /> },
        Part::Devices => html! { <devices::Screen /> },
        Part::Workspace(spot) => html! { <workspace::Screen {spot} /> },
        Part::Activity(part) => activity::view(part),
        Part::Marker(request) => html! { <board::Marker {request} /> },
        Part::InboxCount => html! { <board::InboxCount /> },
        Part::Approvals(part) => approvals::view(part),
        Part::Charts(part) => charts::view(part),
        Part::Compose(part) => compose::view(part),
        Part::FileMention(written, content) => html! { <files::Mention {written}>{ content }</files::Mention> },
        Part::Find(part) => find::view(part),
        Part::Frames(part) => frames::view(part),
        Part::Inspector(session) => html! { <inspector::Tabs {session} /> },
        Part::Tools(part) => tools::view(part),
    };
    let start = || {
        shell::start_board();
        activity::start();
        approvals::start();
        compose::start();
        files::start();
        frames::start();
        settings::start();
    };
    Entrance { view, start, on_message: compose::perform, attach: compose::attach }
}

/// Only once it has loaded. The call is hidden from the compiler, which would otherwise see through it.
fn enter() -> Entrance {
    std::hint::black_box(entrance as fn() -> Entrance)()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Progress {
    #[default]
    Unasked,
    Loading,
    Loaded,
    Failed,
}

type Waiter = Box<dyn FnOnce(Option<Entrance>)>;

thread_local!(static WAITING: RefCell<Vec<Waiter>> = RefCell::default());

fn with(then: impl FnOnce(Option<Entrance>) + 'static) {
    match shell::read(|state| state.later) {
        Progress::Loaded => return then(Some(enter())),
        Progress::Loading => {}
        Progress::Unasked | Progress::Failed => {
            shell::change(|state| state.later = Progress::Loading);
            spawn_local(async {
                let loaded = module::load_later_part().await.is_ok();
                shell::change(|state| state.later = if loaded { Progress::Loaded } else { Progress::Failed });
                if loaded {
                    (enter().start)();
                }
                WAITING.take().into_iter().for_each(|waiter| waiter(loaded.then(enter)));
            });
        }
    }
    WAITING.with_borrow_mut(|waiting| waiting.push(Box::new(then)));
}

/// Loads the later parts if need be, and sets them to work.
pub fn start() {
    if shell::read(|state| state.later) == Progress::Loaded { (enter().start)() } else { with(drop) }
}

/// The same, and tells `failed` if they cannot be had.
pub fn start_or(failed: impl FnOnce() + 'static) {
    with(|entrance| {
        if entrance.is_none() {
            failed();
        }
    });
}

pub fn on_message(deed: compose::Deed) {
    with(move |entrance| match entrance {
        Some(entrance) => (entrance.on_message)(deed),
        None => toasts::show(Text::PartMissingHint.get().into()),
    });
}

pub fn attach(session: SessionKey, files: Vec<File>) {
    // Counted at once, so that Send waits for them.
    trays::edit(&session, |tray| tray.preparing += files.len());
    with(move |entrance| {
        trays::edit(&session, |tray| tray.preparing = tray.preparing.saturating_sub(files.len()));
        match entrance {
            Some(entrance) => (entrance.attach)(session, files),
            None => toasts::show(Text::PartMissingHint.get().into()),
        }
    });
}

/// What a part does until it has loaded.
#[derive(Clone, PartialEq, Default)]
pub enum Until {
    /// Asks for it at once, and shows a skeleton or why it failed.
    #[default]
    Screen,
    /// Asks for it at once, and shows this.
    Showing(Html),
    /// Shows nothing, and leaves the first chat to go first.
    Idle,
    /// The same, but shows this.
    Resting(Html),
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub part: Part,
    #[prop_or_default]
    pub until: Until,
}

#[component]
pub fn Later(Props { part, until }: &Props) -> Html {
    let is_overlay = *part == Part::Overlay;
    let (progress, has_overlay) = *use_view(move |state| (state.later, is_overlay && state.overlay.is_some()));
    use_effect_with((has_overlay, matches!(until, Until::Screen | Until::Showing(_))), move |wanted| match wanted {
        (true, _) => start_or(|| {
            shell::change(|state| state.overlay = None);
            toasts::show(Text::PartMissingHint.get().into());
        }),
        (_, true) if progress != Progress::Loaded => start(),
        _ => {}
    });
    match (progress, until) {
        (Progress::Loaded, _) => (enter().view)(part),
        (_, Until::Idle) => Html::default(),
        (_, Until::Showing(meanwhile) | Until::Resting(meanwhile)) => meanwhile.clone(),
        (Progress::Failed, Until::Screen) => {
            let retry = ui::button(Text::TryAgain, "", ui::on(start));
            ui::empty_state(Icon::Offline, Text::PartMissing.get(), Text::PartMissingHint.get(), retry)
        }
        (_, Until::Screen) => ui::skeleton(),
    }
}
