//! Where a link or an image may lead. Addresses are allowed by a list, so an unknown disguise is inert.

const WEB: [&str; 2] = ["http://", "https://"];
const CONTACT: [&str; 2] = ["mailto:", "tel:"];
/// SVG is left out because it can hold scripts.
const RASTER_FORMATS: [&str; 7] = ["png", "jpeg", "jpg", "gif", "webp", "avif", "bmp"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// `http` or `https`; for a link, `mailto` and `tel` too.
    Web(String),
    /// A raster image in a `data:` address. Never the target of a link.
    Embedded(String),
    /// Anything else. It may be shown, but must not reach an `href` or a `src`.
    Inert(String),
}

impl Target {
    pub(crate) fn of_link(address: String) -> Self {
        if has_scheme(&address, &WEB) || has_scheme(&address, &CONTACT) {
            Self::Web(address)
        } else {
            Self::Inert(address)
        }
    }

    pub(super) fn of_image(address: String) -> Self {
        if has_scheme(&address, &WEB) {
            Self::Web(address)
        } else if is_raster_data(&address) {
            Self::Embedded(address)
        } else {
            Self::Inert(address)
        }
    }
}

/// Browsers drop some control characters, so an address that has one does not lead where it seems to.
fn has_scheme(address: &str, schemes: &[&str]) -> bool {
    schemes.iter().any(|scheme| after_prefix(address, scheme).is_some()) && !address.contains(char::is_control)
}

fn is_raster_data(address: &str) -> bool {
    after_prefix(address, "data:image/")
        .and_then(|rest| rest.split_once([';', ',']))
        .is_some_and(|(format, _)| RASTER_FORMATS.iter().any(|raster| raster.eq_ignore_ascii_case(format)))
}

/// `strip_prefix` in any letter case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
