//! All that goes wrong.

use super::{
    tab::{Down, Link, Tab},
    world::{DEVICES, World},
};
use crate::model::Job;
use ganglion_core::{digest, gateway::Push, sync::Status};
use std::collections::BTreeMap;

const PREFIX: &str = "ganglion-board-";
const HEAD: &str = "ganglion-board-head";

pub type Backup = BTreeMap<String, Job>;

macro_rules! faults {
    ($($fault:ident)*) => {
        /// Faults, and the states that they are meant to lead to.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Fault { $($fault),* }

        pub const ALL: &[Fault] = &[$(Fault::$fault),*];
    };
}

faults! {
    Partition Crash FrozenTab LostReply DelayedWrite SkewedClock ClockJump Restart LostRace RefusedJob
    CopyDeleted HeadDeleted ChunkDeleted Overwritten RolledBack StaleRestore NoStorage LocalOnly
    FullDisk FailedTransaction ReadOnlyWithEdits SealedChunk MergedChunk FullChunk
}

impl World {
    pub fn fail(&mut self) {
        let at = self.rng.usize(..self.tabs.len());
        let device = self.tabs[at].device;
        let until = self.now + self.rng.u64(..40_000);
        match self.rng.u32(..if self.forks { 26 } else { 18 }) {
            0..4 => self.part(device, until),
            4..10 => {
                self.crash(at);
                self.count(Fault::Crash);
            }
            10 => {
                self.tabs[at].frozen_until = until;
                self.count(Fault::FrozenTab);
            }
            11 | 12 => {
                self.devices[device].skew = self.rng.i64(-86_400_000..86_400_000) >> self.rng.u32(..16);
                self.count(Fault::ClockJump);
            }
            13 => self.restart(),
            // Other consoles behind the same relay use up the minute's jobs.
            14 => (0..30).for_each(|_| _ = self.gateway.jobs.add("other", self.now)),
            15 => self.devices[device].full_until = until,
            16 if self.rng.u32(..3) == 0 => self.update(),
            16 | 17 => self.backups.push(self.gateway.jobs.all.clone()),
            18 => self.delete(Fault::CopyDeleted, |_| true),
            19 => self.delete(Fault::HeadDeleted, |key| key == HEAD),
            20 => {
                let slot = self.rng.choice(self.chunks()).map(|chunk| format!("{PREFIX}{}", chunk["slots"][0]));
                self.delete(Fault::ChunkDeleted, |key| Some(key) == slot.as_deref());
            }
            21 => self.overwrite(),
            22 | 23 => self.roll_back(),
            24 => self.let_stale_device_restore(),
            _ if self.gateway.lacks_storage || self.rng.bool() => {
                self.gateway.lacks_storage ^= true;
                self.restart();
                self.count(Fault::NoStorage);
            }
            _ => {}
        }
    }

    /// Counts the states that the faults have led to.
    pub fn observe(&mut self) {
        let chunks = self.chunks();
        // A repair would hide it if devices wrote over each other's chunks.
        for chunk in chunks.iter().filter(|_| !self.forks) {
            let content = &self.gateway.jobs.all[&format!("{PREFIX}{}", chunk["slots"][0])].content;
            assert_eq!(chunk["digest"], digest::short(&[content.as_bytes()]), "the head names a spoilt chunk");
        }
        let entries = |chunk: &serde_json::Value| chunk["entries"].as_u64();
        let first = chunks.first().and_then(entries);
        let grown = first > self.first_chunk && self.first_chunk.is_some();
        self.first_chunk = first;
        let states = [
            (Fault::SealedChunk, first.is_some()),
            (Fault::MergedChunk, grown && !self.forks),
            (Fault::FullChunk, chunks.iter().any(|chunk| chunk["full"] == true)),
            (Fault::LocalOnly, self.tabs.iter().any(|tab| matches!(tab.status(), Status::Local(_)))),
            (
                Fault::ReadOnlyWithEdits,
                self.tabs.iter().any(|tab| tab.status() == Status::ReadOnly && tab.pending() > 0),
            ),
        ];
        states.into_iter().filter(|(_, seen)| *seen).for_each(|(state, _)| _ = self.faults.insert(state, 1));
        for (fault, count) in
            [(Fault::RefusedJob, self.gateway.jobs.refused_adds), (Fault::LostRace, self.gateway.jobs.lost_races)]
        {
            self.faults.insert(fault, count);
        }
    }

    pub fn heal(&mut self) {
        self.faulty = false;
        if std::mem::take(&mut self.gateway.lacks_storage) {
            self.restart();
        }
        self.update();
        self.devices.iter_mut().for_each(|device| (device.parted_until, device.full_until) = (0, 0));
        while !self.strays.is_empty() {
            self.land_stray();
        }
    }

    fn chunks(&self) -> Vec<serde_json::Value> {
        let header = self.gateway.jobs.all.get(HEAD).and_then(|head| head.content.lines().next());
        let header: serde_json::Value = header.and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default();
        header["chunks"].as_array().cloned().unwrap_or_default()
    }

    fn tabs_of(&self, device: usize) -> Vec<usize> {
        (0..self.tabs.len()).filter(|at| self.tabs[*at].device == device).collect()
    }

    fn part(&mut self, device: usize, until: u64) {
        self.devices[device].parted_until = until;
        self.tabs_of(device).into_iter().for_each(|at| self.cut(at));
        self.count(Fault::Partition);
    }

    /// What had been sent may still arrive, and some of what had come down is still read.
    fn cut(&mut self, at: usize) {
        let tab = &mut self.tabs[at];
        if tab.link == Link::Up {
            tab.link = Link::Cut;
            self.strays.extend(tab.up.drain(..).map(|(_, call)| call));
            tab.down.truncate(self.rng.usize(..=tab.down.len()));
            tab.down.push_back(Down::Closed);
        }
    }

    fn crash(&mut self, at: usize) {
        self.cut(at);
        let device = self.tabs[at].device;
        self.tabs[at] = Tab::open(device, self.devices[device].older, &mut self.rng);
        self.with_tab(at, |_| {});
    }

    /// One tab is updated at a time, so two releases may share a store.
    fn update(&mut self) {
        self.devices[0].older = false;
        for at in self.tabs_of(0) {
            if self.tabs[at].desk().is_none() && (!self.faulty || self.rng.bool()) {
                self.crash(at);
            }
        }
    }

    fn restart(&mut self) {
        (0..self.tabs.len()).for_each(|at| self.cut(at));
        self.strays.clear();
        self.gateway.pushes.clear();
        self.gateway.agents.restart();
        self.count(Fault::Restart);
    }

    fn delete(&mut self, fault: Fault, doomed: impl Fn(&str) -> bool) {
        let before = self.gateway.jobs.all.len();
        self.gateway.jobs.all.retain(|key, _| !(key.starts_with(PREFIX) && doomed(key)));
        if self.gateway.jobs.all.len() < before {
            self.gateway.pushes.extend(self.rng.bool().then_some(Push::JobRemoved));
            self.count(fault);
        }
    }

    fn overwrite(&mut self) {
        let Some(job) = self.rng.choice(self.gateway.jobs.all.values_mut()) else { return };
        let mut lines: Vec<&str> = job.content.split_inclusive('\n').collect();
        let content = match self.rng.u32(..4) {
            0 => String::new(),
            1 => "Notes of an agent\n12 monkeys at work".into(),
            2 => job.content.chars().take(self.rng.usize(..=job.content.len())).collect(),
            _ => {
                self.rng.choice(0..lines.len()).map(|place| lines.remove(place));
                lines.concat()
            }
        };
        job.write(content);
        self.count(Fault::Overwritten);
    }

    /// Revisions go back too, as when the gateway's database is restored.
    fn roll_back(&mut self) {
        if let Some(backup) = self.rng.choice(&self.backups) {
            self.gateway.jobs.all = backup.clone();
            self.restart();
            self.count(Fault::RolledBack);
        }
    }

    fn let_stale_device_restore(&mut self) {
        let length = |device: &usize| {
            self.devices[*device].store.0.get("board/meta").map_or(0, |meta| {
                serde_json::from_str::<serde_json::Value>(meta).unwrap()["end"]["length"].as_u64().unwrap()
            })
        };
        let (stale, fresh) = ((0..DEVICES).min_by_key(length).unwrap(), (0..DEVICES).max_by_key(length).unwrap());
        if length(&stale) < length(&fresh) {
            (0..DEVICES).for_each(|device| self.part(device, self.now + if device == stale { 0 } else { 20_000 }));
            self.delete(Fault::StaleRestore, |_| true);
        }
    }
}
