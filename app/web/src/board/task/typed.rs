//! Text that is saved when the user leaves it. A change from elsewhere never overwrites what they are typing.

use crate::{board::unsent, shell::toasts, ui};
use gloo::{
    events::EventListener,
    utils::{document, window},
};
use std::{cell::RefCell, rc::Rc};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Gets the text as it was when the typing began, and as it is now.
pub type Save = Callback<(String, String), Result<(), String>>;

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
    /// Saving makes something new, so only the user's own Enter does it.
    #[prop_or_default]
    pub adds: bool,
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
    /// Shared with the listeners, which must save at once: a page that is closing has no later turn.
    shared: Rc<Shared>,
    refusal: Option<String>,
    _closing: [EventListener; 2],
}

struct Shared {
    name: String,
    draft: RefCell<Option<Draft>>,
    onsave: RefCell<Save>,
}

impl Shared {
    /// What is refused stays with the tab, and comes back with its field.
    fn save(&self) -> Result<(), String> {
        let typed = self.draft.borrow().clone().filter(|draft| draft.text != draft.before);
        let onsave = self.onsave.borrow().clone();
        typed.map(|Draft { before, text }| onsave.emit((before, text))).transpose()?;
        self.set(None);
        Ok(())
    }

    fn set(&self, draft: Option<Draft>) {
        unsent::set(
            &self.name,
            &draft.as_ref().map(|draft| format!("{}\0{}", draft.before, draft.text)).unwrap_or_default(),
        );
        self.draft.replace(draft);
    }
}

impl Component for Typed {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let props = context.props();
        let name = format!("{} {}", props.owner, props.label);
        let kept = unsent::get(&name)
            .rsplit_once('\0')
            .map(|(before, text)| Draft { before: before.into(), text: text.into() });
        let shared = Rc::new(Shared { name, draft: kept.into(), onsave: props.onsave.clone().into() });
        let on_closing = |event| {
            let (shared, adds) = (shared.clone(), props.adds);
            EventListener::new(&window(), event, move |_| {
                _ = (!adds && (event == "beforeunload" || document().hidden())).then(|| shared.save())
            })
        };
        Self {
            area: NodeRef::default(),
            _closing: ["beforeunload", "visibilitychange"].map(on_closing),
            shared,
            refusal: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.shared.onsave.replace(context.props().onsave.clone());
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Input => {
                let before = self.shared.draft.take().map_or_else(|| props.value.to_string(), |draft| draft.before);
                self.shared.set(Some(Draft { before, text: ui::value_of(&self.area) }));
                props.onbegin.emit(());
                return self.refusal.take().is_some();
            }
            // A long text is worth more than a quick way out.
            Message::Key(event)
                if event.key() == "Escape" && !props.long && (self.refusal.take().is_some() || props.adds) =>
            {
                self.shared.set(None);
            }
            // Another window may have the focus while the user looks something up.
            Message::Left if props.adds || document().has_focus() == Ok(false) => return false,
            Message::Key(_) | Message::Left => self.refusal = self.shared.save().map(|()| props.ondone.emit(())).err(),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (long, shared) = (props.long, self.shared.clone());
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            let ends = match event.key().as_str() {
                "Enter" => !long || event.ctrl_key() || event.meta_key(),
                "Escape" => shared.draft.borrow().is_some(),
                _ => false,
            };
            (ends && !ui::is_composing(&event)).then(|| {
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
        let text = self
            .shared
            .draft
            .borrow()
            .as_ref()
            .map_or_else(|| context.props().value.to_string(), |draft| draft.text.clone());
        if let Some(area) = self.area.cast::<HtmlTextAreaElement>().filter(|area| area.value() != text) {
            area.set_value(&text);
        }
        if first && context.props().focus {
            ui::focus(&self.area);
        }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        if !context.props().adds {
            self.shared.save().err().into_iter().for_each(toasts::show);
        }
    }
}
