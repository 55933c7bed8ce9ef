//! Words of the editor.

catalog! {}
