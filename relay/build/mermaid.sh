#!/bin/sh
# Adds Mermaid's browser bundle to the app, from the cache or else from npm.
# If that fails, the build goes on without it.
set -u

version=13.0.0
sha256=bf855332d909c8a5ec994c173e012110dea009ff1fc5d562cd736a76d4971bc5

cache=${XDG_CACHE_HOME:-${HOME:-target}/.cache}/ganglion/mermaid-$version
name=mermaid-$(echo $sha256 | cut -c1-16).js
page=$TRUNK_STAGING_DIR/index.html

is_intact() {
  [ -f "$1" ] && { sha256sum || shasum -a 256; } <"$1" 2>/dev/null | grep -q "^$sha256 "
}

fetch() (
  mkdir -p "$cache" && scratch=$(mktemp -d "$cache/fetching.XXXXXX") || exit
  trap 'rm -rf "$scratch"' EXIT
  if ! command -v npm >/dev/null; then
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$scratch/node" nodejs || exit
    PATH=$scratch/node/bin:$PATH
  fi
  npm pack --silent --fetch-retries=0 --fetch-timeout=60000 --pack-destination "$scratch" "mermaid@$version" >/dev/null &&
    tar -xzf "$scratch/mermaid-$version.tgz" -C "$scratch" package/LICENSE package/dist/mermaid.min.js || exit
  if ! is_intact "$scratch/package/dist/mermaid.min.js"; then
    echo "The package mermaid@$version does not have the pinned hash." >&2
    exit 1
  fi
  mv "$scratch/package/LICENSE" "$scratch/package/dist/mermaid.min.js" "$cache"
)

# A <link> would have the service worker fetch it for everyone.
add() {
  cp "$cache/mermaid.min.js" "$TRUNK_STAGING_DIR/$name" &&
    cp "$cache/LICENSE" "$TRUNK_STAGING_DIR/mermaid-license.txt" &&
    sed "s|<title>|<meta name=\"ganglion-mermaid\" content=\"$name\">&|" "$page" >"$page.new" &&
    mv "$page.new" "$page"
}

if ! { { is_intact "$cache/mermaid.min.js" || fetch; } && add; }; then
  echo "Mermaid could not be fetched with npm or micromamba, so diagrams will show as source." >&2
fi
