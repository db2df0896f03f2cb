//! The pages of the manual, so that their Rust samples run as doctests.
//!
//! `engine/docs` is a link to them, which also puts them in the package.

#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod readme {}

macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {
        $(
            #[doc = include_str!(concat!("../docs/", $file))]
            mod $name {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($file),*];
    };
}

pages! {
    classic_formats: "classic-formats.md",
    coordinates: "coordinates.md",
    depth: "depth.md",
    effects: "effects.md",
    embedding: "embedding.md",
    formats: "formats.md",
    getting_started: "getting-started.md",
    terrain: "terrain.md",
    walking: "walking.md",
}

#[test]
fn every_page_with_a_rust_sample_is_listed() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() && std::fs::read_to_string(&path).unwrap().contains("```rust") {
            assert!(PAGES.iter().any(|page| path.ends_with(page)), "{}", path.display());
        }
    }
}
