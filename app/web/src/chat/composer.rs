//! Where messages are written. The text lives in the textarea and the store, so typing draws nothing.

use super::{SessionProps, pickers::Pickers};
use crate::{
    approvals,
    later::{Later, Part, Until},
    platform::{page, random},
    shell::{self, drafts, use_view},
    ui::{self, Icon},
};
use ganglion_core::{
    chat::{Recall, Stage},
    console::{Activity, Command},
    gateway::Phase,
    ids::SessionKey,
    text::Text,
};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Safari ends a composition before the Enter that ends it, and marks that key with this code alone.
const COMPOSING_KEY: u32 = 229;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: SessionKey,
    pub onsend: Callback<()>,
}

pub enum Message {
    Draft(Option<String>),
    Typed,
    Key(KeyboardEvent),
    Send,
}

#[derive(Default)]
pub struct Composer {
    area: NodeRef,
    has_text: bool,
    touched: bool,
    recall: Recall,
    objection: Option<String>,
}

impl Component for Composer {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let session = context.props().session.clone();
        context.link().send_future(async move { Message::Draft(drafts::load(&session).await) });
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Some(area) = self.area.cast::<HtmlTextAreaElement>() else { return false };
        let before = (self.has_text, self.objection.take());
        match message {
            Message::Draft(Some(draft)) if !self.touched => area.set_value(&draft),
            Message::Draft(_) => {}
            Message::Typed => {
                (self.touched, self.recall) = (true, Recall::default());
                drafts::save(context.props().session.clone(), area.value());
            }
            Message::Key(event) => self.step(&area, &event, &context.props().session),
            Message::Send => self.send(&area, context.props()),
        }
        self.has_text = !area.value().trim().is_empty();
        fit(&area);
        before != (self.has_text, self.objection.clone())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, session) = (context.link(), &context.props().session);
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let plain =
                !(event.is_composing() || event.key_code() == COMPOSING_KEY || event.shift_key() || event.alt_key());
            match event.key().as_str() {
                "Enter" if plain => {
                    event.prevent_default();
                    Some(Message::Send)
                }
                "ArrowUp" | "ArrowDown" if plain => Some(Message::Key(event)),
                _ => None,
            }
        });
        let onsubmit = link.callback(|event: SubmitEvent| {
            event.prevent_default();
            Message::Send
        });
        html! {
            <form class="composer" {onsubmit}>
                <StageLine session={session.clone()} />
                if let Some(objection) = &self.objection { <p class="form-error" role="alert">{ objection }</p> }
                <div class="composer-box">
                    <textarea ref={&self.area} rows="1" dir="auto" enterkeyhint="send" aria-label={Text::Message.get()}
                        placeholder={Text::MessagePlaceholder.get()} oninput={link.callback(|_| Message::Typed)} {onkeydown} />
                    <div class="composer-tools">
                        <Pickers session={session.clone()} />
                        <Later part={Part::Approvals(approvals::Part::Mode(session.clone()))} until={Until::Idle} />
                        <span class="spacer" />
                        <StopButton session={session.clone()} />
                        <button class="round primary" aria-label={Text::Send.get()} title={Text::SendHint.get()} disabled={!self.has_text}>
                            { Icon::ArrowUp.view() }
                        </button>
                    </div>
                </div>
            </form>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, first: bool) {
        if first {
            focus_composer();
        }
    }
}

impl Composer {
    fn send(&mut self, area: &HtmlTextAreaElement, props: &Props) {
        let text = area.value();
        // Spaces at the start may be the indent of pasted code.
        let text = text.trim_end().trim_start_matches(['\n', '\r']);
        self.objection = shell::read(|state| state.console.objection(text));
        if text.is_empty() || self.objection.is_some() {
            return;
        }
        drafts::sent(&props.session);
        shell::command(Command::Send { id: random::run_id(), session: props.session.clone(), text: text.into() });
        (self.touched, self.recall) = (true, Recall::default());
        area.set_value("");
        _ = area.focus();
        props.onsend.emit(());
    }

    /// The arrows move the caret as usual, and step through history only once it can go no further.
    fn step(&mut self, area: &HtmlTextAreaElement, event: &KeyboardEvent, session: &SessionKey) {
        let text = area.value();
        let caret =
            |offset: u32| area.selection_start() == Ok(Some(offset)) && area.selection_end() == Ok(Some(offset));
        let stepping = self.recall.is_stepping();
        let recalled = match event.key().as_str() {
            "ArrowUp" if caret(0) || (stepping && !text.contains('\n')) => {
                self.recall.back(&text, || shell::read(|state| state.console.prompts(session)))
            }
            "ArrowDown" if caret(area.text_length()) || !text.contains('\n') => self.recall.forward(),
            _ => None,
        };
        if let Some(recalled) = recalled {
            event.prevent_default();
            area.set_value(&recalled);
        }
    }
}

/// On a touch screen this does nothing, since a keyboard would cover the chat.
pub fn focus_composer() {
    if let (false, Ok(Some(area))) = (page::is_touch(), gloo::utils::document().query_selector(".composer textarea")) {
        _ = area.unchecked_into::<HtmlTextAreaElement>().focus();
    }
}

/// Grows the box with its text, where CSS cannot.
fn fit(area: &HtmlTextAreaElement) {
    if web_sys::css::supports("field-sizing: content") != Ok(true) {
        _ = area.style().set_property("height", "auto");
        _ = area.style().set_property("height", &format!("{}px", area.scroll_height()));
    }
}

#[component]
fn StageLine(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let words = match &*use_view(move |state| state.console.activity(&key)) {
        Activity::Idle => None,
        Activity::Working(Stage::Tool(name)) => Some(Text::StageTool.with(&[("tool", name)])),
        Activity::Working(Stage::Thinking) => Some(Text::StageThinking.get().into()),
        Activity::Working(Stage::Writing) => Some(Text::StageWriting.get().into()),
        Activity::Working(Stage::Preparing(phase)) => Some(phase_name(*phase).get().into()),
    };
    html! { <p class="stage" role="status">if let Some(words) = words { <i class="pulse" />{ words } }</p> }
}

fn phase_name(phase: Phase) -> Text {
    match phase {
        Phase::Workspace => Text::StageWorkspace,
        Phase::Context => Text::StageContext,
        Phase::Model => Text::StageModel,
        Phase::Compacting => Text::StageCompacting,
    }
}

#[component]
fn StopButton(SessionProps { session }: &SessionProps) -> Html {
    let key = session.clone();
    let working = use_view(move |state| state.console.activity(&key) != Activity::Idle);
    let key = session.clone();
    let onclick = ui::on(move || {
        shell::command(Command::Stop(key.clone()));
        focus_composer();
    });
    html! {
        if *working {
            <button type="button" class="round stop" aria-label={Text::Stop.get()} title={Text::Stop.get()} {onclick}>{ Icon::Stop.view() }</button>
        }
    }
}
