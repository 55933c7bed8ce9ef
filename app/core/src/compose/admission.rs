//! Which files a message can take, and how far a picture must shrink.

use crate::{console::ENVELOPE_BYTES, gateway::Hello, outbox::Attached, text::Text};

pub const MOST_FILES: usize = 20;
const USUAL_FILE_BYTES: u64 = 19_464_192;
const USUAL_IMAGE_BYTES: u64 = 6 << 20;
/// The pixels of a 4K screen. No model sees more, so more only slows the upload.
const MOST_PIXELS: f64 = 3840.0 * 2160.0;
/// Room for a file's name and type in the frame.
const FILE_ENVELOPE_BYTES: u64 = 1024;

/// The gateway's limits, in bytes. While offline, those that gateways usually have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    pub file: u64,
    pub image: u64,
    pub frame: u64,
}

impl Allowance {
    pub fn of(hello: Option<&Hello>) -> Self {
        let file = hello.and_then(|hello| hello.max_file_bytes).unwrap_or(USUAL_FILE_BYTES);
        Self {
            file,
            image: hello.and_then(|hello| hello.max_image_bytes).unwrap_or(USUAL_IMAGE_BYTES).min(file),
            frame: hello.map_or(Hello::USUAL_FRAME_BYTES, |hello| hello.max_frame_bytes) as u64,
        }
    }

    /// Whether one more file fits beside `others`. It needs only the size, so nothing is read in vain.
    pub fn admit(self, name: &str, media_type: &str, bytes: u64, others: &[Attached]) -> Result<(), String> {
        let limit = if is_picture(media_type) { self.image } else { self.file };
        let refusal = match bytes {
            0 => Text::FileEmpty,
            _ if others.len() >= MOST_FILES => Text::FilesTooMany,
            _ if bytes > limit => Text::FileTooLarge,
            _ if in_frame(others) + on_wire(bytes) > self.frame => Text::FileWontFit,
            _ => return Ok(()),
        };
        let (size, limit, count) = (size_of(bytes), size_of(limit), MOST_FILES.to_string());
        Err(refusal.with(&[("name", name), ("size", &size), ("limit", &limit), ("count", &count)]))
    }

    /// Why the words and the files cannot go together, if they cannot.
    pub fn objection(self, text: &str, files: &[Attached]) -> Option<String> {
        let words = serde_json::Value::from(text).to_string().len() as u64;
        (in_frame(files) + words > self.frame)
            .then(|| Text::MessageWontFit.with(&[("limit", &size_of(self.frame / 4 * 3))]))
    }
}

/// An SVG is a document to the gateway.
pub fn is_picture(media_type: &str) -> bool {
    media_type.starts_with("image/") && !media_type.contains("svg")
}

/// Whether a picture can go as it is: small enough, and of a type that every model reads.
pub fn is_fit_picture(media_type: &str, (width, height): (u32, u32), bytes: u64, limit: u64) -> bool {
    let common = matches!(media_type, "image/png" | "image/jpeg" | "image/webp" | "image/gif");
    common && bytes <= limit && f64::from(width) * f64::from(height) <= MOST_PIXELS
}

/// The sizes to try for a picture, largest first, each with half the pixels of the last.
pub fn smaller_sizes((width, height): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let (width, height) = (f64::from(width), f64::from(height));
    let first = (MOST_PIXELS / (width * height)).sqrt().min(1.0);
    let scales = std::iter::successors(Some(first), |scale| Some(scale * std::f64::consts::FRAC_1_SQRT_2));
    scales.take(12).map(move |scale| (((width * scale) as u32).max(1), ((height * scale) as u32).max(1)))
}

fn on_wire(bytes: u64) -> u64 {
    bytes.div_ceil(3) * 4 + FILE_ENVELOPE_BYTES
}

fn in_frame(files: &[Attached]) -> u64 {
    files.iter().map(|file| on_wire(file.bytes)).sum::<u64>() + ENVELOPE_BYTES as u64
}

pub fn size_of(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        1024..1_048_576 => format!("{} KiB", bytes.div_ceil(1024)),
        _ => {
            let tenths = (bytes * 10 + (1 << 19)) >> 20;
            format!("{}.{} MiB", tenths / 10, tenths % 10)
        }
    }
}
