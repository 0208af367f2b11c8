#!/usr/bin/env bash
# Starts bin/jipsa with these arguments, after seeing to its sandbox and to a
# local Ollama. Jipsa runs without either, and says what it then lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib/ollama.sh

# setting NAME... prints the value that Jipsa will see under any of the names.
setting() {
	local name file=${JIPSA_HOME:-${HOME:-}/.jipsa}/config.env
	for name; do
		if [[ ${!name:-} ]]; then echo "${!name}" && return; fi
	done
	[[ -r $file ]] || return 0
	for name; do
		LC_ALL=C tr -cd '[:graph:]\n' <"$file" | sed -En "s/^(export)?$name=[\"']?([^\"'#]+).*/\2/p" | tail -n 1 | grep . && return
	done
	return 0
}

# ollama_port prints the port on this machine where Jipsa will look for Ollama,
# and fails if it will use some other server.
ollama_port() {
	local url here='(localhost|127\.0\.0\.1|0\.0\.0\.0)'
	url=$(setting JIPSA_BASE_URL AGENT_BASE_URL)
	if [[ $url ]]; then
		[[ $url =~ ^http://$here:11434(/|$) ]] && echo 11434
	else
		[[ $(setting OLLAMA_HOST) =~ ^(http://)?$here?(:([0-9]+))?/?$ ]] && echo "${BASH_REMATCH[4]:-11434}"
	fi
}

# offer_ollama installs it only on a person's yes, and remembers a no.
offer_ollama() {
	local declined=$tools/ollama-declined
	if [[ -e $declined ]] || ! on_terminal; then return 1; fi
	if confirm "이 컴퓨터에서 AI 모델을 돌리려면 Ollama가 필요해요. 몇 GB까지 차지할 수 있고, 없어도 집사는 시작돼요." \
		"Ollama runs the model on this computer. It can take up a few GB, and Jipsa starts without it."; then
		install_ollama
	else
		mkdir -p "$tools" && touch "$declined"
		say "다시 묻지 않을게요. 마음이 바뀌면 $declined 파일을 지워 주세요." "I won't ask again. If you change your mind, delete $declined"
		return 1
	fi
}

need_bwrap || say "bubblewrap 없이 시작할게요. 명령을 격리할 수 없어서 관리자에게 매번 물어봐요." \
	"Starting without bubblewrap. With no sandbox, each command needs the admin's approval."

if port=$(ollama_port) && ! is_listening "$port" && { have ollama || offer_ollama; }; then
	# Ollama's installer may have started it as a service.
	is_listening "$port" || start_ollama "$port" "$tools/ollama.log" || true
fi

exec bin/jipsa "$@"
