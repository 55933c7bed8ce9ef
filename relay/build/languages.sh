#!/bin/sh
# Adds each file of static/languages to the app under a name with its hash, and lists it in the page.
set -eu

page=$TRUNK_STAGING_DIR/index.html

for file in static/languages/*.json; do
  tag=$(basename "$file" .json)
  name=language-$tag-$({ sha256sum || shasum -a 256; } <"$file" 2>/dev/null | cut -c1-16).json
  cp "$file" "$TRUNK_STAGING_DIR/$name"
  # A <link> would have the service worker fetch it for everyone.
  sed "s|<title>|<meta name=\"ganglion-language\" lang=\"$tag\" content=\"$name\">&|" "$page" >"$page.new"
  mv "$page.new" "$page"
done
