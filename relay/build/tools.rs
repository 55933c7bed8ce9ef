//! Finds each build tool on PATH or in the cache, or installs its pinned version into the cache.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::process::{command, output, run, tell};

pub const TRUNK: Tool = Tool {
    program: "trunk",
    package: "trunk",
    version: "0.21.14",
    accepts_newer: false,
    sources: &[Source::CondaForge, Source::Cargo { name: "trunk", locked: true }],
};

/// Must equal the version of the crate in app/web/Cargo.toml.
pub const WASM_BINDGEN: Tool = Tool {
    program: "wasm-bindgen",
    package: "wasm-bindgen",
    version: "0.2.130",
    accepts_newer: false,
    sources: &[Source::Cargo { name: "wasm-bindgen-cli", locked: false }],
};

/// Older versions, the one on crates.io among them, cannot read what Rust writes.
pub const WASM_OPT: Tool = Tool {
    program: "wasm-opt",
    package: "binaryen",
    version: "121",
    accepts_newer: true,
    sources: &[Source::CondaForge, Source::Npm],
};

pub struct Tool {
    program: &'static str,
    package: &'static str,
    pub version: &'static str,
    accepts_newer: bool,
    /// The quickest first.
    sources: &'static [Source],
}

enum Source {
    CondaForge,
    Cargo { name: &'static str, locked: bool },
    Npm,
}

impl Tool {
    /// The folder to put in front of PATH, or `None` if the right version is already on it.
    pub fn provide(&self) -> Result<Option<PathBuf>> {
        let Self { program, package, version, .. } = self;
        if self.works(Path::new(program)) {
            return Ok(None);
        }
        let root = cache()?.join(format!("{package}-{version}"));
        let bin = root.join("bin");
        let mut failures = Vec::new();
        let mut sources = self.sources.iter();
        while !self.works(&bin.join(program)) {
            let Some(source) = sources.next() else {
                bail!("Put {program} from {package} {version} on PATH. Installing it failed: {}.", failures.join("; "));
            };
            failures.push(match self.install(source, &root) {
                Ok(()) => format!("the copy in {} does not run", bin.display()),
                Err(error) => format!("{error:#}"),
            });
        }
        Ok(Some(bin))
    }

    fn works(&self, program: &Path) -> bool {
        let said = output(command(program).arg("--version")).unwrap_or_default();
        let found = said.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let number = |version: &str| version.parse::<u32>().ok();
        found.is_some_and(|found| found == self.version || (self.accepts_newer && number(found) > number(self.version)))
    }

    fn install(&self, source: &Source, root: &Path) -> Result<()> {
        let Self { package, version, .. } = self;
        let installer = match source {
            Source::CondaForge => "micromamba",
            Source::Cargo { .. } => "cargo",
            Source::Npm => "npm",
        };
        output(command(installer).arg("--version")).with_context(|| format!("`{installer}` is not on PATH"))?;
        let pace = if matches!(source, Source::Cargo { .. }) { " Compiling it takes minutes." } else { "" };
        tell(&format!("Installing {package} {version} with {installer} into {}.{pace}", root.display()));
        // An interrupted install may have left a part of itself.
        let _ = fs::remove_dir_all(root);

        let mut install = command(installer);
        // Its own target folder, since the user's may be locked by the build that is running.
        let scratch = root.join("target");
        match source {
            Source::CondaForge => install
                .args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
                .arg(root)
                .arg(format!("{package}={version}")),
            Source::Cargo { name, locked } => install
                .args(["install", name, "--version", version, "--bin", self.program])
                .args(locked.then_some("--locked"))
                .args([Path::new("--root"), root, Path::new("--target-dir"), &scratch]),
            Source::Npm => {
                install.args(["install", "--global", "--prefix"]).arg(root).arg(format!("{package}@{version}.0.0"))
            }
        };
        let installed = run(&mut install);
        let _ = fs::remove_dir_all(scratch);
        installed
    }
}

fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("HOME is not set. Set XDG_CACHE_HOME to a folder for the build tools.")?.join("ganglion"))
}

pub fn provide_wasm_target() -> Result<()> {
    const TARGET: &str = "wasm32-unknown-unknown";
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let libraries = output(command(rustc).args(["--print", "target-libdir", "--target", TARGET]));
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    tell(&format!("Adding Rust's {TARGET} target."));
    run(command("rustup").args(["target", "add", TARGET]))
        .with_context(|| format!("Rust lacks the target {TARGET}. Install it the way you installed Rust"))
}
