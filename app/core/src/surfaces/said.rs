//! What a frame says to the app.

use super::Request;
use crate::gateway::json::{Fields, parse};
use serde_json::Value;

const HEIGHTS: (u64, u64) = (24, 4000);
const LONGEST_ERROR: usize = 600;

#[derive(Debug, Clone, PartialEq)]
pub enum Said {
    /// The height of its content, within the limits.
    Height(u64),
    Error(String),
    /// The widget has replaced itself with another page, which is never loaded.
    Left,
    /// The focus has gone into it with no click.
    TookFocus,
    /// `gesture` is the word of the frame around the widget, which the widget cannot reach.
    Request {
        id: String,
        request: Option<Request>,
        gesture: bool,
    },
    Input {
        control: String,
        value: Value,
    },
    Press {
        control: String,
        gesture: bool,
    },
    /// To the questions of a surface's drawing.
    Answers(Vec<(String, Value)>),
    Diagram {
        svg: String,
        width: u64,
        height: u64,
    },
    /// The diagram was drawn, and its picture is too large to pass on.
    Oversized,
}

impl Said {
    pub fn read(json: &str) -> Option<Self> {
        let said = parse(json)?;
        let gesture = said.flag("gesture");
        Some(match said.text("type")? {
            "height" => Self::Height(said.count("height")?.clamp(HEIGHTS.0, HEIGHTS.1)),
            "error" => Self::Error(said.text("message")?.chars().take(LONGEST_ERROR).collect()),
            "left" => Self::Left,
            "took-focus" => Self::TookFocus,
            "request" => Self::Request { id: said.read("id")?, request: Request::read(&said), gesture },
            "input" => Self::Input { control: said.read("control")?, value: said.field("value").clone() },
            "press" => Self::Press { control: said.read("control")?, gesture },
            "answers" => {
                let answer = |pair: &Value| Some((pair.read("question")?, pair.field("answer").clone()));
                Self::Answers(said.list("answers").iter().filter_map(answer).collect())
            }
            "diagram" => {
                Self::Diagram { svg: said.read("svg")?, width: said.count("width")?, height: said.count("height")? }
            }
            "oversized" => Self::Oversized,
            _ => return None,
        })
    }
}
