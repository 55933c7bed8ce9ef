//! Text that is saved when the user leaves it. A change from elsewhere never overwrites what they are typing.

use crate::{shell::toasts, ui};
use gloo::{
    events::EventListener,
    utils::{document, window},
};
use std::{cell::RefCell, rc::Rc};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Gets the text as it was when the typing began, and as it is now.
pub type Save = Callback<(String, String), Result<(), String>>;

thread_local! {
    /// Text that was refused and then left, by owner and label. It comes back with its field.
    static REFUSED: RefCell<Vec<(String, Draft)>> = RefCell::default();
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    pub onsave: Save,
    #[prop_or_default]
    pub owner: AttrValue,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    /// Enter adds a line.
    #[prop_or_default]
    pub long: bool,
    #[prop_or_default]
    pub focus: bool,
    #[prop_or_default]
    pub onbegin: Callback<()>,
    #[prop_or_default]
    pub ondone: Callback<()>,
}

#[derive(Clone)]
struct Draft {
    before: String,
    text: String,
}

pub enum Message {
    Input,
    Key(KeyboardEvent),
    Left,
}

pub struct Typed {
    area: NodeRef,
    draft: Rc<RefCell<Option<Draft>>>,
    refusal: Option<String>,
    _closing: [EventListener; 2],
}

impl Typed {
    fn save(&mut self, props: &Props) -> bool {
        self.refusal = save(&self.draft, &props.onsave).err();
        self.refusal.is_none()
    }
}

fn save(draft: &RefCell<Option<Draft>>, onsave: &Save) -> Result<(), String> {
    let typed = draft.borrow().clone().filter(|draft| draft.text != draft.before);
    typed.map(|Draft { before, text }| onsave.emit((before, text))).transpose()?;
    draft.take();
    Ok(())
}

fn name(props: &Props) -> String {
    format!("{} {}", props.owner, props.label)
}

impl Component for Typed {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let kept =
            REFUSED.with_borrow_mut(|refused| refused.extract_if(.., |(of, _)| *of == name(context.props())).last());
        let draft = Rc::new(RefCell::new(kept.map(|(_, draft)| draft)));
        let on_closing = |event| {
            let (draft, onsave) = (draft.clone(), context.props().onsave.clone());
            EventListener::new(&window(), event, move |_| {
                _ = (event == "beforeunload" || document().hidden()).then(|| save(&draft, &onsave))
            })
        };
        Self {
            area: NodeRef::default(),
            _closing: ["beforeunload", "visibilitychange"].map(on_closing),
            draft,
            refusal: None,
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Input => {
                let before = self.draft.take().map_or_else(|| props.value.to_string(), |draft| draft.before);
                self.draft.replace(Some(Draft { before, text: ui::value_of(&self.area) }));
                props.onbegin.emit(());
                return false;
            }
            Message::Key(event) if event.key() == "Escape" && self.refusal.take().is_some() => drop(self.draft.take()),
            // Another window may have the focus while the user looks something up.
            Message::Left if document().has_focus() == Ok(false) => return false,
            Message::Key(_) | Message::Left => _ = self.save(props).then(|| props.ondone.emit(())),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (long, draft) = (props.long, self.draft.clone());
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            let ends = match event.key().as_str() {
                "Enter" => !long || event.ctrl_key() || event.meta_key(),
                "Escape" => draft.borrow().is_some(),
                _ => false,
            };
            (ends && !event.is_composing() && event.key_code() != 229).then(|| {
                event.prevent_default();
                Message::Key(event)
            })
        });
        html! {
            <div class={classes!("typed", long.then_some("long"))}>
                <textarea ref={&self.area} rows="1" dir="auto" aria-label={&props.label} placeholder={&props.hint} aria-invalid={self.refusal.is_some().then_some("true")}
                    oninput={link.callback(|_| Message::Input)} onblur={link.callback(|_| Message::Left)} {onkeydown} />
                if let Some(refusal) = &self.refusal { <p class="form-error" role="alert">{ refusal }</p> }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let text =
            self.draft.borrow().as_ref().map_or_else(|| context.props().value.to_string(), |draft| draft.text.clone());
        if let Some(area) = self.area.cast::<HtmlTextAreaElement>().filter(|area| area.value() != text) {
            area.set_value(&text);
        }
        if first && context.props().focus {
            ui::focus(&self.area);
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        if !self.save(context.props()) {
            REFUSED.with_borrow_mut(|refused| {
                refused.extend(self.draft.take().map(|draft| (name(context.props()), draft)))
            });
            self.refusal.take().into_iter().for_each(toasts::show);
        }
    }
}
