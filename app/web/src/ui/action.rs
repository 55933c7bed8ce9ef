//! Something that the palette can do.

use super::Icon;
use yew::Callback;

#[derive(Clone, PartialEq)]
pub struct Action {
    pub icon: Icon,
    pub label: String,
    pub run: Callback<()>,
}
