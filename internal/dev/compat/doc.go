// Package compat tests that all which the last release offered is still there, with the same type.
//
// testdata/compat/promised.txt has a line for each command, flag, configuration key, action input or output, JSON
// field, and template name, field or function. The test makes the same list from today's product, seen from outside,
// and fails for each promised line that it lacks. New lines are no failure.
// The -record flag rewrites the list.
//
// library_test.go uses each promised Go name, so the tests do not compile without it.
package compat
