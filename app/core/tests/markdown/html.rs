//! Writes a tree in the HTML of the specifications' examples, which is also a handy way to state an expected tree.

use std::rc::Rc;

use ganglion_core::markdown::{Align, Block, Document, Inline, Item, List, Row, Table, Target};

pub fn render(markdown: &str) -> String {
    blocks(Document::parse(markdown).blocks())
}

/// The content of a text that is one paragraph.
pub fn render_line(markdown: &str) -> String {
    match Document::parse(markdown).blocks() {
        [only] => match &**only {
            Block::Paragraph(content) => inlines(content),
            other => panic!("{markdown:?} is no paragraph: {other:?}"),
        },
        other => panic!("{markdown:?} is not one block: {other:?}"),
    }
}

fn blocks(blocks: &[Rc<Block>]) -> String {
    blocks.iter().map(|each| block(each)).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(content) => format!("<p>{}</p>\n", inlines(content)),
        Block::Heading { level, content } => format!("<h{level}>{}</h{level}>\n", inlines(content)),
        Block::Code(code) => {
            let class = if code.language.is_empty() { String::new() } else { format!("language-{}", code.language) };
            format!("<pre><code{}>{}</code></pre>\n", attribute("class", &class), escape(&code.text))
        }
        Block::Quote(content) => format!("<blockquote>\n{}</blockquote>\n", blocks(content)),
        Block::List(content) => list(content),
        Block::Table(content) => table(content),
        Block::Rule => "<hr />\n".into(),
        Block::RawHtml(html) => html.clone(),
    }
}

fn list(list: &List) -> String {
    let items: String = list.items.iter().map(|each| item(each, list.tight)).collect();
    match list.start {
        None => format!("<ul>\n{items}</ul>\n"),
        Some(1) => format!("<ol>\n{items}</ol>\n"),
        Some(start) => format!("<ol start=\"{start}\">\n{items}</ol>\n"),
    }
}

fn item(item: &Item, tight: bool) -> String {
    let mut html = String::from(match item.checked {
        None => "<li>",
        Some(false) => r#"<li><input disabled="" type="checkbox"> "#,
        Some(true) => r#"<li><input checked="" disabled="" type="checkbox"> "#,
    });
    for each in &item.blocks {
        match &**each {
            Block::Paragraph(content) if tight => html += &inlines(content),
            other if html.ends_with('\n') => html += &block(other),
            other => html += &format!("\n{}", block(other)),
        }
    }
    html + "</li>\n"
}

fn table(table: &Table) -> String {
    let row = |row: &Row, tag: &str| {
        let cells = row.cells.iter().zip(&table.align).map(|(cell, align)| {
            let align = match align {
                Align::None => "",
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            };
            format!("<{tag}{}>{}</{tag}>\n", attribute("align", align), inlines(cell))
        });
        format!("<tr>\n{}</tr>\n", cells.collect::<String>())
    };
    let rows: String = table.rows.iter().map(|each| row(each, "td")).collect();
    let body = if rows.is_empty() { rows } else { format!("<tbody>\n{rows}</tbody>\n") };
    format!("<table>\n<thead>\n{}</thead>\n{body}</table>\n", row(&table.head, "th"))
}

fn inlines(content: &[Inline]) -> String {
    let texts_touch = content.windows(2).any(|pair| matches!(pair, [Inline::Text(_), Inline::Text(_)]));
    assert!(!texts_touch && !content.contains(&Inline::Text(String::new())), "needless text nodes in {content:?}");
    content.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(text) => escape(text),
        Inline::Code(code) => format!("<code>{}</code>", escape(code)),
        Inline::Math(formula) if formula.display => format!("⟦{}⟧", formula.source),
        Inline::Math(formula) => format!("⟨{}⟩", formula.source),
        Inline::Emphasis(content) => format!("<em>{}</em>", inlines(content)),
        Inline::Strong(content) => format!("<strong>{}</strong>", inlines(content)),
        Inline::Strike(content) => format!("<del>{}</del>", inlines(content)),
        Inline::Link { target, title, content } => {
            format!("<a href=\"{}\"{}>{}</a>", address(target), attribute("title", title), inlines(content))
        }
        Inline::Image { source, title, alt } => {
            format!("<img src=\"{}\" alt=\"{}\"{} />", address(source), escape(alt), attribute("title", title))
        }
        Inline::SoftBreak => "\n".into(),
        Inline::HardBreak => "<br />\n".into(),
    }
}

fn address(target: &Target) -> String {
    let (Target::Web(address) | Target::Embedded(address) | Target::Inert(address)) = target;
    let encode = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-_.+!*(),%#@?=;:/&$~'".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    escape(&address.bytes().map(encode).collect::<String>())
}

fn attribute(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", escape(value)) }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn unescape(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")
}
