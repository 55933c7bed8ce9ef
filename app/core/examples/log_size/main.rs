//! Measures the shared copy of a long-used board, and what each edit uploads.
//!
//! `cargo run -p ganglion-core --profile simulation --example log_size [OPERATIONS]`

// The tests' gateway and device, of which this needs only a part.
#[allow(dead_code)]
#[path = "../../tests/board/direct.rs"]
mod direct;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/board/model/mod.rs"]
mod model;
mod prose;
mod work;

use ganglion_core::{
    board::{Board, OPERATOR},
    routine::Event,
    sync::{Replica, Status},
};
use std::time::Instant;

const TARGET_BYTES: usize = 20_000;

fn open(seed: u8, gateway: &mut model::Gateway) -> (direct::Device, Replica<Board>) {
    let mut device = direct::Device::new(seed, Default::default());
    let log = Replica::new(device.routines.port());
    log.start();
    device.routines.hear(Event::Connected);
    device.work(gateway);
    (device, log)
}

fn main() {
    let wanted: usize = std::env::args().nth(1).map_or(100_000, |count| count.parse().expect("a number of operations"));
    let mut gateway = model::Gateway::default();
    let (mut device, log) = open(1, &mut gateway);
    let mut work = work::Work::new();
    let (mut uploads, mut times) = (Vec::new(), Vec::new());
    while (log.length() as usize) < wanted {
        let (before, length, started) = (device.uploaded_bytes, log.length(), Instant::now());
        log.submit(OPERATOR, work.next(&log.shown(), &device.routines.port()));
        device.work(&mut gateway);
        if log.length() > length {
            times.push(started.elapsed());
            uploads.push(device.uploaded_bytes - before);
        }
        device.now += work.pause();
        device.routines.set_time(device.now);
        assert_eq!(log.status(), Status::Synced);
    }
    assert!(open(2, &mut gateway).1.committed() == log.committed(), "a new device gets another board");

    let board = log.committed();
    let runs: u32 = board.tasks().map(|task| task.attempts()).sum();
    let pages = device.store.0.iter().filter(|(key, _)| key.starts_with("board/log/"));
    let text: usize = pages.map(|(_, page)| page.len()).sum();
    println!(
        "{} operations in {} commits, {} tasks, {runs} runs, {text} bytes of log",
        log.length(),
        uploads.len(),
        board.tasks().count()
    );
    let shared: usize = gateway.jobs.all.values().map(|job| job.content.len()).sum();
    println!("Shared copy: {} documents, {shared} bytes", gateway.jobs.all.len());

    uploads.sort_unstable();
    let count = uploads.len();
    let (median, mean, p99) = (uploads[count / 2], uploads.iter().sum::<usize>() / count, uploads[count * 99 / 100]);
    println!(
        "Bytes uploaded per commit: median {median}, mean {mean}, 99th percentile {p99}, most {}",
        uploads[count - 1]
    );
    let over = uploads.iter().filter(|bytes| **bytes >= TARGET_BYTES).count();
    println!("Commits of {TARGET_BYTES} bytes or more: {:.2}%", 100.0 * over as f64 / count as f64);
    let mut tenths =
        times.chunks_exact_mut(count.div_ceil(11)).map(|times| *times.select_nth_unstable(times.len() / 2).1);
    println!(
        "Median time per commit: {:.0?} at first, {:.0?} at last",
        tenths.next().unwrap_or_default(),
        tenths.last().unwrap_or_default()
    );
}
