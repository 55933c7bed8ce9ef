//! Short tones for what happens while the user looks elsewhere.

use super::Switch;
use crate::{
    alerts::Alert,
    cache,
    routine::Port,
    storage::{Keys, Transaction},
    text::Text,
};
use std::f32::consts::TAU;

pub const SAMPLES_PER_SECOND: u16 = 24_000;
pub const LENGTH_MS: u16 = 700;

const NOTE_GAP_SECONDS: f32 = 0.12;
const KEPT_CLAIMS: usize = 64;
/// A claim is tried again only when another tab has just made one.
const ATTEMPTS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Finished,
    Request,
    Failed,
}

impl Sound {
    pub const ALL: [Self; 3] = [Self::Finished, Self::Request, Self::Failed];

    pub fn of(alert: &Alert) -> Self {
        match alert.words {
            words if words == Text::AlertFinished => Self::Finished,
            words if words == Text::AlertFailed => Self::Failed,
            _ => Self::Request,
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::Finished => Text::SoundFinished,
            Self::Request => Text::SoundRequest,
            Self::Failed => Text::SoundFailed,
        }
    }

    /// Rising for a success, knocking for a request, and falling for a failure.
    pub fn samples(self) -> Vec<f32> {
        let pitches: &[f32] = match self {
            Self::Finished => &[659.3, 987.8],
            Self::Request => &[880.0, 880.0, 1108.7],
            Self::Failed => &[440.0, 311.1],
        };
        let sample = |place: u32| {
            let time = place as f32 / f32::from(SAMPLES_PER_SECOND);
            pitches
                .iter()
                .zip(0_u8..)
                .map(|(pitch, turn)| note(*pitch, time - f32::from(turn) * NOTE_GAP_SECONDS))
                .sum()
        };
        (0..u32::from(SAMPLES_PER_SECOND) * u32::from(LENGTH_MS) / 1000).map(sample).collect()
    }
}

impl Switch for Sound {
    fn id(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Request => "request",
            Self::Failed => "failed",
        }
    }
}

/// A struck note, `age` seconds on. It swells and fades, since a sudden start or end clicks.
fn note(pitch: f32, age: f32) -> f32 {
    let swell = (age / 0.008).clamp(0.0, 1.0);
    let fade = (1.0 - age / 0.45).clamp(0.0, 1.0).powi(3);
    0.22 * swell * fade * (TAU * pitch * age).sin()
}

/// Every tab hears of an event, and the first to ask may sound it. Without storage, each may.
pub async fn claim(port: Port, tag: String) -> bool {
    let key = format!("{}sounded", cache::keys().first);
    let mut held: Option<String> = None;
    for _ in 0..ATTEMPTS {
        let mut tags: Vec<String> = held.as_ref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        if tags.contains(&tag) {
            return false;
        }
        tags.truncate(KEPT_CLAIMS - 1);
        tags.insert(0, tag.clone());
        let attempt = Transaction {
            guard: Some((key.clone(), held)),
            puts: vec![(key.clone(), serde_json::to_string(&tags).unwrap_or_default())],
            ..Transaction::reading(vec![Keys::only(key.clone())])
        };
        match port.store(attempt).await {
            Ok(rows) if !rows.applied => held = rows.values.into_iter().flatten().next(),
            _ => return true,
        }
    }
    false
}
