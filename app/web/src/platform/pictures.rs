//! Reads a chosen file, and scales a picture.

use gloo::{
    events::EventListener,
    utils::{document, window},
};
use js_sys::{JsString, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, FileReader, HtmlCanvasElement, ImageBitmap};

const JPEG: &str = "image/jpeg";
const QUALITY: f64 = 0.88;
const THUMBNAIL_SIDE: f64 = 96.0;

/// Upright: the browser applies the camera's rotation as it decodes.
pub struct Picture(ImageBitmap);

impl Picture {
    pub async fn decode(file: &Blob) -> Option<Self> {
        Some(Self(JsFuture::from(window().create_image_bitmap_with_blob(file).ok()?).await.ok()?.unchecked_into()))
    }

    pub fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    /// As PNG if `lossless`, else as JPEG.
    pub async fn scaled(&self, size: (u32, u32), lossless: bool) -> Option<Blob> {
        let canvas = self.drawn(size, !lossless).ok()?;
        let media_type = if lossless { "image/png" } else { JPEG };
        let made = Promise::new(&mut |done, failed| {
            if canvas.to_blob_with_type_and_encoder_options(&done, media_type, &QUALITY.into()).is_err() {
                _ = failed.call0(&JsValue::NULL);
            }
        });
        JsFuture::from(made).await.ok()?.dyn_into().ok()
    }

    pub fn thumbnail(&self) -> Option<String> {
        let (width, height) = (f64::from(self.0.width()), f64::from(self.0.height()));
        let scale = THUMBNAIL_SIDE / width.max(height);
        let size = ((width * scale).ceil() as u32, (height * scale).ceil() as u32);
        self.drawn(size, true).ok()?.to_data_url_with_type(JPEG).ok()
    }

    /// In a JPEG, what was transparent would be black.
    fn drawn(&self, (width, height): (u32, u32), on_white: bool) -> Result<HtmlCanvasElement, JsValue> {
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(width);
        canvas.set_height(height);
        let pen: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        if on_white {
            pen.set_fill_style_str("white");
            pen.fill_rect(0.0, 0.0, width.into(), height.into());
        }
        js_sys::Reflect::set(&pen, &"imageSmoothingQuality".into(), &"high".into())?;
        pen.draw_image_with_image_bitmap_and_dw_and_dh(&self.0, 0.0, 0.0, width.into(), height.into())?;
        Ok(canvas)
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// It stays a JavaScript string, since the module's memory would never shrink again.
pub async fn base64(file: &Blob) -> Option<JsValue> {
    let reader = FileReader::new().ok()?;
    let mut listener = None;
    let ended = Promise::new(&mut |done, _| {
        listener = Some(EventListener::once(&reader, "loadend", move |_| _ = done.call0(&JsValue::NULL)));
    });
    reader.read_as_data_url(file).ok()?;
    JsFuture::from(ended).await.ok()?;
    let address: JsString = reader.result().ok()?.dyn_into().ok()?;
    let start = u32::try_from(address.index_of(";base64,", 0)).ok()? + ";base64,".len() as u32;
    Some(address.slice(start, address.length()).into())
}

pub async fn first_bytes(file: &Blob, count: i32) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(file.slice_with_i32_and_i32(0, count).ok()?.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}
