# shellcheck shell=bash
# Functions shared by the scripts in .ci/checks. Each sources this from the repository's root.
set -euo pipefail

target_directory=${CARGO_TARGET_DIR:-$PWD/target}
default_path=$PATH
temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT

# Installs each of the given Debian packages that is missing.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -yqq --no-install-recommends "${missing[@]}"
}

# Builds into $build_directory. Selecting the whole workspace keeps the tests' features and artifacts.
build_workspace() {
    cargo build --locked --workspace --lib --bins --examples
    export build_directory=$target_directory/debug
}

# Defines the array $cross_flags, which cargo needs to build for the target $1.
#
# The default toolchain is used if it has that target. Otherwise conda-forge's is, whose standard
# libraries for other platforms are older than the workspace's rust-version.
select_cross_toolchain() {
    export PATH=$default_path CARGO_TARGET_DIR=$target_directory/cross CARGO_INCREMENTAL=0
    unset RUSTC_WRAPPER
    cross_flags=()
    [[ ! -d $(rustc --print target-libdir --target "$1") ]] || return 0

    local version=1.94.0 platform
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/isoframe/rust-$version packages=("rust=$version")
    for platform in "$(rustc --print host-tuple)" wasm32-unknown-unknown aarch64-unknown-linux-gnu \
        x86_64-pc-windows-msvc aarch64-apple-darwin; do
        packages+=("rust-std-$platform=$version")
    done
    if [[ ! -e $prefix/complete ]]; then
        rm -rf "$prefix"
        # The Windows package declares that it needs Windows, but contains only libraries.
        CONDA_OVERRIDE_WIN=10 micromamba create -yq -p "$prefix" -c conda-forge --no-deps "${packages[@]}"
        touch "$prefix/complete"
    fi
    export PATH=$prefix/bin:$PATH RUSTC_WRAPPER=$PWD/.ci/rustc-wrapper
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
    # shellcheck disable=SC2034 # The caller reads it.
    cross_flags=(--ignore-rust-version)
}
