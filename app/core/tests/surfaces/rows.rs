//! How a transcript's rows name widgets.

use ganglion_core::gateway::{
    Message, Part,
    widget::{Kind, Widget, without_embeds},
};
use serde_json::{Value, json};

pub fn widgets_in(row: &Value) -> Vec<Widget> {
    let parts = Message::read(row).unwrap().parts.into_iter();
    parts.filter_map(|part| if let Part::Widget(widget) = part { Some(widget) } else { None }).collect()
}

fn stored() -> Widget {
    serde_json::from_str(include_str!("stored/widget-1.json")).unwrap()
}

#[test]
fn a_tool_s_receipt_names_its_widget_whether_the_call_was_direct_or_nested() {
    let view =
        json!({ "id": "cv_1", "url": "/__openclaw__/canvas/documents/cv_1/index.html", "boardWidgetName": "weather" });
    let receipt = json!({ "kind": "canvas", "presentation": { "title": "Weather" }, "view": view });
    let content = json!([{ "type": "text", "text": receipt.to_string() }]);
    assert_eq!(widgets_in(&json!({ "role": "toolResult", "content": content })), [stored()]);
    let nested = json!({ "role": "custom", "content": [{ "type": "toolResult", "content": content }] });
    assert_eq!(widgets_in(&nested), [stored()]);
    for role in ["user", "assistant"] {
        assert_eq!(widgets_in(&json!({ "role": role, "content": content })), []);
    }
}

#[test]
fn a_canvas_block_may_be_a_document_a_page_elsewhere_or_an_app() {
    for (preview, kind, id) in [
        (json!({ "url": "/__openclaw__/canvas/documents/cv_2/index.html" }), Kind::Document, "cv_2"),
        (json!({ "viewId": "x", "url": "https://example.com/" }), Kind::Address, "https://example.com/"),
        (json!({ "viewId": "v", "mcpApp": { "viewId": "v" } }), Kind::App, "v"),
    ] {
        let found = widgets_in(&json!({ "role": "assistant", "content": [{ "type": "canvas", "preview": preview }] }));
        assert_eq!(found, [Widget { id: id.into(), kind, title: None, pinned_as: None }]);
    }
}

#[test]
fn an_embed_becomes_a_widget_unless_it_is_code_or_malformed() {
    let kept = "`[embed ref=\"a\" /]`\n```\n[embed ref=\"b\" /]\n```\n[embed nothing /] [embed](link) ";
    let text = format!("{kept}[embed ref='cv_1' title=\"Größe [1]\" /]!");
    let found = widgets_in(&json!({ "role": "assistant", "content": text }));
    assert_eq!(found, [Widget { title: Some("Größe [1]".into()), pinned_as: None, ..stored() }]);
    assert_eq!(without_embeds(&text, false), format!("{kept}!"));
}

#[test]
fn half_an_embed_is_hidden_only_while_more_may_come() {
    let text = "See [embed ref=\"cv_1\" title=\"T\" /]";
    for end in "See [e".len()..=text.len() {
        assert_eq!(without_embeds(&text[..end], true), "See ");
    }
    assert_eq!(without_embeds("See [embed ref", false), "See [embed ref");
}
