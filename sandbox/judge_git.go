package sandbox

// git judges a call of git by its subcommand.
func (j *judge) git(args words) {
	for len(args) > 0 && args[0].isOption() {
		switch {
		case args[0].text == "-C" && len(args) > 1:
			args = args[2:]
		case oneOf(args[0].text, "-P --no-pager --no-optional-locks --help"):
			args = args[1:]
		default: // -c, for one, can make any subcommand run anything
			j.raise(Unclear)
			return
		}
	}
	switch {
	case len(args) == 0:
	case args[0].computed:
		j.raise(Unclear)
	default:
		j.raise(gitClass(args[0].text, args[1:]))
	}
}

func gitClass(subcommand string, args words) Class {
	const reading = "status log show diff blame grep shortlog describe rev-parse rev-list ls-files ls-tree cat-file help version"
	if oneOf(subcommand, reading) {
		return pick(args.hasOption("", "output"), Changing, ReadOnly)
	}
	if gitLists(subcommand, args) {
		return ReadOnly
	}
	if gitDestroys(subcommand, args) {
		return Destructive
	}
	return pick(args.mayHideOption() && !oneOf(subcommand, "add commit mv"), Unclear, Changing)
}

// gitLists reports whether a subcommand that can also change things is only asked to show them.
func gitLists(subcommand string, args words) bool {
	operands := args.operands()
	switch subcommand {
	case "branch", "tag", "remote", "reflog":
		return len(operands) == 0
	case "stash", "worktree":
		return len(operands) > 0 && oneOf(operands[0].text, "list show")
	case "config":
		return args.include("-l --list --get --get-all --get-regexp") || len(args) == 1 && len(operands) == 1 && args[0].text != "edit"
	}
	return false
}

// gitDestroys reports whether a subcommand discards work or history, or sets what git runs later.
func gitDestroys(subcommand string, args words) bool {
	switch subcommand {
	case "clean", "config", "prune", "filter-branch", "filter-repo":
		return true
	case "reset":
		return args.hasOption("", "hard", "merge")
	case "checkout":
		return args.include("-- .") || args.hasOption("fB", "force")
	case "switch":
		return args.hasOption("fC", "force", "discard-changes")
	case "restore":
		return !args.hasOption("S", "staged") || args.hasOption("W", "worktree")
	case "rm":
		return args.hasOption("rf", "force")
	case "branch", "tag", "update-ref", "push":
		return args.hasOption("dDfM", "delete", "force-with-lease", "mirror")
	case "stash", "reflog", "worktree":
		return args.include("drop clear expire delete remove")
	case "gc":
		return args.hasOption("", "prune")
	case "rebase", "submodule", "bisect": // each can be told to run a command
		return args.hasOption("x", "exec") || args.include("foreach run deinit")
	}
	return false
}
