#!/usr/bin/env bash
# Runs the conversation in ./e2e against the best small model that Hugging Face
# will give this machine. The Ollama is a private one: its port is a free one,
# and its models and keys are under .tools/.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/lib/ollama.sh

# fetch REPOSITORY FOLDER FILE... A token goes in through a pipe, where ps can't see it.
fetch() {
	local repository=$1 folder=$2 file
	shift 2
	for file; do
		[[ -f $folder/$file ]] ||
			download "${HF_ENDPOINT:-https://huggingface.co}/$repository/resolve/main/$file" "$folder/$file" \
				--speed-time "${HF_HUB_DOWNLOAD_TIMEOUT:-60}" --header @<(echo "${HF_TOKEN:+Authorization: Bearer $HF_TOKEN}") || return
	done
}

# modelfile SOURCE TEMPLATE [OPENING] The opening is put in the model's mouth.
modelfile() {
	printf 'FROM %s\nTEMPLATE """%s\n%s"""\n' "$1" "$(<"scripts/templates/$2.tmpl")" "${3:-}"
	printf 'PARAMETER stop %s\n' '<|im_end|>' '<|im_start|>'
}

# import_model NAME MODELFILE REPOSITORY FILE... makes it the model to test with.
import_model() {
	local name=$1 recipe=$2 repository=$3 folder=$tools/downloads/$1
	shift 3
	if ! ollama show "$name" &>/dev/null; then
		say "$repository 모델을 받아 볼게요." "Trying to fetch $repository."
		fetch "$repository" "$folder" "$@" && echo "$recipe" >"$folder/Modelfile" || return
		if ! (cd "$folder" && ollama create "$name" &>create.log); then
			tail -n 1 "$folder/create.log" >&2
			return 1
		fi
		rm -r "$folder"
	fi
	export JIPSA_MODEL=$name
}

need go bwrap ollama

until port=$((20000 + RANDOM % 10000)) && ! is_listening "$port"; do :; done
mkdir -p "$tools/ollama"
start_ollama "$port" "$tools/ollama/serve.log" HOME="$tools/ollama" OLLAMA_MODELS="$tools/ollama/models" OLLAMA_NO_CLOUD=1
export OLLAMA_HOST=127.0.0.1:$port JIPSA_BASE_URL=http://127.0.0.1:$port/v1

# Ollama can't convert Qwen3's safetensors, so that one comes as its maker's GGUF.
# Its answers open with an empty thought, which turns thinking off.
gguf=Qwen3-0.6B-Q8_0.gguf
safetensors=(config.json generation_config.json tokenizer.json tokenizer_config.json model.safetensors)
import_model qwen3-0.6b "$(modelfile "./$gguf" qwen $'<think>\n\n</think>\n\n')" Qwen/Qwen3-0.6B-GGUF "$gguf" ||
	import_model qwen2.5-0.5b "$(modelfile . qwen)" Qwen/Qwen2.5-0.5B-Instruct "${safetensors[@]}" ||
	import_model smollm2-135m "$(modelfile . chatml)" HuggingFaceTB/SmolLM2-135M-Instruct "${safetensors[@]}" ||
	die "모델을 하나도 받지 못했어요." "None of the models could be fetched."

say "$JIPSA_MODEL 모델로 시험할게요." "Testing with $JIPSA_MODEL."
go test -tags real -count=1 -v -run TestReal ./e2e
