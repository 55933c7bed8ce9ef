//! Keeps the linker's record of what refers to what, from which the relay's build splits the module.

fn main() {
    println!("cargo::rerun-if-env-changed=GANGLION_SPLIT");
    if std::env::var_os("GANGLION_SPLIT").is_some() {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
