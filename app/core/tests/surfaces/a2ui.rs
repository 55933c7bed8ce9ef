//! Surfaces, from messages to elements and actions.

use crate::rig::{elements, values_of, words};
use ganglion_core::{
    surfaces::{
        Request,
        a2ui::{Node, Surfaces},
    },
    text::Text,
};
use serde_json::{Value, json};

fn surfaces(components: Value, data: Value) -> Surfaces {
    let messages = [
        json!({ "version": "v0.9", "createSurface": { "surfaceId": "s", "catalogId": "basic" } }),
        json!({ "version": "v0.9", "updateComponents": { "surfaceId": "s", "components": components } }),
        json!({ "version": "v0.9", "updateDataModel": { "surfaceId": "s", "value": data } }),
    ];
    Surfaces::read(&messages).unwrap()
}

fn drawn(surfaces: &mut Surfaces) -> Vec<Node> {
    surfaces.draw().unwrap().nodes
}

fn text(text: Value, data: Value) -> Surfaces {
    surfaces(json!([{ "id": "root", "component": "Text", "text": text }]), data)
}

fn prompt_of(surfaces: &mut Surfaces, button: usize) -> String {
    let control = values_of(&drawn(surfaces), "data-press").remove(button);
    let Some(Request::Action { prompt, .. }) = surfaces.press(&control, "now") else { panic!() };
    prompt
}

#[test]
fn a_form_checks_what_is_entered_and_sends_it_with_its_action() {
    let checks =
        json!([{ "condition": { "call": "email", "args": { "value": { "path": "/to" } } }, "message": "No address" }]);
    let context = json!({ "to": { "path": "/to" }, "sizes": { "path": "/sizes" }, "fixed": 1 });
    let options = json!([{ "label": "S", "value": "s" }, { "label": "M", "value": "m" }]);
    let form = &mut surfaces(
        json!([
            { "id": "root", "component": "Column", "children": ["to", "sizes", "go", "undefined"] },
            { "id": "to", "component": "TextField", "label": "To", "value": { "path": "/to" }, "checks": checks },
            { "id": "sizes", "component": "ChoicePicker", "variant": "multipleSelection", "options": options, "value": { "path": "/sizes" } },
            { "id": "go", "component": "Button", "checks": checks, "action": { "event": { "name": "order", "context": context } } },
        ]),
        json!({ "sizes": ["s"] }),
    );
    let first = drawn(form);
    assert_eq!((words(&first), values_of(&first, "data-press").len()), (vec!["To", "S", "M"], 0));
    let inputs = values_of(&first, "data-input");
    form.input(&inputs[0], "ann".into());
    assert!(words(&drawn(form)).contains(&"No address"));
    for (input, value) in [(0, json!("ann@a.b")), (2, json!(true)), (1, json!(false))] {
        form.input(&inputs[input], value);
        drawn(form);
    }
    assert_eq!(prompt_of(form, 0), r#"A2UI action order: {"fixed":1,"sizes":["m"],"to":"ann@a.b"}"#);
}

#[test]
fn an_update_keeps_what_was_entered_unless_the_agent_changes_it_or_it_was_sent() {
    let field = |id: &str| json!({ "id": id, "component": "TextField", "value": { "path": id } });
    let form = |data| {
        surfaces(json!([{ "id": "root", "component": "Row", "children": ["a", "b"] }, field("a"), field("b")]), data)
    };
    let mut shown = form(json!({ "b": "old" }));
    values_of(&drawn(&mut shown), "data-input").iter().for_each(|input| shown.input(input, "typed".into()));
    for (sent, expected) in [(false, vec!["typed", "new"]), (false, vec!["typed", "new"]), (true, vec!["new"])] {
        if sent {
            shown.mark_sent();
        }
        let earlier = std::mem::replace(&mut shown, form(json!({ "b": "new" })));
        shown.carry_on(earlier);
        assert_eq!(values_of(&drawn(&mut shown), "value"), expected);
    }
}

#[test]
fn version_0_8_draws_a_list_in_the_order_given_and_acts_on_its_item() {
    let item = |key: &str| json!({ "key": key, "valueMap": [{ "key": "name", "valueString": key }] });
    let action = json!({ "name": "pick", "context": [{ "key": "fruit", "value": { "path": "name" } }] });
    let components = json!([
        { "id": "top", "component": { "List": { "children": { "template": { "componentId": "pick", "dataBinding": "/all" } } } } },
        { "id": "pick", "component": { "Button": { "child": "name", "primary": true, "action": action } } },
        { "id": "name", "component": { "Text": { "text": { "path": "/name" } } } },
    ]);
    let messages = [
        json!({ "surfaceUpdate": { "surfaceId": "s", "components": components } }),
        json!({ "dataModelUpdate": { "surfaceId": "s", "path": "/all", "contents": [item("pear")] } }),
        json!({ "dataModelUpdate": { "surfaceId": "s", "path": "/all", "contents": [item("apple")] } }),
        json!({ "beginRendering": { "surfaceId": "s", "root": "top" } }),
    ];
    let list = &mut Surfaces::read(&messages).unwrap();
    assert_eq!(words(&drawn(list)), ["pear", "apple"]);
    assert_eq!(prompt_of(list, 1), r#"A2UI action pick: {"fruit":"apple"}"#);
}

#[test]
fn a_template_is_filled_in_with_the_frame_s_help_for_the_locale() {
    let template = r"${/who} owes ${formatNumber(value: ${add(a: ${/sum}, b: 0.5)})} \${kept} ${broken(";
    let debt = &mut text(
        json!({ "call": "formatString", "args": { "value": template } }),
        json!({ "who": "Ann", "sum": 1000 }),
    );
    let questions = debt.draw().unwrap().questions;
    assert_eq!(questions, [r#"["formatNumber",{"value":1000.5}]"#]);
    debt.learn(vec![(questions[0].clone(), "1,000.5".into())]);
    let drawing = debt.draw().unwrap();
    assert_eq!(words(&drawing.nodes).concat(), "Ann owes 1,000.5 ${kept} ${broken(");
    assert!(drawing.questions.is_empty());
}

#[test]
fn markup_stays_text_and_only_web_links_are_links() {
    let nodes = drawn(&mut text("**a** <img src=x> [b](javascript:c) [d](https://e.f)".into(), json!({})));
    assert_eq!(elements(&nodes).iter().map(|(tag, _)| *tag).collect::<Vec<_>>(), ["div", "strong", "span", "a"]);
    assert_eq!(words(&nodes).concat(), "a <img src=x> b d");
    assert_eq!(words(&drawn(&mut text("1.".into(), json!({})))), ["1."]);
}

#[test]
fn tabs_show_one_panel_and_an_unknown_component_spoils_only_itself() {
    let tabs = &mut surfaces(
        json!([
            { "id": "root", "component": "Tabs", "tabs": [{ "title": "A", "child": "a" }, { "title": "B", "child": "b" }] },
            { "id": "a", "component": "Hologram" },
            { "id": "b", "component": "Image", "url": "https://a.b/c.png" },
        ]),
        json!({}),
    );
    let first = drawn(tabs);
    assert_eq!(words(&first), ["A", "B", "Unknown component: Hologram"]);
    assert_eq!(tabs.press(&values_of(&first, "data-press")[1], "now"), None);
    assert_eq!(words(&drawn(tabs)), ["A", "B", "Image, on a.b"]);
}

#[test]
fn a_loop_an_explosion_and_a_missing_root_are_refused_with_their_cause() {
    let each = |id: &str, child: &str| json!({ "id": id, "component": "List", "children": { "componentId": child, "path": "/all" } });
    for (components, cause) in [
        (json!([{ "id": "root", "component": "Row", "children": ["root", "root"] }]), Text::SurfaceTooLarge),
        (json!([each("root", "a"), each("a", "b"), each("b", "c"), each("c", "d")]), Text::SurfaceTooLarge),
        (json!([{ "id": "other", "component": "Divider" }]), Text::SurfaceEmpty),
    ] {
        assert_eq!(surfaces(components, json!({ "all": vec![0; 1000] })).draw(), Err(cause.get().into()));
    }
    let long = json!([each("root", "item"), { "id": "item", "component": "Text", "text": "An item" }]);
    assert_eq!(words(&drawn(&mut surfaces(long, json!({ "all": vec![0; 4000] })))).len(), 4000);
    assert!(
        Surfaces::read(&[json!({ "deleteSurface": { "surfaceId": "s" } }), json!(5)])
            .unwrap_err()
            .starts_with("Message 2 ")
    );
}
