#!/bin/sh
# Trunk runs this after each build. Each script edits the page, so they run in turn; as hooks they would run at once.
set -eu

sh relay/build/codemirror.sh
sh relay/build/languages.sh
sh relay/build/mermaid.sh
sh relay/build/styles.sh
