//! How much of each provider's plan is used, as the gateway hears it from them.

use super::Freshness;
use crate::{
    Millis,
    gateway::{Call, Failure, json::Fields},
    routine::Port,
    text::Text,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LIFE: Millis = 60_000;
/// These are always shown: the provider, its name here, and why the gateway would not list it.
const EXPECTED: [(&str, Text, Text); 2] =
    [("anthropic", Text::UsageClaudeCode, Text::UsageNoClaude), ("openai", Text::UsageCodex, Text::UsageNoCodex)];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub freshness: Freshness,
    pub plans: Vec<Plan>,
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Plan {
    provider: String,
    /// `None` if the gateway does not list the provider.
    listed_as: Option<String>,
    pub tier: Option<String>,
    pub windows: Vec<Window>,
    summary: Option<String>,
    error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// A budget in money may have none.
    label: Option<String>,
    pub percent: u8,
    pub resets_at: Option<Millis>,
}

impl Limits {
    pub async fn read(port: Port) -> Result<Self, Failure> {
        let reply = port.call(Call::new("usage.status", json!({}))).await?;
        let mut others: Vec<_> = reply.list("providers").iter().filter_map(Plan::read).collect();
        let expected = EXPECTED.map(|(provider, ..)| {
            let listed = others.extract_if(.., |plan| plan.provider == provider).next();
            listed.unwrap_or_else(|| Plan { provider: provider.into(), ..Plan::default() })
        });
        Ok(Self { freshness: Freshness::read(&reply, LIFE, port.now()), plans: [expected.into(), others].concat() })
    }
}

impl Plan {
    fn read(snapshot: &Value) -> Option<Self> {
        let windows = snapshot.list("windows").iter().map(|window| (window, window.field("usedPercent").as_f64()));
        let budgets = snapshot.list("billing").iter().map(|budget| {
            let [used, limit] = ["used", "limit"].map(|name| budget.field(name).as_f64());
            (budget, used.zip(limit.filter(|limit| *limit > 0.0)).map(|(used, limit)| 100.0 * used / limit))
        });
        let window = |(window, percent): (&Value, Option<f64>)| {
            // Rounded down, so that 100 means that nothing is left.
            let percent = percent?.clamp(0.0, 100.0) as u8;
            Some(Window { label: window.read("label"), percent, resets_at: window.count("resetAt") })
        };
        Some(Self {
            provider: snapshot.read("provider")?,
            listed_as: snapshot.read("displayName").or(snapshot.read("provider")),
            tier: snapshot.read("plan"),
            windows: windows.chain(budgets).filter_map(window).collect(),
            summary: snapshot.read("summary"),
            error: snapshot.read("error"),
        })
    }

    fn expected(&self) -> Option<(&str, Text, Text)> {
        EXPECTED.into_iter().find(|(provider, ..)| *provider == self.provider)
    }

    pub fn name(&self) -> &str {
        self.expected().map(|(_, name, _)| name.get()).or(self.listed_as.as_deref()).unwrap_or_default()
    }

    /// Why there are no limits, or what else the provider says.
    pub fn note(&self) -> Option<String> {
        match (&self.listed_as, &self.error) {
            (None, _) => self.expected().map(|(.., absence)| absence.get().into()),
            (_, Some(cause)) => Some(Text::UsageLimitsFailed.with(&[("cause", cause)])),
            _ => self.summary.clone().or_else(|| self.windows.is_empty().then(|| Text::UsageNoWindows.get().into())),
        }
    }
}

impl Window {
    pub fn name(&self) -> String {
        match self.label.as_deref() {
            None => Text::UsageWindowBudget.get().into(),
            Some("Day") => Text::UsageWindowDay.get().into(),
            Some("Week" | "168h") => Text::UsageWindowWeek.get().into(),
            Some(label) => match label.strip_suffix('h').filter(|hours| hours.parse::<u16>().is_ok()) {
                Some(hours) => Text::UsageWindowHours.with(&[("count", hours)]),
                None => label.into(),
            },
        }
    }
}
