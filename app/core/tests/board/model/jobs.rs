//! Scheduled jobs and their scratches.

use super::rejected;
use ganglion_core::gateway::{Failure, Reply};
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

const SCRATCH_BYTES: usize = 256 << 10;
const ADDS_A_MINUTE: usize = 30;
/// Small, so that lists have several pages.
const PAGE: usize = 8;

#[derive(Clone)]
pub struct Job {
    id: String,
    revision: u64,
    pub content: String,
}

impl Job {
    pub fn write(&mut self, content: String) {
        (self.content, self.revision) = (content, self.revision + 1);
    }
}

#[derive(Default)]
pub struct Jobs {
    /// By declaration key.
    pub all: BTreeMap<String, Job>,
    made: u64,
    /// When the last minute's jobs were asked for.
    adds: VecDeque<u64>,
    pub refused_adds: usize,
    pub lost_races: usize,
}

impl Jobs {
    pub fn answer(&mut self, method: &str, params: &Value, now: u64) -> Reply {
        match method {
            "add" => self.add(params["declarationKey"].as_str().unwrap(), now),
            "list" => Ok(self.list(params)),
            "scratch.get" => {
                let Job { revision, content, .. } = self.job(params)?;
                let scratch = (*revision > 0).then(|| json!({ "content": content, "revision": revision }));
                Ok(json!({ "scratch": scratch, "currentRevision": revision }))
            }
            "scratch.set" => {
                let content = params["content"].as_str().unwrap();
                assert!(content.len() <= SCRATCH_BYTES, "a document of {} bytes would be refused", content.len());
                let job = self.job(params)?;
                if params["expectedRevision"] == job.revision {
                    job.write(content.into());
                    return Ok(json!({ "ok": true, "currentRevision": job.revision }));
                }
                self.lost_races += 1;
                Ok(json!({ "ok": false, "reason": "revision-conflict" }))
            }
            _ => panic!("cron.{method} is not modelled"),
        }
    }

    pub fn add(&mut self, key: &str, now: u64) -> Reply {
        self.adds.retain(|at| at + 60_000 > now);
        if self.adds.len() >= ADDS_A_MINUTE {
            self.refused_adds += 1;
            return Err(Failure::Busy { message: "rate limit".into(), after: Some(self.adds[0] + 60_000 - now) });
        }
        self.adds.push_back(now);
        self.made += 1;
        let id = format!("job-{}", self.made);
        let job = self.all.entry(key.into()).or_insert(Job { id: id.clone(), revision: 0, content: String::new() });
        Ok(json!({ "created": job.id == id, "job": { "id": job.id } }))
    }

    fn list(&self, params: &Value) -> Value {
        let listed = |key: &str| params["includeDisabled"] == true && key.contains(params["query"].as_str().unwrap());
        let found = self.all.iter().filter(|(key, _)| listed(key));
        let found: Vec<_> = found.map(|(key, job)| json!({ "id": job.id, "declarationKey": key })).collect();
        let offset = params["offset"].as_u64().unwrap() as usize;
        let page: Vec<_> = found.iter().skip(offset).take(PAGE).collect();
        json!({ "jobs": page, "hasMore": offset + PAGE < found.len(), "nextOffset": offset + PAGE })
    }

    fn job(&mut self, params: &Value) -> Result<&mut Job, Failure> {
        let found = self.all.values_mut().find(|job| params["id"] == job.id);
        found.ok_or_else(|| rejected("no such job", json!({ "code": "CRON_JOB_NOT_FOUND" })))
    }
}
