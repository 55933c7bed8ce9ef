#!/bin/sh
# Adds CodeMirror to the app: app/codemirror with its pinned packages, as one script, from the cache or else by npm.
# If that fails, the build goes on without it.
set -u

sources=$PWD/app/codemirror
page=$TRUNK_STAGING_DIR/index.html

digest() {
  cat "$@" | { sha256sum || shasum -a 256; } 2>/dev/null | cut -c1-16
}

bundle() (
  mkdir -p "$cache" && scratch=$(mktemp -d "$cache/bundling.XXXXXX") && scratch=$(cd "$scratch" && pwd) || exit
  trap 'rm -rf "$scratch"' EXIT
  if ! command -v npm >/dev/null; then
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$scratch/node" nodejs || exit
    PATH=$scratch/node/bin:$PATH
  fi
  cp "$sources"/*.js "$sources"/*.json "$sources/.npmrc" "$scratch" && cd "$scratch" &&
    npm ci --silent --ignore-scripts --prefer-offline --fetch-retries=0 --fetch-timeout=60000 &&
    node_modules/.bin/esbuild editor.js --bundle --minify --target=es2022 --global-name=ganglionCodeMirror \
      --log-level=warning --outfile=bundle.js &&
    (cd node_modules && tail -n +1 ./*/LICENSE* ./@*/*/LICENSE*) >license.txt &&
    mv license.txt bundle.js ..
)

# A <link> would have the service worker fetch it for everyone.
add() {
  name=codemirror-$(digest "$cache/bundle.js").js
  cp "$cache/bundle.js" "$TRUNK_STAGING_DIR/$name" &&
    cp "$cache/license.txt" "$TRUNK_STAGING_DIR/codemirror-license.txt" &&
    sed "s|<title>|<meta name=\"ganglion-codemirror\" content=\"$name\">&|" "$page" >"$page.new" &&
    mv "$page.new" "$page"
}

cache=${XDG_CACHE_HOME:-${HOME:-target}/.cache}/ganglion/codemirror-$(digest "$0" "$sources"/*.js "$sources"/*.json)

if ! { { [ -s "$cache/bundle.js" ] || bundle; } && add; }; then
  echo "CodeMirror could not be fetched with npm or micromamba, so files will be edited in a plain field." >&2
fi
