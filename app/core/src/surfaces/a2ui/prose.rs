//! The simple markdown that a surface's text may hold.

use super::Node;
use pulldown_cmark::{Event, Options, Parser, Tag};

const DEEPEST: usize = 12;

/// `link` makes the element for an address. A lone paragraph gives only its content.
pub(super) fn prose(text: &str, mut link: impl FnMut(&str) -> Node) -> Vec<Node> {
    let mut nodes = content(&mut Parser::new_ext(text, Options::ENABLE_STRIKETHROUGH), &mut link, 0);
    match nodes.as_mut_slice() {
        [Node::Element { tag: "p", children, .. }] => std::mem::take(children),
        // Such as `1.` or `-`, which as markdown is an empty list.
        _ if !text.contains(char::is_alphabetic) && !text.contains('\n') => vec![Node::Text(text.into())],
        _ => nodes,
    }
}

fn content(events: &mut Parser, link: &mut dyn FnMut(&str) -> Node, depth: usize) -> Vec<Node> {
    let (mut nodes, mut flattened) = (Vec::new(), 0_usize);
    while let Some(event) = events.next() {
        match event {
            Event::Start(_) if depth == DEEPEST => flattened += 1,
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::End(_) => break,
            Event::Start(tag) => {
                let element = match tag {
                    Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => link(&dest_url),
                    Tag::List(Some(start)) => Node::new("ol", "").with("start", start.to_string()),
                    other => Node::new(name_of(&other), ""),
                };
                nodes.push(element.holding(content(events, link, depth + 1)));
            }
            Event::Code(code) => nodes.push(Node::new("code", "").saying(&*code)),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => nodes.push(Node::Text(text.to_string())),
            Event::SoftBreak | Event::HardBreak => nodes.push(Node::new("br", "")),
            Event::Rule => nodes.push(Node::new("hr", "")),
            _ => {}
        }
    }
    nodes
}

fn name_of(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(_) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "s",
        _ => "p",
    }
}
