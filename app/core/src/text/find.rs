//! Search, the palette and exports.

catalog! {}
