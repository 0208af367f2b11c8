// Package e2e tests the built binary, as a process, against a fake Telegram and a
// scripted model on loopback. Under the build tag "real" it uses a real model.
package e2e
