#!/usr/bin/env bash
# with.sh NEED... -- COMMAND... installs the needs (see lib/needs.sh), then runs
# the command with .tools/ on its PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib/needs.sh

while [[ $1 != -- ]]; do
	need "$1"
	shift
done
shift
exec "$@"
