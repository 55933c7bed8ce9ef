//! Words of themes, fonts and sounds.

catalog! {}
