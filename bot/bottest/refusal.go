package bottest

import (
	"errors"
	"fmt"
	"net/http"
)

// refusal is an error as the Bot API words it. Any other error that a method
// returns is the reason for a 400.
type refusal struct {
	status      int
	description string
	retryAfter  int // seconds
}

func (r refusal) Error() string { return r.description }

var (
	errUnauthorized = refusal{status: http.StatusUnauthorized, description: "Unauthorized"}
	errNotFound     = refusal{status: http.StatusNotFound, description: "Not Found"}
	errBlocked      = refusal{status: http.StatusForbidden, description: "Forbidden: bot was blocked by the user"}
	errNeverWrote   = refusal{status: http.StatusForbidden, description: "Forbidden: bot can't initiate conversation with a user"}
	errSecondPoller = refusal{
		status:      http.StatusConflict,
		description: "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
	}
	errWebhook = refusal{
		status:      http.StatusConflict,
		description: "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
	}
)

func tooManyRequests(seconds int) refusal {
	return refusal{
		status:      http.StatusTooManyRequests,
		description: fmt.Sprintf("Too Many Requests: retry after %d", seconds),
		retryAfter:  seconds,
	}
}

func asRefusal(err error) refusal {
	if r, ok := errors.AsType[refusal](err); ok {
		return r
	}
	return refusal{status: http.StatusBadRequest, description: "Bad Request: " + err.Error()}
}
