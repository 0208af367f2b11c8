#!/usr/bin/env bash
# fuzz.sh TIME runs each fuzz target for that long; go test takes only one at a time.
set -euo pipefail
cd "$(dirname "$0")/.."

# go test lists a package's targets, then "ok" and the package.
go test -list '^Fuzz' ./... |
	awk '/^Fuzz/ { targets[n++] = $1 } $1 == "ok" { while (n) print $2, targets[--n] }' |
	while read -r package target; do
		echo "$package $target"
		go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 1s "$package" </dev/null
	done
