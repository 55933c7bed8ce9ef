//! Ordinary text within a formula.

use super::{
    Node,
    parser::{Parsed, Parser, first_token, missing},
    symbols,
};

impl Parser<'_> {
    /// The argument of `\text` and its like. Math between dollars in it is math again.
    pub fn words(&mut self) -> Parsed<Node> {
        if !self.eat("{") {
            return self.argument();
        }
        let mut parts = Vec::new();
        let mut text = String::new();
        let mut depth = 1;
        while depth > 0 {
            match self.advance(first_token(self.rest).len()) {
                "" => return Err(missing("}")),
                "{" => depth += 1,
                "}" => depth -= 1,
                "$" if self.rest.contains('$') => {
                    parts.push(Node::leaf("mtext", std::mem::take(&mut text)));
                    parts.push(Node::row(self.row("")?));
                    self.require("$")?;
                }
                // MathML drops an ordinary space at either end.
                token if token.trim().is_empty() || token == "~" => text.push('\u{A0}'),
                token if token.starts_with('\\') => match symbols::find(token, self).map(|atom| atom.node) {
                    Some(Node { name: "mspace", .. }) => text.push('\u{A0}'),
                    Some(symbol) => text += &symbol.text,
                    None => text += token,
                },
                token => text += token,
            }
        }
        parts.push(Node::leaf("mtext", text));
        Ok(Node::row(parts))
    }
}
