# shellcheck shell=bash
# Installing Ollama, and running it for as long as a script does.

source scripts/lib/needs.sh

ollama_start_seconds=30

has_gpu() { have nvidia-smi || [[ -e /dev/kfd ]]; }

need_ollama() {
	have ollama && return
	confirm "이 컴퓨터에서 AI 모델을 돌리려면 Ollama가 필요해요. 몇 GB까지 차지할 수 있어요." \
		"Ollama is needed to run a model on this computer. It can take up a few GB." && install_ollama
}

# With a GPU, Ollama's own installer is the one that brings the right libraries.
install_ollama() {
	if [[ $OSTYPE == darwin* ]] && have brew; then
		brew install ollama </dev/null >&2
	elif has_gpu || ! conda_install ollama 'ollama=*=cpu*'; then
		say "Ollama의 공식 설치 스크립트를 실행할게요. 관리자 권한을 물어볼 수 있어요." \
			"Running Ollama's own installer, which may ask for administrator rights."
		download https://ollama.com/install.sh "$tools/install-ollama.sh" && sh "$tools/install-ollama.sh" </dev/null >&2
	fi
}

is_listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# start_ollama PORT LOG [NAME=VALUE]... serves on loopback until this process ends,
# be it by exit, by kill -9, or as the program that it has become through exec.
start_ollama() {
	local port=$1 log=$2 deadline=$((SECONDS + ollama_start_seconds))
	shift 2
	mkdir -p "$(dirname "$log")"
	set -m # a process group of its own, out of reach of Ctrl-C
	(
		env "$@" OLLAMA_HOST="127.0.0.1:$port" ollama serve &
		while kill -0 $$ && kill -0 $!; do sleep 1; done
		kill $!
	) </dev/null &>"$log" &
	set +m
	ollama_group=$!
	disown
	trap 'kill -- "-$ollama_group" 2>/dev/null || true' EXIT
	until is_listening "$port"; do
		if ((SECONDS > deadline)) || ! kill -0 "$ollama_group" 2>/dev/null; then
			say "Ollama가 시작되지 않았어요. 이유는 $log 파일에 있어요." "Ollama did not start. The reason is in $log"
			return 1
		fi
		sleep 0.1
	done
}
