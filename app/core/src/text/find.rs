//! Search, the palette and exports.

catalog! {
    Search = "Search",
}
