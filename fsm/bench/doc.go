// Package bench measures fsm beside a hand-written switch and other libraries.
// It is a module of its own, so that their code is no dependency of fsmdbg.
package bench
