//! The left side of the pane: the tree with its toolbar, menu, dialogs and states.

use super::{
    actions::{Actions, attempt},
    desk::{Desk, Overlay, Request},
    dialogs::{Ask, AskAboutClash, Question},
    drag::{self, Load},
    touch,
    tree::{TreeView, row_under},
};
use crate::{
    cached::{self, Trouble},
    editor, find,
    platform::files,
    shell::{self, use_view},
    ui::{self, Icon, Menu, Point},
    workspace::PaneProps,
};
use ganglion_core::{
    files::{
        Explorer, Sight, Stamp,
        tree::{Content, Page, Row},
    },
    gateway::connection::Status,
    text::Text,
};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn Panel(PaneProps { agent, item }: &PaneProps) -> Html {
    let own = agent.clone();
    let (revision, stamp, starting) = *use_view(move |shell::State { console, .. }| {
        (
            console.area::<Explorer>().revision(&own),
            Stamp::of(console, &own),
            *console.connection().status() == Status::Starting,
        )
    });
    let Sight { rows, read_at, recalled, failure, work } =
        shell::read(|state| state.console.area::<Explorer>().sight(agent, stamp));
    let (overlay, sought, target) =
        (use_state(|| None), use_state(|| None::<Rc<str>>), use_state_eq(|| None::<Rc<str>>));
    let seek = use_callback(sought.setter(), |path: String, sought| sought.set(Some(path.into())));
    let actions = Actions { agent: agent.clone(), seek, left_open: use_mut_ref(|| None) };
    let desk = Desk {
        actions: actions.clone(),
        overlay: overlay.setter(),
        chooser: use_node_ref(),
        folder: use_mut_ref(|| "".into()),
    };
    let unsaved = editor::use_unsaved(agent);
    use_effect_with((agent.clone(), stamp, revision), |(agent, stamp, _)| {
        shell::act(|console| console.area::<Explorer>().read(agent, *stamp, [Page::first("")]));
    });
    use_effect_with((actions.clone(), item.clone()), |(actions, item)| actions.follow(item.as_deref()));

    let online = stamp.connection.is_some();
    let again = agent.clone();
    let failed = failure.map(|cause| Trouble::Failed(cause, ui::on(move || touch(&again))));
    let trouble = if online { failed } else { (!starting).then_some(Trouble::Offline) };
    let serving = desk.clone();
    let request = use_callback((), move |request, ()| serving.serve(request));
    let content = match read_at {
        None => cached::absence(trouble.filter(|_| recalled)),
        Some(at) => html! {
            <>
                { cached::note(at, trouble) }
                if matches!(rows.as_slice(), [Row { content: Content::Empty, .. }]) {
                    { ui::empty_state(Icon::Folder, Text::FilesNone.get(), Text::FilesNoneHint.get(), Html::default()) }
                } else {
                    <TreeView actions={actions.clone()} rows={rows.clone()} {revision} {stamp} item={item.clone()} {unsaved}
                        sought={(*sought).clone()} target={(*target).clone()} request={&request} />
                }
            </>
        },
    };

    let folder_under =
        move |event: &DragEvent| row_under(event, &rows).map_or_else(|| Rc::from(""), |row| row.folder().clone());
    let ondragover = {
        let (agent, target, folder_under) = (agent.clone(), target.setter(), folder_under.clone());
        move |event: DragEvent| target.set(drag::accept(&event, &agent).then(|| folder_under(&event)))
    };
    let ondrop = {
        let (desk, target) = (desk.clone(), target.setter());
        move |event: DragEvent| {
            let folder = folder_under(&event);
            target.set(None);
            match drag::dropped(&event, &desk.actions.agent) {
                Some(Load::Path(path)) if *path != *folder => {
                    attempt(desk.actions.clone().move_into(path, folder.to_string()))
                }
                Some(Load::Files(files)) => desk.serve(Request::Upload(folder, files)),
                _ => {}
            }
        }
    };
    let (left, chosen, closed) = (target.setter(), desk.clone(), overlay.setter());
    let onchange = move |event: Event| {
        chosen.serve(Request::Upload(chosen.here(), files::take_chosen(&event.target_unchecked_into())))
    };
    let onclose = ui::on(move || closed.set(None));
    let tool = |icon: Icon, label: Text, request: fn(&Desk) -> Request| {
        html! {
            <button type="button" class="icon-button" aria-label={label.get()} title={label.get()} disabled={!online} onclick={desk.on(request)}>
                { icon.view() }
            </button>
        }
    };
    html! {
        <section class={classes!("files-panel", (target.as_deref() == Some("")).then_some("target"))} aria-label={Text::FilesTree.get()}
            {ondragover} ondragleave={move |_| left.set(None)} {ondrop}>
            <div class="files-tools">
                <button type="button" class="files-go" aria-keyshortcuts="Control+P Meta+P" onclick={ui::on(find::quick_open)}>
                    { Icon::Search.view() }<span>{ Text::FilesGoTo.get() }</span>
                </button>
                { tool(Icon::FilePlus, Text::FilesNewFile, |desk| Request::Ask(Question::NewFile(desk.here()))) }
                { tool(Icon::FolderPlus, Text::FilesNewFolder, |desk| Request::Ask(Question::NewFolder(desk.here()))) }
                { tool(Icon::Upload, Text::FilesUpload, |desk| Request::ChooseFiles(desk.here())) }
                { ui::icon_button(Icon::More, Text::FilesWorkspaceActions.get(), request.reform(|event| Request::Menu(None, Point::below(&event)))) }
                <input ref={&desk.chooser} type="file" multiple=true hidden=true {onchange} />
            </div>
            { content }
            <p class="files-work" role="status">if let Some(work) = work { <i class="pulse" /><span>{ &*work }</span> }</p>
            { match (*overlay).clone() {
                Some(Overlay::Menu(items, at)) => html! { <Menu {at} label={Text::FilesActions} {items} {onclose} /> },
                Some(Overlay::Ask(question)) => html! { <Ask {actions} {question} {onclose} /> },
                Some(Overlay::Clash(clashing)) => html! { <AskAboutClash {actions} {clashing} {onclose} /> },
                None => Html::default(),
            } }
            <ui::Splitter name="files" label={Text::FilesResize} min=220 max=640 />
        </section>
    }
}
