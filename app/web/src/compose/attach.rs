//! Makes attachments of files: checks them, scales pictures, and stores them with the draft.

use crate::{
    platform::{
        self,
        pictures::{self, Picture},
        random,
    },
    shell::{self, trays},
    tools,
};
use ganglion_core::{
    budget,
    chat::media::{self, Trouble},
    compose::admission::{self, Allowance},
    ids::{FileId, SessionKey},
    outbox::Attached,
    text::Text,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, File, FilePropertyBag};

/// Holds as much text as the gateway gives the model.
const SAMPLE_BYTES: i32 = 240_000;
/// Decoding a file beyond this could take the tab down.
const LARGEST_PICTURE_BYTES: f64 = 200e6;

enum Job {
    Attach(SessionKey, File),
    Then(Box<dyn FnOnce()>),
}

thread_local! {
    /// One at a time, since each is checked against those before it and a decoded photo is large.
    static JOBS: RefCell<VecDeque<Job>> = RefCell::default();
    static WORKING: Cell<bool> = const { Cell::new(false) };
}

pub fn attach(session: SessionKey, files: Vec<File>) {
    trays::edit(&session, |tray| (tray.preparing, tray.refusals) = (tray.preparing + files.len(), vec![]));
    files.into_iter().for_each(|file| enqueue(Job::Attach(session.clone(), file)));
}

pub fn when_prepared(then: impl FnOnce() + 'static) {
    enqueue(Job::Then(Box::new(then)));
}

fn enqueue(job: Job) {
    JOBS.with_borrow_mut(|jobs| jobs.push_back(job));
    if WORKING.replace(true) {
        return;
    }
    spawn_local(async {
        while let Some(job) = JOBS.with_borrow_mut(VecDeque::pop_front) {
            match job {
                Job::Then(then) => then(),
                Job::Attach(session, file) => {
                    let others = trays::edit(&session, |tray| tray.files.clone());
                    let prepared = prepare(&session, &file, &others).await;
                    trays::edit(&session, |tray| {
                        tray.preparing = tray.preparing.saturating_sub(1);
                        match prepared {
                            Ok(file) if tray.files.contains(&file) => {}
                            Ok(file) => tray.files.push(file),
                            Err(refusal) => tray.refusals.push(refusal),
                        }
                    });
                }
            }
        }
        WORKING.set(false);
    });
}

pub fn allowance() -> Allowance {
    shell::read(|state| Allowance::of(state.console.hello().map(AsRef::as_ref)))
}

pub async fn prepare(session: &SessionKey, file: &File, others: &[Attached]) -> Result<Attached, String> {
    let unreadable = || Text::FileUnreadable.with(&[("name", &file.name())]);
    let start = pictures::first_bytes(file, SAMPLE_BYTES).await.ok_or_else(unreadable)?;
    let decodable = admission::is_picture(&file.type_()) && file.size() <= LARGEST_PICTURE_BYTES;
    let picture = if decodable { Picture::decode(file).await } else { None };
    let scaled = match &picture {
        Some(picture) => fitted(picture, file).await,
        None => None,
    };
    let name =
        scaled.as_ref().filter(|scaled| scaled.type_() != file.type_()).map_or(file.name(), |_| as_jpeg(&file.name()));
    let blob: &Blob = scaled.as_ref().unwrap_or(file);
    let media_type = Some(blob.type_()).filter(|known| !known.is_empty()).unwrap_or("application/octet-stream".into());
    allowance().admit(&file.name(), &media_type, blob.size() as u64, others)?;
    let attached = Attached {
        id: fresh_id(),
        name: name.into(),
        media_type: media_type.into(),
        bytes: blob.size() as u64,
        tokens: picture
            .as_ref()
            .map(Picture::size)
            .map_or_else(|| budget::of_file(&start), |(width, height)| budget::of_picture(width, height)),
        thumbnail: picture.and_then(|picture| picture.thumbnail()).map(Into::into),
    };
    trays::keep(session, &attached, pictures::base64(blob).await.ok_or_else(unreadable)?).await;
    Ok(attached)
}

/// `None` if the picture can go as it is. A PNG stays one if that fits, since it is likely a screenshot.
async fn fitted(picture: &Picture, file: &File) -> Option<Blob> {
    let limit = allowance().image;
    if admission::is_fit_picture(&file.type_(), picture.size(), file.size() as u64, limit) {
        return None;
    }
    let sizes = || admission::smaller_sizes(picture.size());
    let lossless = sizes().take(usize::from(file.type_() == "image/png")).map(|size| (size, true));
    for (size, lossless) in lossless.chain(sizes().map(|size| (size, false))) {
        if let Some(blob) = picture.scaled(size, lossless).await.filter(|blob| blob.size() as u64 <= limit) {
            return Some(blob);
        }
    }
    None
}

fn as_jpeg(name: &str) -> String {
    format!("{}.jpg", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// They sort by time, which keeps a draft's files in order.
fn fresh_id() -> FileId {
    format!("{:015}-{}", platform::now(), random::uuid()).as_str().into()
}

/// Fetches a sent message's files, and says of each that cannot be had why not. The gateway hands back only some
/// of them when it takes a message off.
pub fn fetch_again(session: SessionKey, mut wanted: Vec<media::File>, then: Box<dyn FnOnce(Vec<File>, Vec<String>)>) {
    let Some(last) = wanted.pop() else { return then(vec![], vec![]) };
    let name = last.name.clone();
    tools::fetch_file(session.clone(), last, move |fetched| {
        let file = fetched.and_then(|blob| {
            let options = FilePropertyBag::new();
            options.set_type(&blob.type_());
            File::new_with_blob_sequence_and_options(&js_sys::Array::of1(&blob), &name, &options)
                .map_err(|_| Trouble::Unreadable)
        });
        let add = move |mut files: Vec<File>, mut misses: Vec<String>| {
            match file {
                Ok(file) => files.push(file),
                Err(trouble) => misses.push(Text::FileNotFetched.with(&[("name", &name), ("cause", trouble.words())])),
            }
            then(files, misses);
        };
        fetch_again(session, wanted, Box::new(add));
    });
}
