#!/usr/bin/env bash
# Builds the two WebAssembly modules and copies each next to its page. Arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")"

output_directory=${CARGO_TARGET_DIR:-../../target}/wasm32-unknown-unknown/release
cargo build --locked --release --target wasm32-unknown-unknown --lib \
    -p isoframe-web -p isoframe-web-bench "$@"
cp "$output_directory/isoframe_web.wasm" .
cp "$output_directory/isoframe_web_bench.wasm" bench/
