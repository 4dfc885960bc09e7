# Sourced, after environment.sh, by the scripts that compile for another target.

conda_rust=1.96.0

has_target() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/$1 ]]
}

add_target() {
    # With no way to its server, rustup may wait for minutes.
    has_target "$1" || RUSTUP_DOWNLOAD_TIMEOUT=10 RUSTUP_MAX_RETRIES=0 rustup target add "$1" 2>/dev/null
    has_target "$1"
}

# fetch_rust TARGET FOLDER PACKAGE
# Puts conda-forge's Rust in FOLDER, with the PACKAGE that serves TARGET.
fetch_rust() {
    if ! command -v micromamba >/dev/null; then
        echo "\`rustup target add $1\` failed; mend that, or install micromamba to fetch a toolchain from conda-forge" >&2
        exit 1
    fi
    echo "rustup cannot add $1, so conda-forge's Rust $conda_rust goes in $2"
    micromamba create --quiet --yes --prefix "$2" --channel conda-forge --no-deps \
        "rust=$conda_rust" "$3=$conda_rust" "rust-std-$(rustc --print host-tuple)=$conda_rust"
}

# find_toolchain TARGET
# Sets `target_cargo` to a command that runs a cargo with the standard library of TARGET.
# That comes from rustup, or else from conda-forge into a folder under target/.
find_toolchain() {
    local own=$target_dir/toolchains/$1
    target_cargo=(cargo)
    has_target "$1" && return
    if [[ ! -d $own/lib/rustlib/$1 ]]; then
        add_target "$1" && return
        fetch_rust "$1" "$own" "rust-std-$1"
    fi
    target_cargo=(env "PATH=$own/bin:$PATH" "RUSTC=$own/bin/rustc" "$own/bin/cargo")
}

# find_source_toolchain TARGET
# The same for a target whose standard library conda-forge has not built for this Rust: cargo compiles it.
find_source_toolchain() {
    local own=$target_dir/toolchains/source
    target_cargo=(cargo)
    has_target "$1" && return
    if [[ ! -d $own/lib/rustlib/src ]]; then
        add_target "$1" && return
        fetch_rust "$1" "$own" rust-src
    fi
    local objects=$own/lib/rustlib/$1/lib part
    if [[ $1 == *-windows-gnu && ! -f $objects/rsend.o ]]; then
        # MinGW's linker is given these two, and cargo does not build them. They need no `core`.
        mkdir -p "$objects"
        for part in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 "$own/bin/rustc" --target "$1" --emit obj -o "$objects/$part.o" \
                "$own/lib/rustlib/src/rust/library/rtstartup/$part.rs"
        done
    fi
    target_cargo=(env "PATH=$own/bin:$PATH" "RUSTC=$own/bin/rustc" RUSTC_BOOTSTRAP=1 "$own/bin/cargo" -Zbuild-std)
}

# require_programs PROGRAM:PACKAGE...
# Stops unless every PROGRAM is on the PATH, and names Debian's packages for those that are not.
require_programs() {
    local pair missing=()
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    echo "programs are missing; on Debian, run \`apt-get install ${missing[*]}\`" >&2
    exit 1
}
