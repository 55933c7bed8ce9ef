//! Charts, math and the buttons of code blocks.

catalog! {}
