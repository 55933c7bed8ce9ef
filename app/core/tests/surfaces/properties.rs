//! Seeded input of every shape. A failure names its seed.

use crate::{
    rig::{elements, values_of},
    rows::widgets_in,
};
use fastrand::Rng;
use ganglion_core::{
    gateway::widget::without_embeds,
    surfaces::{Document, Said, a2ui::Surfaces, web_address},
};
use serde_json::{Value, json};

const KINDS: &str = "Text Row Column List Card Divider Tabs Modal Icon Image Video AudioPlayer Button TextField \
    CheckBox ChoicePicker MultipleChoice Slider DateTimeInput Other";
const NAMES: &str = "text child children value url label action event name context checks condition options tabs \
    title trigger content path componentId call args variant weight min max a b values pattern literalString \
    explicitList template dataBinding key valueMap valueString validationRegexp svgPath functionCall";
const WORDS: &str = "root a b / /a /a/0 /a/- a/b ~1 . 0 99999999999 ${ } ${/a} ${add(a:1,b:${/a})} \\ ' ( é 🦞 ** > \
    [x](javascript:y) [x](https://a.b) <script> data:x https://a.b formatString regex divide not length openUrl h1 [1]";
const TAGS: &str = "a audio blockquote br button code details div em fieldset h1 h2 h3 h4 h5 hr img input label \
    legend li ol p path pre s span strong summary svg textarea ul video";

fn pick(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap()
}

fn anything(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 5 } else { 9 }) {
        0 => [json!(null), json!(true), json!(-1), json!(1e308), json!(0)][rng.usize(..5)].clone(),
        1 => pick(rng, "root a b").into(),
        2 => json!({ "path": pick(rng, WORDS) }),
        3 | 4 => (0..rng.usize(1..4)).map(|_| pick(rng, WORDS)).collect::<String>().into(),
        5 => (0..rng.usize(..4)).map(|_| anything(rng, depth - 1)).collect(),
        6 => json!({ "call": pick(rng, WORDS), "args": { "value": anything(rng, depth - 1), "a": 1, "b": 0 } }),
        _ => object(rng, depth - 1, 4),
    }
}

fn object(rng: &mut Rng, depth: usize, most: usize) -> Value {
    (0..rng.usize(..most)).map(|_| (pick(rng, NAMES), anything(rng, depth))).collect()
}

fn messages(rng: &mut Rng) -> Vec<Value> {
    let legacy = rng.bool();
    let components = ["root", "a", "b"].map(|id| {
        let (kind, mut properties) = (pick(rng, KINDS), object(rng, 3, 20));
        if legacy {
            return json!({ "id": id, "component": { kind: properties } });
        }
        (properties["id"], properties["component"]) = (id.into(), kind.into());
        properties
    });
    let (update, data) =
        if legacy { ("surfaceUpdate", "dataModelUpdate") } else { ("updateComponents", "updateDataModel") };
    let mut messages = vec![json!({ update: { "surfaceId": "s", "components": components } })];
    for _ in 0..rng.usize(..3) {
        let contents = [object(rng, 2, 20), object(rng, 2, 20)];
        let body =
            json!({ "surfaceId": "s", "path": pick(rng, WORDS), "value": anything(rng, 3), "contents": contents });
        messages.push(json!({ data: body }));
    }
    messages.extend(legacy.then(|| json!({ "beginRendering": { "surfaceId": "s", "root": "root" } })));
    messages
}

#[test]
fn any_surface_draws_only_harmless_elements_whatever_is_done_to_it() {
    let mut drawn = 0;
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let Ok(mut surfaces) = Surfaces::read(&messages(rng)) else { continue };
        for _ in 0..3 {
            let Ok(drawing) = surfaces.draw() else { break };
            drawn += 1;
            assert_eq!(surfaces.draw().as_ref(), Ok(&drawing), "seed {seed}");
            for (tag, _) in elements(&drawing.nodes) {
                assert!(TAGS.split_whitespace().any(|known| known == tag), "seed {seed}: {tag}");
            }
            assert!(values_of(&drawing.nodes, "href").iter().all(|href| web_address(href).is_some()), "seed {seed}");
            assert!(values_of(&drawing.nodes, "src").iter().all(|src| src.starts_with("data:")), "seed {seed}");
            values_of(&drawing.nodes, "data-input").iter().for_each(|input| surfaces.input(input, anything(rng, 1)));
            values_of(&drawing.nodes, "data-press").iter().for_each(|button| drop(surfaces.press(button, "now")));
            surfaces.learn(drawing.questions.into_iter().map(|question| (question, anything(rng, 0))).collect());
        }
    }
    assert!(drawn > 1000, "only {drawn} drawings were checked");
}

#[test]
fn a_document_reads_as_its_messages_and_no_damage_to_it_panics() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let messages = messages(rng);
        let boot = json!({ "messages": messages }).to_string().replace('<', "\\u003c");
        let html = format!("<script>globalThis.openclawA2UIBoot={boot};</script><openclaw-a2ui-host>");
        let expected = Surfaces::read(&messages).map(|surfaces| Document::Surfaces(surfaces.into()));
        assert_eq!(Document::read(&html, &[]), expected, "seed {seed}");

        let mut damaged: Vec<char> = html.chars().collect();
        let start = rng.usize(..damaged.len());
        damaged.drain(start..rng.usize(start..damaged.len()).min(start + 20));
        if let Ok(Document::Surfaces(surfaces)) = Document::read(&String::from_iter(damaged), &[]) {
            _ = Surfaces::clone(&surfaces).draw();
        }
        let kind = pick(rng, "height error request input press answers diagram");
        _ = Said::read(
            &json!({ "type": kind, "id": "1", "method": "data.read", "params": anything(rng, 2) }).to_string(),
        );
    }
}

#[test]
fn a_reply_loses_text_exactly_when_it_gains_a_widget() {
    let pieces = ["[embed ", "ref=\"a\"", " url='é'", " /]", "]", "[", "[em", "`", "```", "\n", "🦞", "\""];
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let text: String = (0..rng.usize(1..14)).map(|_| rng.choice(pieces).unwrap()).collect();
        let widgets = widgets_in(&json!({ "role": "assistant", "content": text }));
        assert_eq!(without_embeds(&text, false) == text, widgets.is_empty(), "seed {seed}");
        assert!(without_embeds(&text, true).len() <= without_embeds(&text, false).len(), "seed {seed}");
    }
}
