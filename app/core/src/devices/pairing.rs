//! Devices and requests as the gateway lists them. These are also the forms that are cached.

use crate::{
    Millis,
    approvals::{Piece, reveal},
    gateway::json::Fields,
    text::Text,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Reverse;

/// The gateway's limit for a name that the user gives.
pub const NAME_LIMIT: usize = 64;
const SHOWN_CHARS: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    pub id: String,
    pub name: String,
    pub platform: Option<String>,
    pub address: Option<String>,
    /// The site that it connects from, if it is a browser.
    pub origin: Option<String>,
    pub roles: Vec<String>,
    pub scopes: Vec<String>,
    /// When it was paired, or asked to be.
    pub since: Millis,
    pub seen_at: Option<Millis>,
    #[serde(skip)]
    pub connected: bool,
    /// The gateway let it in without asking, as it does for its own machine.
    pub automatic: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub id: String,
    pub wish: Wish,
    pub device: Device,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    Pair,
    /// It is paired, and wants another role or more scopes.
    Widen,
    /// It is a paired node, and offers agents these commands.
    Offer(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Pairings {
    /// The oldest first, so that a new one moves none of them.
    pub pending: Vec<Request>,
    /// The newest first.
    pub paired: Vec<Device>,
}

impl Pairings {
    /// Reads the replies to `device.pair.list` and `node.pair.list`.
    pub fn read(devices: &Value, nodes: &Value) -> Self {
        let mut paired: Vec<_> = devices.list("paired").iter().filter_map(Device::read).collect();
        paired.sort_by_key(|device| Reverse(device.since));
        let request =
            |row: &Value, wish| Some(Request { id: row.read("requestId")?, wish, device: Device::read(row)? });
        let to_pair = |row: &Value| request(row, if row.flag("isRepair") { Wish::Widen } else { Wish::Pair });
        let to_offer = |row: &Value| request(row, Wish::Offer([names(row, "commands"), names(row, "caps")].concat()));
        let mut pending: Vec<_> = devices.list("pending").iter().filter_map(to_pair).collect();
        pending.extend(nodes.list("pending").iter().filter_map(to_offer));
        pending.sort_by_key(|request| request.device.since);
        Self { pending, paired }
    }
}

impl Device {
    fn read(row: &Value) -> Option<Self> {
        let id: String = row.read("deviceId").or(row.read("nodeId"))?;
        let claim = |field| row.text(field).map(legible).filter(|text| !text.is_empty());
        let mut roles = names(row, "roles");
        roles.extend(claim("role").filter(|role| !roles.contains(role)));
        Some(Self {
            name: ["operatorLabel", "displayName", "clientId"]
                .into_iter()
                .find_map(claim)
                .unwrap_or_else(|| legible(&id)),
            id,
            platform: claim("platform"),
            address: claim("remoteIp"),
            origin: claim("browserOrigin"),
            roles,
            scopes: names(row, "scopes"),
            since: row.count("createdAtMs").or(row.count("ts")).unwrap_or(0),
            seen_at: row.count("lastSeenAtMs"),
            connected: row.flag("connected"),
            automatic: row.text("approvedVia").is_some_and(|via| !matches!(via, "owner" | "bootstrap")),
        })
    }

    /// Enough of the id to tell devices of one name apart.
    pub fn fingerprint(&self) -> String {
        self.id.chars().take(12).collect()
    }

    pub fn is_admin(&self) -> bool {
        self.scopes.iter().any(|scope| scope == "operator.admin")
    }

    /// Whether revoking it may cut this page off. If the gateway has not said which is `own`, any that is connected may.
    pub fn may_be(&self, own: Option<&str>) -> bool {
        own.map_or(self.connected, |own| own == self.id)
    }
}

/// What a scope allows, if it is one that this release knows.
pub fn scope_words(scope: &str) -> Option<Text> {
    Some(match scope {
        "operator.admin" => Text::DevicesScopeAdmin,
        "operator.approvals" => Text::DevicesScopeApprovals,
        "operator.pairing" => Text::DevicesScopePairing,
        "operator.read" => Text::DevicesScopeRead,
        "operator.write" => Text::DevicesScopeWrite,
        _ => return None,
    })
}

fn names(row: &Value, field: &str) -> Vec<String> {
    row.list(field).iter().filter_map(Value::as_str).map(legible).collect()
}

/// A stranger chooses these words, so they may not hide or reorder what stands beside them.
fn legible(claim: &str) -> String {
    let shown = reveal(claim).into_iter().map(|piece| match piece {
        Piece::Plain(text) | Piece::Escape(text) => text,
        Piece::Hidden(_) => " ",
    });
    shown.collect::<String>().trim().chars().take(SHOWN_CHARS).collect()
}
