//! What Cargo can't work out by itself.

use std::env;

fn main() {
    // `include_dir!` doesn't tell it which files it has read.
    for folder in ["assets", "campaigns", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Windows gives the main thread as little as 1 MB of stack, and the deepest nesting of a file takes most of that.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc");
        println!("cargo::rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
}
