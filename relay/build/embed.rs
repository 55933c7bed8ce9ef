//! Compresses the built app, and writes the Rust expression that embeds it.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use anyhow::Result;
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;

/// Writes `embedded.rs` and the compressed copies beside `dist`.
pub fn write_table(dist: &Path) -> Result<()> {
    let packed = dist.with_file_name("packed");
    fs::create_dir_all(&packed)?;
    let mut table = String::new();
    for (number, file) in files_in(dist)?.iter().enumerate() {
        let (brotli_file, gzip_file) = (packed.join(format!("{number}.br")), packed.join(format!("{number}.gz")));
        let plain = fs::read(file)?;
        let path = file.strip_prefix(dist)?.to_string_lossy().replace('\\', "/");
        // These are large and no part of the first load, so they are packed quickly rather than tightly.
        let is_library = ["codemirror-", "mermaid-"].iter().any(|name| path.starts_with(name));
        let (quality, level) = if is_library { (5, 4) } else { (11, 9) };
        fs::write(&brotli_file, brotli(&plain, quality)?)?;
        fs::write(&gzip_file, gzip(&plain, level)?)?;
        writeln!(
            table,
            "EmbeddedFile {{ path: {path:?}, plain: include_bytes!({file:?}), \
             brotli: include_bytes!({brotli_file:?}), gzip: include_bytes!({gzip_file:?}) }},"
        )?;
    }
    Ok(fs::write(dist.with_file_name("embedded.rs"), format!("&[\n{table}]\n"))?)
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

fn brotli(mut plain: &[u8], quality: i32) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut plain, &mut packed, &BrotliEncoderParams { quality, ..Default::default() })?;
    Ok(packed)
}

fn gzip(plain: &[u8], level: u32) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(plain)?;
    encoder.finish()
}
