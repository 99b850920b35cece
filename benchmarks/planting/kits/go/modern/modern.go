// Package modern is what the fixes import.
package modern

func Twice(x int) int    { return x * 2 }
func Clean[T any](x T) T { return x }
