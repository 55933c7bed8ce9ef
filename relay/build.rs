//! With the feature `embed-app`, builds the app and writes the table of its files that `main.rs` includes.

mod build {
    pub mod cut;
    pub mod embed;
    pub mod process;
    pub mod reach;
    pub mod split;
    pub mod tools;
    pub mod trunk;
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Not `#[cfg]`, so that Clippy sees this code without having to build the app.
    if cfg!(feature = "embed-app")
        && let Err(error) = build::trunk::build_app().and_then(|dist| build::embed::write_table(&dist))
    {
        eprintln!("Cannot build the app. {error:#}");
        std::process::exit(1);
    }
}
