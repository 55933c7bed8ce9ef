//! An export for people. Whatever a message holds, it stays in its own block and brings no HTML.

use super::{super::passage::parser, Export};
use crate::{
    Millis,
    chat::{
        Body, Step, Work,
        media::File,
        tool::{Tool, ToolState},
    },
    gateway::{Notice, json},
    text::Text,
};
use pulldown_cmark::{Event, TagEnd};

const ESCAPING_PASSES: usize = 8;

/// `moment` writes a date and a time.
pub fn to_markdown(export: &Export, moment: fn(Millis) -> String) -> String {
    let origin = Text::ExportedFrom.with(&[("session", &line(export.session.as_str())), ("time", &moment(export.at))]);
    let mut blocks = vec![format!("# {}", line(&export.title)), origin];
    blocks.extend(export.from_cache.then(|| format!("**{}**", Text::ExportedOffline.get())));
    let mut speaker = None;
    for item in export.timeline.iter() {
        let next = match item.body {
            Body::Prompt { .. } => Some(Text::You),
            Body::Notice(_) => None,
            _ => Some(Text::Agent),
        };
        if let Some(name) = next.filter(|_| next != speaker) {
            let when = item.at.map(|at| format!(" · {}", moment(at))).unwrap_or_default();
            blocks.push(format!("## {}{when}", name.get()));
        }
        speaker = next;
        blocks.push(block(&item.body));
        blocks.extend(notes(&item.files, item.cut.is_some() && item.steps().is_empty()));
    }
    blocks.retain(|block| !block.is_empty());
    // What is code by itself may be HTML in a quote, or after a list.
    without_html(&(blocks.join("\n\n") + "\n"))
}

fn block(body: &Body) -> String {
    match body {
        Body::Prompt { text, .. } if text.is_empty() => String::new(),
        Body::Prompt { text, .. } if text.contains("```") => quoted(text),
        Body::Prompt { text, .. } => quoted(&text.lines().map(line).collect::<Vec<_>>().join("  \n")),
        Body::Reply { text, .. } | Body::Remark(text) => contained(without_html(text)),
        Body::Failure(cause) => titled(Text::RunFailed, cause),
        Body::Notice(Notice::System(text)) => titled(Text::SystemMessage, text),
        Body::Steps(steps) => steps.iter().flat_map(|one| step(one)).collect::<Vec<_>>().join("\n\n"),
        Body::Widget(_) => aside(Text::ExportedWidget.get()),
        Body::Notice(Notice::Reset) => aside(Text::NoticeReset.get()),
        Body::Notice(Notice::Compacted) => aside(Text::NoticeCompacted.get()),
        Body::Notice(Notice::Restarted) => aside(Text::NoticeRestarted.get()),
        Body::Notice(Notice::Stopped) => aside(Text::NoticeStopped.get()),
    }
}

fn step(step: &Step) -> impl Iterator<Item = String> {
    let (block, files) = match &step.work {
        Work::Thinking(text) => (titled(Text::Thinking, text), &[][..]),
        Work::Call(call) => (tool(call), call.files.as_slice()),
    };
    std::iter::once(block).chain(notes(files, !step.cut.is_empty()))
}

fn notes(files: &[File], cut: bool) -> impl Iterator<Item = String> {
    let names = files.iter().map(|file| aside(&Text::ExportedFile.with(&[("name", &file.name)])));
    names.chain(cut.then(|| aside(Text::MessageCut.get())))
}

fn titled(name: Text, markdown: &str) -> String {
    format!("**{}**\n\n{}", name.get(), quoted(markdown))
}

fn tool(tool: &Tool) -> String {
    let name = if tool.state == ToolState::Failed { Text::ExportedFailedTool } else { Text::ExportedTool };
    let mut blocks = vec![format!("**{}**", name.with(&[("tool", &line(&tool.name))]))];
    blocks.extend(json::parse(&tool.arguments).map(|arguments| fenced("json", &format!("{arguments:#}"))));
    blocks.extend((!tool.output.is_empty()).then(|| fenced("text", &tool.output)));
    blocks.join("\n\n")
}

fn aside(text: &str) -> String {
    format!("*{}*", line(text))
}

/// Plain text, on one line.
fn line(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if "\\`*_[<&~|".contains(c) || (at == 0 && "#>=-+".contains(c)) {
            escaped.push('\\');
        }
        escaped.push(if matches!(c, '\n' | '\r') { ' ' } else { c });
    }
    escaped
}

fn quoted(markdown: &str) -> String {
    format!("> {}", markdown.trim_end().replace("\r\n", "\n").replace(['\n', '\r'], "\n> "))
}

fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.strip_suffix('\n').unwrap_or(code))
}

/// A fence that was left open would take in the rest of the file. The end of a quote closes it.
fn contained(markdown: String) -> String {
    let followed = format!("{markdown}\n\n# x");
    let is_closed = matches!(parser(&followed).last(), Some(Event::End(TagEnd::Heading(_))));
    if is_closed { markdown } else { quoted(&markdown) }
}

/// The chat shows HTML as text, but for a line break. Escaping some may bring more to light.
fn without_html(markdown: &str) -> String {
    let mut markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    for _ in 0..ESCAPING_PASSES {
        let escaped = escape_html(&markdown);
        if escaped == markdown {
            return escaped;
        }
        markdown = escaped;
    }
    markdown.replace('<', "&lt;")
}

fn escape_html(markdown: &str) -> String {
    let is_break = |tag: &str| matches!(tag, "<br>" | "<br/>" | "<br />");
    let (mut escaped, mut done) = (String::with_capacity(markdown.len()), 0);
    for (event, range) in parser(markdown).into_offset_iter() {
        if let Event::Html(tag) | Event::InlineHtml(tag) = event
            && !is_break(&tag)
            && let (Some(before), Some(html)) = (markdown.get(done..range.start), markdown.get(range.clone()))
        {
            escaped.extend([before, &html.replace('<', "&lt;")]);
            done = range.end;
        }
    }
    escaped + markdown.get(done..).unwrap_or_default()
}
