# shellcheck shell=bash
# Talking to the person, and getting programs onto the machine. Sourced from the
# repository's root, and written for macOS's bash 3.2. Nothing here reads
# standard input or writes standard output: those are Jipsa's.

tools=$PWD/.tools
export PATH=$tools/bin:$tools/go/bin:$PATH

have() { command -v "$1" >/dev/null; }

# say KOREAN ENGLISH picks the language as Jipsa does in the terminal.
say() {
	case ${JIPSA_LANG:-${LC_ALL:-${LC_MESSAGES:-${LANG:-C}}}} in
	ko* | C | C.* | POSIX) echo "$1" ;;
	*) echo "$2" ;;
	esac >&2
}

die() {
	say "$@"
	exit 1
}

on_terminal() { [[ -z ${CI:-} && -t 2 ]] && (: </dev/tty) 2>/dev/null; }

# confirm KOREAN ENGLISH says what is to be installed. With nobody to ask, the
# answer is yes.
confirm() {
	local answer
	say "$@"
	on_terminal || return 0
	printf '%s' "$(say "설치할까요? [Y/n] " "Install it? [Y/n] " 2>&1)" >&2
	read -r answer </dev/tty || exit 1
	case $answer in
	"" | [Yy]* | 네 | 예 | 응 | ㅇ* | ㅛ) return 0 ;;
	*) return 1 ;;
	esac
}

as_root() {
	if [[ $EUID == 0 ]]; then
		"$@"
	elif on_terminal; then
		sudo "$@"
	else
		sudo -n "$@"
	fi
}

# system_install APT DNF PACMAN BREW takes each manager's names for one program.
# shellcheck disable=SC2086 # an argument may hold several names
system_install() {
	if have apt-get; then
		as_root apt-get update -qq || true # one stale source need not stop the rest
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1
	elif have dnf; then
		as_root dnf install -y $2
	elif have pacman; then
		as_root pacman -S --needed --noconfirm $3
	else
		have brew && brew install $4
	fi </dev/null >&2
}

# conda_install PROGRAM SPEC puts a conda-forge program in .tools/bin. It fails
# quietly on a machine with no conda.
conda_install() {
	local conda prefix=$tools/conda/$1
	conda=$(command -v micromamba || command -v mamba || command -v conda) || return
	rm -rf "$prefix"
	"$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2" </dev/null >&2 &&
		mkdir -p "$tools/bin" && ln -sf "../conda/$1/bin/$1" "$tools/bin/$1"
}

# download URL FILE [CURL OPTIONS] leaves the whole file or none.
download() {
	local url=$1 file=$2 progress=--silent
	shift 2
	need_curl || return
	if on_terminal; then progress=--progress-bar; fi
	mkdir -p "$(dirname "$file")" &&
		curl --fail --location --show-error "$progress" --retry 2 --connect-timeout 30 "$@" --output "$file.part" "$url" &&
		mv "$file.part" "$file"
}

need_curl() {
	have curl && return
	confirm "파일을 내려받으려면 curl이 필요해요." "curl is needed to download files." &&
		system_install "curl ca-certificates" curl curl curl
}
