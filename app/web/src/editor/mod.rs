//! The editor, and the tabs of open files.
