//! What becomes a link, and where a link or an image may lead.

use ganglion_core::markdown::{Block, Document, Inline, Target};

use crate::html::render_line;

fn targets(markdown: &str) -> Vec<Target> {
    let document = Document::parse(markdown);
    let Block::Paragraph(content) = &*document.blocks()[0] else { panic!("{markdown:?} is no paragraph") };
    let target = |inline: &Inline| match inline {
        Inline::Link { target, .. } | Inline::Image { source: target, .. } => Some(target.clone()),
        _ => None,
    };
    content.iter().filter_map(target).collect()
}

fn web(address: &str) -> Target {
    Target::Web(address.into())
}

#[test]
fn hostile_addresses_are_inert_in_every_form() {
    for address in [
        "javascript:alert(1)",
        "JaVaScRiPt:alert(1)",
        "&#106;avascript:alert(1)",
        "javascript&colon;alert(1)",
        "java&Tab;script:alert(1)",
        "java&#10;script:alert(1)",
        "\u{1}javascript:alert(1)",
        " javascript:alert(1)",
        "javascript://https://example.com/%0Aalert(1)",
        "vbscript:msgbox(1)",
        "data:text/html,x",
        "DATA:text/html;base64,PHNjcmlwdD4=",
        "data:image/svg+xml;base64,PHN2Zz4=",
        "data:image/png+xml,x",
        "blob:https://example.com/1",
        "file:///etc/passwd",
        "//example.com",
        "/logout",
        "https:/logout",
        "https://example.com&#9;.example.org",
        "#top",
        "",
    ] {
        let found = targets(&format!("[a](<{address}>) ![a](<{address}>) [b] ![b]\n\n[b]: <{address}>"));
        assert!(found.len() == 4 && found.iter().all(|target| matches!(target, Target::Inert(_))), "{found:?}");
    }
    assert_eq!(targets("<JaVaScRiPt:alert(1)>"), [Target::Inert("JaVaScRiPt:alert(1)".into())]);
}

#[test]
fn web_addresses_serve_links_and_images() {
    assert_eq!(
        targets("[a](HTTP://a.example) ![b](https://b.example)"),
        [web("HTTP://a.example"), web("https://b.example")]
    );
}

#[test]
fn mail_and_telephone_addresses_serve_only_links() {
    for address in ["mailto:a@example.com", "tel:+15550100"] {
        assert_eq!(targets(&format!("[a]({address}) ![a]({address})")), [web(address), Target::Inert(address.into())]);
    }
}

#[test]
fn raster_data_serves_only_images() {
    let data = "data:image/png;base64,iVBORw0KGgo=";
    assert_eq!(
        targets(&format!("![a]({data}) [a]({data})")),
        [Target::Embedded(data.into()), Target::Inert(data.into())]
    );
}

#[test]
fn a_bare_address_is_linked_without_the_punctuation_around_it() {
    for (text, address) in [
        ("Open http://localhost:3080/chat.", "http://localhost:3080/chat"),
        ("(see https://example.com/Rust_(language))", "https://example.com/Rust_(language)"),
        ("[https://example.com/?a[]=1]", "https://example.com/?a[]=1"),
        ("\"https://example.com\", she said", "https://example.com"),
        ("详见https://example.com/文档。然后继续", "https://example.com/文档"),
        ("https://example.com/src/__init__.py", "https://example.com/src/__init__.py"),
        ("Write to mailto:a@example.com!", "mailto:a@example.com"),
    ] {
        assert_eq!(targets(text), [web(address)]);
    }
}

#[test]
fn emphasis_may_enclose_a_bare_address() {
    assert_eq!(
        render_line("_https://example.com/a_"),
        r#"<em><a href="https://example.com/a">https://example.com/a</a></em>"#
    );
}

#[test]
fn what_only_resembles_an_address_is_not_linked() {
    for text in ["npm i react@18.2.0", "root@host", "`https://example.com`", "https://", "awww.nice", "xhttp://a.b"] {
        assert_eq!(targets(text), [], "{text}");
    }
}

#[test]
fn a_link_holds_no_other_link() {
    assert_eq!(render_line("[*www.a.com* <http://b.com>](/c)"), r#"<a href="/c"><em>www.a.com</em> http://b.com</a>"#);
}
