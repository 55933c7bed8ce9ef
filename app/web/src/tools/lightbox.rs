//! One image over the whole window, with the chat's other images a key away.

use super::{
    files::{download_button, troubled},
    locate::{Located, use_located},
};
use crate::{
    shell,
    ui::{self, Icon},
};
use ganglion_core::{
    chat::media::{File, Kind, Source},
    ids::SessionKey,
    text::Text,
};
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

/// Each level doubles the size.
const DEEPEST_ZOOM: i32 = 4;
const SWIPE: i32 = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub first: File,
    pub onclose: Callback<()>,
}

pub enum Message {
    Step(isize),
    Zoom(i32),
    Key(KeyboardEvent),
    Click(MouseEvent),
    Touch(Option<i32>),
    Lift(i32),
}

pub struct Lightbox {
    dialog: NodeRef,
    stage: NodeRef,
    images: Vec<File>,
    place: usize,
    zoom: i32,
    /// The image's width when it fits the stage.
    fitted: f64,
    /// The point to bring to the middle after a zoom, in shares of the image's width and height.
    aim: Option<(f64, f64)>,
    touched_at: Option<i32>,
}

impl Component for Lightbox {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { session, first, .. } = context.props();
        // Stepping through must not fetch from other sites.
        let is_shown = |file: &&File| {
            file.kind == Kind::Image
                && (*file == first || !matches!(file.source, Source::Web(_) | Source::Rejected(_) | Source::Unknown))
        };
        let mut images: Vec<File> =
            shell::read(|state| state.console.chat(session).timeline.files().filter(is_shown).cloned().collect());
        images.extend((!images.contains(first)).then(|| first.clone()));
        let place = images.iter().position(|image| image == first).unwrap_or(0);
        let (dialog, stage) = Default::default();
        Self { dialog, stage, images, place, zoom: 0, fitted: 0.0, aim: None, touched_at: None }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Step(by) => self.step(by),
            Message::Zoom(by) => self.zoom_to(self.zoom + by, None),
            Message::Key(event) => self.press(&event),
            Message::Click(event) if event.target_unchecked_into::<Element>().tag_name() == "IMG" => {
                self.zoom_to(
                    if self.zoom == 0 { 1 } else { 0 },
                    Some((event.client_x().into(), event.client_y().into())),
                );
            }
            Message::Click(event)
                if event.target_unchecked_into::<Element>().class_list().contains("lightbox-stage") =>
            {
                ui::dismiss(&event)
            }
            Message::Click(_) => {}
            Message::Touch(x) => self.touched_at = x.filter(|_| self.zoom == 0),
            Message::Lift(x) => {
                if let Some(moved) = self.touched_at.take().map(|from| from - x).filter(|moved| moved.abs() > SWIPE) {
                    self.step(moved.signum() as isize);
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Props { session, onclose, .. }, link) = (context.props(), context.link());
        let Some(file) = self.images.get(self.place) else { return Html::default() };
        let count = self.images.len();
        let place =
            Text::LightboxPlace.with(&[("place", &(self.place + 1).to_string()), ("count", &count.to_string())]);
        // A disabled button would drop the focus, and with it the keys.
        let zoom = |label: Text, sign: &'static str, by: i32, spent: bool| {
            html! {
                <button type="button" class="icon-button" aria-label={label.get()} title={label.get()} aria-disabled={spent.to_string()}
                    onclick={link.callback(move |_| Message::Zoom(by))}>{ sign }</button>
            }
        };
        let width = (self.zoom > 0).then(|| self.fitted * f64::from(1 << self.zoom));
        let onpointerdown = link.callback(|event: PointerEvent| {
            Message::Touch((event.pointer_type() == "touch" && event.is_primary()).then(|| event.client_x()))
        });
        html! {
            <dialog class="lightbox" ref={&self.dialog} aria-label={file.name.clone()} onclose={onclose.reform(drop)} onkeydown={link.callback(Message::Key)}>
                <div class="lightbox-bar">
                    <p aria-live="polite"><b dir="auto">{ &*file.name }</b>if count > 1 { <span class="hint">{ place }</span> }</p>
                    { zoom(Text::LightboxZoomOut, "−", -1, self.zoom == 0) }
                    { zoom(Text::LightboxZoomIn, "+", 1, self.zoom == DEEPEST_ZOOM) }
                    { download_button(session, file) }
                    { ui::icon_button(Icon::Close, Text::Close.get(), Callback::from(|event: MouseEvent| ui::dismiss(&event))) }
                </div>
                <div class={classes!("lightbox-stage", width.map(|_| "zoomed"))} ref={&self.stage} tabindex="0"
                    onclick={link.callback(Message::Click)} {onpointerdown}
                    onpointerup={link.callback(|event: PointerEvent| Message::Lift(event.client_x()))}>
                    <Picture key={self.place} session={session.clone()} file={file.clone()} {width} />
                </div>
                if count > 1 {
                    <div class="lightbox-steps">
                        { ui::icon_button(Icon::Back, Text::LightboxPrevious.get(), link.callback(|_| Message::Step(-1))) }
                        { ui::icon_button(Icon::Back, Text::LightboxNext.get(), link.callback(|_| Message::Step(1))) }
                    </div>
                }
            </dialog>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, first: bool) {
        if let Some(dialog) = self.dialog.cast::<HtmlDialogElement>().filter(|_| first) {
            _ = dialog.show_modal();
            ui::focus(&self.stage);
        }
        if let Some(((x, y), stage)) = self.aim.take().zip(self.stage.cast::<Element>()) {
            stage.set_scroll_left((x * f64::from(stage.scroll_width())) as i32 - stage.client_width() / 2);
            stage.set_scroll_top((y * f64::from(stage.scroll_height())) as i32 - stage.client_height() / 2);
        }
    }
}

impl Lightbox {
    fn step(&mut self, by: isize) {
        let count = self.images.len();
        (self.place, self.zoom) = ((self.place + count).saturating_add_signed(by) % count.max(1), 0);
    }

    /// `point` is in the window. Without one, the middle of the stage stays the middle.
    fn zoom_to(&mut self, level: i32, point: Option<(f64, f64)>) {
        let Some(stage) = self.stage.cast::<Element>() else { return };
        let Ok(Some(image)) = stage.query_selector("img") else { return };
        let (stage, image) = (stage.get_bounding_client_rect(), image.get_bounding_client_rect());
        if image.width() > 0.0 {
            let (x, y) = point.unwrap_or((stage.x() + stage.width() / 2.0, stage.y() + stage.height() / 2.0));
            self.aim = Some(((x - image.x()) / image.width(), (y - image.y()) / image.height()));
            self.fitted = if self.zoom == 0 { image.width() } else { self.fitted };
            self.zoom = level.clamp(0, DEEPEST_ZOOM);
        }
    }

    /// In a zoomed image the arrows scroll, as the browser has them do.
    fn press(&mut self, event: &KeyboardEvent) {
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => {}
            "ArrowLeft" if self.zoom == 0 => self.step(-1),
            "ArrowRight" if self.zoom == 0 => self.step(1),
            "+" | "=" => self.zoom_to(self.zoom + 1, None),
            "-" => self.zoom_to(self.zoom - 1, None),
            "0" => self.zoom_to(0, None),
            _ => {}
        }
    }
}

#[derive(Properties, PartialEq)]
struct PictureProps {
    session: SessionKey,
    file: File,
    width: Option<f64>,
}

#[component]
fn Picture(PictureProps { session, file, width }: &PictureProps) -> Html {
    let Located { outcome, retry, onerror } = use_located(session, file);
    let style = width.map(|width| format!("width: {}px", width as u32));
    match outcome {
        None => ui::skeleton(),
        Some(Ok(found)) => {
            html! { <img referrerpolicy="no-referrer" alt={file.name.clone()} {style} src={found.address} {onerror} /> }
        }
        Some(Err(trouble)) => troubled(session, file, &trouble, retry),
    }
}
