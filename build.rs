//! `include_dir!` doesn't tell Cargo which files it has read.

fn main() {
    for folder in ["assets", "campaigns", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
