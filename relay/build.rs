//! With the feature `embed-app`, builds the app and writes the table of its files that `main.rs` includes.

#[cfg(feature = "embed-app")]
mod build {
    pub mod embed;
    pub mod process;
    pub mod tools;
    pub mod trunk;
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "embed-app")]
    if let Err(error) = build::trunk::build_app().and_then(|dist| build::embed::write_table(&dist)) {
        eprintln!("Cannot build the app. {error:#}");
        std::process::exit(1);
    }
}
