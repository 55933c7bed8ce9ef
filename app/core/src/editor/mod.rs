//! The rules of the editor.
