//! GitHub-flavoured markdown as a tree of blocks that is cheap to keep up to date while a reply streams.
//!
//! Text goes through `math` and `source` (clean-up), pulldown-cmark, and `blocks` and `inlines` (the tree). `restart` finds the
//! lines from which a later parse may begin, `document` remembers them, and `share` keeps unchanged nodes.

mod autolink;
mod blocks;
mod direction;
mod document;
mod highlight;
mod inlines;
mod math;
mod pass;
mod references;
mod restart;
mod resume;
mod share;
mod snippet;
mod source;
mod target;
mod tree;

pub use direction::Direction;
pub use document::Document;
pub use highlight::{Span, Token, highlight};
pub use target::Target;
pub use tree::{Align, Block, CodeBlock, Formula, Inline, Item, List, MAX_DEPTH, Row, Table};
