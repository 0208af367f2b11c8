# Each target installs what it needs, into .tools/ where it can.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
FUZZTIME ?= 10s

.PHONY: help run build test test-real lint bench fuzz

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

run: build ## Install what is missing, build and start Jipsa (ARGS="doctor" for a command)
	@scripts/run.sh $(ARGS)

build: ## Build bin/jipsa
	@CGO_ENABLED=0 scripts/with.sh go -- go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o bin/jipsa ./cmd/jipsa

test: build ## Run the tests, with the race detector
	@CGO_ENABLED=1 scripts/with.sh go cc bwrap -- go test -race -timeout 30m ./...

test-real: ## Hold a conversation with a real model in a private Ollama
	@scripts/test-real.sh

lint: ## Run golangci-lint, go vet and shellcheck
	@scripts/with.sh go golangci_lint -- golangci-lint run ./...
	@scripts/with.sh go -- go vet -tags real ./...
	@scripts/with.sh shellcheck -- shellcheck -x .ci/run scripts/*.sh scripts/lib/*.sh

bench: ## Run the benchmarks
	@scripts/with.sh go bwrap -- go test -run '^$$' -bench . -benchmem ./...

fuzz: ## Run every fuzz target for FUZZTIME
	@scripts/with.sh go -- scripts/fuzz.sh $(FUZZTIME)
