# shellcheck shell=bash
# What tests/run and tests/bench share: finding or installing tools, building, and isolation.
# Sourcing it changes to the repository's root.

readonly CALLED_FROM=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

readonly NODE_VERSION=24.16.0
readonly SHELLCHECK_VERSION=0.10.0
readonly CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/ganglion"
readonly NPM_BIN="$PWD/tests/node_modules/.bin"

step() { printf '\n== %s\n' "$*" >&2; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null; }
can_apt() { ((EUID == 0)) && have apt-get; }

apt_install() {
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

conda_install() {
  local prefix=$1 package=$2
  have micromamba && rm -rf "$prefix" && micromamba create -q -y -p "$prefix" -c conda-forge "$package"
}

node_fits() {
  have node && have npm && printf '%s\n' "v$NODE_VERSION" "$(node --version)" | sort -C -V
}

# The npm package holds only the program; the npm that fetched it goes on serving.
install_node_from_npm() {
  local prefix=$1
  have npm && npm install --global --prefix "$prefix" "node@$NODE_VERSION"
}

need_node() {
  node_fits && return
  local prefix="$CACHE/node-${NODE_VERSION%.*}"
  PATH="$prefix/bin:$PATH"
  node_fits && return
  step "Installing Node $NODE_VERSION in $prefix"
  conda_install "$prefix" "nodejs=$NODE_VERSION" || install_node_from_npm "$prefix" || true
  hash -r
  node_fits || die "Node $NODE_VERSION or later is needed, with npm. Install it, or install micromamba or any npm to fetch it."
}

# Only when they have changed: installing under app/ makes Cargo build the app again.
install_packages() {
  local folder=$1 what=$2 wanted
  # A link leads to another checkout's packages, which `npm ci` would empty.
  [[ -L $folder/node_modules ]] && return
  local stamp=$folder/node_modules/.installed
  wanted="$(node --version) $(cat "$folder/package.json" "$folder/package-lock.json" | cksum)"
  [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
  step "Installing $what"
  (cd "$folder" && npm ci "${@:3}") || die "npm ci failed in $folder/."
  echo "$wanted" >"$stamp"
}

need_npm_packages() { install_packages tests "the test gateway and Playwright"; }

need_chromium() {
  if [[ -n ${GANGLION_CHROMIUM:-} ]]; then
    GANGLION_CHROMIUM=$(command -v "$GANGLION_CHROMIUM") || die "GANGLION_CHROMIUM does not name a program."
    return
  fi
  have chromium || have chromium-browser && return
  step "Installing Chromium"
  can_apt && apt_install chromium fonts-dejavu-core && have chromium && return
  "$NPM_BIN/playwright" install --only-shell chromium ||
    die "Chromium could not be installed. Put it on PATH, or set GANGLION_CHROMIUM to its path."
}

need_rust() {
  have cargo || die "Rust is needed. Install it with rustup."
  [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] && return
  step "Installing Rust's wasm32 target"
  rustup target add wasm32-unknown-unknown || die "Install Rust's wasm32-unknown-unknown target."
}

need_linters() {
  cargo fmt --version &>/dev/null && cargo clippy --version &>/dev/null ||
    rustup component add rustfmt clippy || die "Install Rust's rustfmt and clippy."
  local prefix="$CACHE/shellcheck-$SHELLCHECK_VERSION"
  PATH="$PATH:$prefix/bin"
  have shellcheck && return
  step "Installing ShellCheck"
  conda_install "$prefix" "shellcheck=$SHELLCHECK_VERSION" || { can_apt && apt_install shellcheck; } ||
    die "ShellCheck could not be installed. Put shellcheck on PATH."
}

need_openssl() {
  have openssl || { can_apt && apt_install openssl; } || die "The TLS tests need openssl on PATH."
}

absolute() { [[ $1 == /* ]] && echo "$1" || echo "$CALLED_FROM/$1"; }

# Leaves the relay's path in GANGLION_BIN.
need_relay() {
  if [[ -n ${GANGLION_BIN:-} ]]; then
    GANGLION_BIN=$(absolute "$GANGLION_BIN")
    [[ -x $GANGLION_BIN ]] || die "GANGLION_BIN is not a program: $GANGLION_BIN"
  else
    need_rust
    step "Building the relay and the app (the first build is silent for some minutes)"
    cargo build --release
    local target
    target=$(cargo metadata --no-deps --format-version 1 | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')
    export GANGLION_BIN="$target/release/ganglion"
  fi
  if [[ -n ${GANGLION_STATIC_DIR:-} ]]; then
    GANGLION_STATIC_DIR=$(absolute "$GANGLION_STATIC_DIR")
  fi
}

# Runs a command where the only network is loopback, so that nothing under test can call out.
isolated() {
  local unshare=(unshare --net) PATH="$PATH:/usr/sbin:/sbin"
  ((EUID == 0)) || unshare+=(--map-root-user)
  if ! have ip && can_apt; then apt_install iproute2 >&2 || true; fi
  if "${unshare[@]}" ip link set lo up 2>/dev/null; then
    "${unshare[@]}" sh -c 'ip link set lo up && exec "$@"' isolated "$@"
  else
    echo "notice: no network namespace could be made (it takes unshare, ip, and root or user namespaces), so this runs on the ordinary network." >&2
    "$@"
  fi
}
