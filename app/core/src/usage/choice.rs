//! What the pane is asked to show. It is part of the address, as in `7d-all-cost`.

use super::Amount;
use crate::{
    charts::{Chart, Kind, Series},
    text::Text,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// Today is the last of them.
    pub days: u16,
    pub all_agents: bool,
    pub measure: Measure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Tokens,
    Cost,
}

impl Choice {
    pub const PERIODS: [u16; 5] = [1, 7, 30, 90, 365];

    pub fn parse(item: Option<&str>) -> Self {
        let has = |word: &str| item.unwrap_or_default().split('-').any(|part| part == word);
        Self {
            days: Self::PERIODS.into_iter().find(|days| has(&format!("{days}d"))).unwrap_or(30),
            all_agents: has("all"),
            measure: if has("cost") { Measure::Cost } else { Measure::Tokens },
        }
    }

    pub fn item(self) -> String {
        let scope = if self.all_agents { "-all" } else { "" };
        let measure = if self.measure == Measure::Cost { "-cost" } else { "" };
        format!("{}d{scope}{measure}", self.days)
    }
}

impl Measure {
    pub(super) fn of(self, amount: Amount) -> u64 {
        match self {
            Self::Tokens => amount.tokens,
            Self::Cost => amount.micro_dollars,
        }
    }

    /// The largest first.
    pub fn rank<T>(self, mut rows: Vec<(T, Amount)>) -> Vec<(T, Amount)> {
        rows.sort_by_key(|(_, amount)| std::cmp::Reverse((self.of(*amount), amount.tokens)));
        rows
    }

    pub fn chart(self, title: Text, rows: Vec<(String, Amount)>) -> Chart {
        let (name, unit) = match self {
            Self::Tokens => (Text::UsageTokens, 1.0),
            Self::Cost => (Text::UsageCostInDollars, 1e6),
        };
        let (labels, values) =
            rows.into_iter().map(|(label, amount)| (label, Some(self.of(amount) as f64 / unit))).unzip();
        let series = vec![Series { name: name.get().into(), values }];
        Chart { kind: Kind::Bar, title: Some(title.get().into()), labels, series, note: None }
    }
}
