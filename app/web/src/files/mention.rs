//! Text that may name a file of the workspace. It becomes a link once the file is known to exist.

use crate::{
    shell::{self, use_view},
    ui::Link,
};
use ganglion_core::{
    files::{Explorer, Stamp, mention, path},
    ids::AgentId,
    route::{Pane, Route, Spot},
};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub written: AttrValue,
    pub children: Html,
}

/// Whose file it would be, and the folder that it starts from: in a preview, that of the file on show.
fn origin(route: &Route) -> Option<(AgentId, String)> {
    match route {
        Route::Chat(key) => Some((key.agent()?, String::new())),
        Route::Workspace(Spot { agent, pane, item }) => {
            let file = item.as_deref().filter(|_| *pane == Pane::Files);
            Some((agent.clone()?, path::parent(file.unwrap_or_default()).into()))
        }
        _ => None,
    }
}

#[component]
pub fn Mention(Props { written, children }: &Props) -> Html {
    let grounds = use_view(|shell::State { console, route, .. }| {
        let (agent, base) = origin(route)?;
        Some((console.area::<Explorer>().revision(&agent), Stamp::of(console, &agent), agent, base))
    });
    let explorer = shell::read(|state| state.console.area::<Explorer>());
    let look_up = |(_, _, agent, base): &(_, _, AgentId, String)| {
        explorer.look(agent, |tree| mention::look_up(tree, base, written))
    };
    let mention::Lookup { file, pages } = (*grounds).as_ref().map(look_up).unwrap_or_default();
    use_effect_with((grounds.clone(), pages, mention::is_whole(written)), move |(grounds, pages, is_whole)| {
        if let Some((_, stamp, agent, _)) = &**grounds {
            shell::act(|_| {
                explorer.read(agent, *stamp, pages.iter().cloned());
                if *is_whole {
                    explorer.read_root(agent, *stamp);
                }
            });
        }
    });
    match (&*grounds, file) {
        (Some((_, _, agent, _)), Some(file)) => {
            html! { <Link to={Pane::Files.of(agent, Some(&file))} class="file-link">{ children.clone() }</Link> }
        }
        _ => children.clone(),
    }
}
