# shellcheck shell=bash
# need_NAME makes a program available, asking before it installs. It fails if the
# person declines or the install does.

source scripts/lib/common.sh

golangci_lint_version=2.12.2

# go_is_at_least VERSION
go_is_at_least() {
	local found
	found=$(cd / && GOTOOLCHAIN=local go env GOVERSION 2>/dev/null) || return
	[[ $found == go* ]] && printf '%s\n' "$1" "${found#go}" | sort -V -C
}

need_go() {
	local version
	version=$(awk '$1 == "go" { print $2 }' go.mod)
	go_is_at_least "$version" && return
	confirm "빌드하려면 Go ${version} 이상이 필요해요. 시스템은 그대로 두고 이 폴더에서만 쓸게요 (약 70 MB)." \
		"Building needs Go $version or later. It is for this folder only (about 70 MB)." || return
	rm -rf "$tools/go"
	unset GOROOT
	fetch_go_with_go "$version" || fetch_go_archive "$version" || return
	hash -r
}

# Since 1.21 any Go can fetch and verify another, through the machine's own proxy.
fetch_go_with_go() {
	local root
	go_is_at_least 1.21 || conda_install go go-nocgo || return
	hash -r
	root=$(cd / && GOTOOLCHAIN=go$1 go env GOROOT) || root=
	rm -rf "$tools/bin/go" "$tools/conda/go"
	[[ $root ]] && mkdir -p "$tools" && ln -s "$root" "$tools/go"
}

fetch_go_archive() {
	local arch archive
	case $(uname -m) in
	x86_64) arch=amd64 ;;
	aarch64) arch=arm64 ;;
	armv*) arch=armv6l ;;
	*) arch=$(uname -m) ;;
	esac
	archive=go$1.$(uname -s | tr '[:upper:]' '[:lower:]')-$arch.tar.gz
	download "https://go.dev/dl/$archive" "$tools/$archive" &&
		tar -xzf "$tools/$archive" -C "$tools" && rm "$tools/$archive"
}

need_bwrap() {
	if [[ $OSTYPE != linux* ]] || have bwrap; then return; fi
	confirm "명령을 격리해서 실행하려면 bubblewrap이 필요해요." "bubblewrap is needed to run commands in a sandbox." || return
	system_install bubblewrap bubblewrap bubblewrap bubblewrap || conda_install bwrap bubblewrap
}

# The race detector needs a C compiler, except on macOS.
need_cc() {
	if [[ $OSTYPE == darwin* ]] || "$(go env CC)" -E -include stdlib.h -x c /dev/null &>/dev/null; then return; fi
	confirm "go test -race에는 C 컴파일러(gcc)가 필요해요." "go test -race needs a C compiler (gcc)." &&
		system_install "gcc libc6-dev" gcc gcc gcc
}

need_shellcheck() {
	have shellcheck && return
	confirm "스크립트를 검사하려면 shellcheck가 필요해요." "shellcheck is needed to check the scripts." || return
	conda_install shellcheck shellcheck || system_install shellcheck ShellCheck shellcheck shellcheck
}

# The version is pinned, since each release finds other things. conda-forge has
# it ready built, and go install takes minutes.
need_golangci_lint() {
	local version=$golangci_lint_version stamp=$tools/golangci-lint.version
	[[ -x $tools/bin/golangci-lint && $(cat "$stamp" 2>/dev/null) == "$version" ]] && return
	confirm "코드를 검사하려면 golangci-lint ${version} 버전이 필요해요. .tools/에 둘게요." \
		"golangci-lint $version is needed to check the code. It goes in .tools/." || return
	rm -f "$tools/bin/golangci-lint"
	conda_install golangci-lint "golangci-lint=$version" ||
		GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version" || return
	echo "$version" >"$stamp"
}

# need NAME... stops the script unless it gets them all.
need() {
	local name
	for name; do
		"need_$name" || die "${name} 없이는 계속할 수 없어요. 직접 설치한 뒤 다시 실행해 주세요." \
			"This can't go on without $name. Install it, then run this again."
	done
}
