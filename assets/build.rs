//! Makes Cargo embed the files again when one is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=data");
}
