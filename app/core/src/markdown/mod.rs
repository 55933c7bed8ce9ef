//! GitHub-flavoured markdown, parsed by block.
