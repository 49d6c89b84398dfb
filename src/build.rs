//! Links the release program at a fixed address on Linux. Relocating the tables of the PDF crates
//! at every start would take longer than solving an ordinary puzzle. The price is that the
//! program's own code is not placed at random; its libraries, heap and stack still are.

#![forbid(unsafe_code)]

fn main() {
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    let is_static =
        std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is("PROFILE", "release") && is("TARGET", "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=src/build.rs");
}
