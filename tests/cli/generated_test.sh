#!/usr/bin/env bash
# The generated files are as the tables in the source have them.
exec "$(dirname "$0")/../../scripts/generate" --check "$1"
