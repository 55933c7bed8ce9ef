#!/bin/sh
# Joins the page's adjacent style sheets. A browser pays for each sheet as it loads and whenever it styles an element.
set -eu

page=$TRUNK_STAGING_DIR/index.html

sed 's|</style><style>||g' "$page" >"$page.new"
mv "$page.new" "$page"
