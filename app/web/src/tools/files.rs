//! The files of a message or a tool's result: pictures, players, and cards to download from.

use super::{
    lightbox::Lightbox,
    locate::{Located, download, use_located},
};
use crate::{
    platform::intl,
    ui::{self, Icon},
};
use ganglion_core::{
    chat::media::{File, Found, Kind, Source, Trouble},
    ids::SessionKey,
    text::Text,
};
use std::rc::Rc;
use web_sys::{HtmlMediaElement, Url};
use yew::prelude::*;

const AT_FIRST: usize = 24;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub files: Vec<File>,
}

#[component]
pub fn Files(Props { session, files }: &Props) -> Html {
    let (limit, viewed) = (use_state(|| AT_FIRST), use_state(|| None::<File>));
    let onview = use_callback(viewed.setter(), |file, viewed| viewed.set(file));
    let views = files.iter().take(*limit).enumerate().map(|(place, file)| match &file.source {
        Source::Web(address) => html! { <Remote key={format!("{place} {address}")} session={session.clone()} file={file.clone()} onview={&onview} /> },
        _ => html! { <Local key={place} session={session.clone()} file={file.clone()} onview={&onview} /> },
    });
    let more = files.len().saturating_sub(*limit).min(AT_FIRST);
    let show_more = ui::on({
        let limit = limit.clone();
        move || limit.set(*limit + AT_FIRST)
    });
    html! {
        <div class="media-files">
            <>{ for views }</>
            if more > 0 {
                <button type="button" class="button small" onclick={show_more}>{ Text::MediaMoreFiles.with(&[("count", &more.to_string())]) }</button>
            }
            if let Some(file) = &*viewed { <Lightbox session={session.clone()} first={file.clone()} onclose={onview.reform(|()| None)} /> }
        </div>
    }
}

#[derive(Properties, PartialEq, Clone)]
struct FileProps {
    session: SessionKey,
    file: File,
    onview: Callback<Option<File>>,
}

#[component]
fn Local(props: &FileProps) -> Html {
    let FileProps { session, file, .. } = props;
    let Located { outcome, retry, onerror } = use_located(session, file);
    let found = match outcome.transpose() {
        Ok(found) => found,
        Err(trouble) => return troubled(session, file, &trouble, retry),
    };
    let bytes = found.as_ref().and_then(|found| found.bytes).or(file.bytes);
    let head = card(file, bytes.map(size).unwrap_or_default().into(), download_button(session, file));
    match (file.kind, found) {
        (Kind::Image, found) => picture(props, found.map(|found| found.address), onerror),
        (Kind::Audio | Kind::Video, Some(Found { address, .. })) => html! {
            <div class="media-card player">{ head }<Player file={file.clone()} {address} {onerror} /></div>
        },
        _ => html! { <div class="media-card">{ head }</div> },
    }
}

/// Fetching a file tells its host whatever the address holds, so nothing is fetched before a click.
#[component]
fn Remote(props: &FileProps) -> Html {
    let (asked, failed) = (use_state(|| false), use_state(|| false));
    let Source::Web(address) = &props.file.source else { return Html::default() };
    if *asked {
        let onerror = ui::on(move || {
            asked.set(false);
            failed.set(true);
        });
        return picture(props, Some(address.clone()), onerror);
    }
    let host = Url::new(address).map(|url| url.host()).unwrap_or_default();
    let action = if props.file.kind == Kind::Image {
        let label = if *failed { Text::ImageFailed } else { Text::LoadImage }.with(&[("host", &host)]);
        html! { <button type="button" class="button small" title={address.clone()} onclick={move |_| asked.set(true)}>{ label }</button> }
    } else {
        let label = Text::MediaOpenAt.with(&[("host", &host)]);
        html! { <a class="button small" href={address.clone()} title={address.clone()} target="_blank" rel="noopener noreferrer">{ label }</a> }
    };
    html! { <div class="media-card">{ card(&props.file, Html::default(), action) }</div> }
}

/// Its height is fixed, so the chat does not move when it arrives.
fn picture(FileProps { file, onview, .. }: &FileProps, address: Option<Rc<str>>, onerror: Callback<Event>) -> Html {
    let viewed = file.clone();
    let style = file.pixels.map(|(width, height)| format!("aspect-ratio: auto {width} / {height}"));
    html! {
        <button type="button" class="media-picture" aria-label={Text::MediaView.with(&[("name", &file.name)])}
            onclick={onview.reform(move |_| Some(viewed.clone()))}>
            if let Some(src) = address {
                <img loading="lazy" decoding="async" referrerpolicy="no-referrer" alt={file.name.clone()} {style} {src} {onerror} />
            }
        </button>
    }
}

#[derive(Properties, PartialEq)]
struct PlayerProps {
    file: File,
    address: Rc<str>,
    onerror: Callback<Event>,
}

/// When a ticket runs out it gets a new address, and goes on from where it was.
#[component]
fn Player(PlayerProps { file, address, onerror }: &PlayerProps) -> Html {
    let stopped = use_mut_ref(|| None::<(f64, bool)>);
    let onerror = onerror.reform({
        let stopped = stopped.clone();
        move |event: Event| {
            let player: HtmlMediaElement = event.target_unchecked_into();
            stopped.replace(Some((player.current_time(), !player.paused())));
            event
        }
    });
    let onloadedmetadata = move |event: Event| {
        let player: HtmlMediaElement = event.target_unchecked_into();
        if let Some((time, was_playing)) = stopped.take() {
            player.set_current_time(time);
            _ = was_playing.then(|| player.play());
        }
    };
    let tag = if file.kind == Kind::Video { "video" } else { "audio" };
    html! { <@{tag} controls=true preload="metadata" aria-label={file.name.clone()} src={address.clone()} {onerror} {onloadedmetadata} /> }
}

pub fn troubled(session: &SessionKey, file: &File, trouble: &Trouble, retry: Callback<()>) -> Html {
    let action = match (trouble, &file.source) {
        (Trouble::Unreadable, _) => download_button(session, file),
        (_, Source::Rejected(_) | Source::Unknown) => Html::default(),
        _ => ui::icon_button(Icon::Retry, Text::TryAgain.get(), retry.reform(drop)),
    };
    let icon = if *trouble == Trouble::Offline { Icon::Offline } else { Icon::Alert };
    html! { <div class="media-card troubled">{ row(icon, file, trouble.words().into(), action) }</div> }
}

fn card(file: &File, detail: Html, action: Html) -> Html {
    let icon = match file.kind {
        Kind::Image => Icon::Image,
        Kind::Audio | Kind::Video => Icon::Play,
        Kind::Other => Icon::File,
    };
    row(icon, file, detail, action)
}

fn row(icon: Icon, file: &File, detail: Html, action: Html) -> Html {
    html! { <div class="media-row">{ icon.view() }<p><b dir="auto">{ &*file.name }</b><small>{ detail }</small></p>{ action }</div> }
}

pub fn download_button(session: &SessionKey, file: &File) -> Html {
    let (label, session, file) = (Text::MediaDownload.with(&[("name", &file.name)]), session.clone(), file.clone());
    ui::icon_button(Icon::Download, label, ui::on(move || download(&session, &file)))
}

pub fn size(bytes: u64) -> String {
    let (unit, per) = match bytes {
        ..1000 => (Text::MediaBytes, 1),
        1000..10_000_000 => (Text::MediaKilobytes, 1000),
        10_000_000..10_000_000_000 => (Text::MediaMegabytes, 1_000_000),
        _ => (Text::MediaGigabytes, 1_000_000_000),
    };
    unit.with(&[("size", &intl::count(bytes.saturating_add(per / 2) / per))])
}
