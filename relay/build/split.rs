//! Moves what a first chat does not need out of the app's module, into one that loads later.
//! app/web/src/later.rs is the other side of this.

use std::ffi::OsStr;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result};
use wasm_encoder::{ConstExpr, DataSection, Section};
use wasmparser::{Parser, Payload};

use super::cut::cut;
use super::process::{command, run};
use super::reach::{self, Behind};

/// `later::entrance` as the compiler spells it, without the closures inside it.
const ENTRANCE: &str = "ganglion_web5later8entrance17h";
/// A shorter run of constants costs more to describe than it saves.
const LEAST_BYTES: usize = 16;

/// `target` is Cargo's folder, where the module lies as the linker and as wasm-bindgen left it.
pub fn split_app(dist: &Path, target: &Path, path: &OsStr) -> Result<()> {
    let read =
        |file: &str| fs::read(target.join(file)).with_context(|| format!("{file} is not in {}", target.display()));
    let linked = read("wasm32-unknown-unknown/wasm-release/ganglion-web.wasm")?;
    let mut whole = read("wasm-bindgen/debug/ganglion-web_bg.wasm")?;
    let behind = reach::behind(&linked, ENTRANCE)?;
    // wasm-bindgen numbers the functions anew, and keeps their names.
    let moving = reach::function_names(&whole)?.into_iter().filter(|(_, name)| behind.functions.contains(name));
    let moving = moving.map(|(index, _)| index as u32).collect();
    let constants = take_constants(&mut whole, &behind)?;
    let (first, later) = cut(&whole, moving)?;

    let optimised = |module: Vec<u8>| -> Result<Vec<u8>> {
        let file = dist.with_file_name("part.wasm");
        fs::write(&file, module)?;
        run(command("wasm-opt").env("PATH", path).arg(&file).args(["-Oz", "-o"]).arg(&file))?;
        Ok(fs::read(file)?)
    };
    let (first, mut later) = (optimised(first)?, optimised(later)?);
    constants.append_to(&mut later);
    publish(dist, &first, &later)
}

/// Blanks the later part's constants, and returns them as data for it to write into memory when it loads.
fn take_constants(module: &mut [u8], behind: &Behind) -> Result<DataSection> {
    let mut segments = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::DataSection(found) = payload? {
            for segment in found {
                segments.push(reach::place_of(&segment?)?);
            }
        }
    }
    let mut taken = DataSection::new();
    for (in_file, start) in segments {
        let later = |address: usize| behind.constants.get(address) == Some(&true);
        let addresses: Vec<usize> = (start..start + in_file.len()).collect();
        let runs = addresses.chunk_by(|one, next| later(*one) == later(*next));
        for run in runs.filter(|run| run.len() >= LEAST_BYTES && later(run[0])) {
            let bytes = &mut module[in_file.start + run[0] - start..][..run.len()];
            taken.active(0, &ConstExpr::i32_const(run[0] as i32), bytes.iter().copied());
            bytes.fill(0);
        }
    }
    Ok(taken)
}

/// Puts both parts in the place of the whole module. They fit only each other, so they share one hash.
fn publish(dist: &Path, first: &[u8], later: &[u8]) -> Result<()> {
    let mut files = fs::read_dir(dist)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let whole = files.find(|name| name.ends_with("_bg.wasm")).context("Trunk wrote no module")?;
    let mut hash = DefaultHasher::new();
    (first, later).hash(&mut hash);
    let hash = hash.finish();
    let (first_name, later_name) =
        (format!("ganglion-web-{hash:016x}_bg.wasm"), format!("ganglion-later-{hash:016x}.wasm"));
    fs::remove_file(dist.join(&whole))?;
    fs::write(dist.join(&first_name), first)?;
    fs::write(dist.join(&later_name), later)?;
    // No browser fetches a link of this kind, but the service worker stores it with the release.
    let link = format!("<link rel=\"ganglion-later\" href=\"./{later_name}\"><title>");
    let page = fs::read_to_string(dist.join("index.html"))?.replace(&whole, &first_name).replacen("<title>", &link, 1);
    Ok(fs::write(dist.join("index.html"), page)?)
}
