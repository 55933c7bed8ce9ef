//! Words of themes, fonts and sounds.

catalog! {
    SplitterHint = "Drag to resize. Double-click to reset.",
    SplitterSessions = "Width of the session list",
    SplitterInspector = "Width of the inspector",
    SplitterBoard = "Width of the board’s panel",
}
