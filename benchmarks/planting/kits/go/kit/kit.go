// Package kit is the library that planted programs call. Each effect prints a line of the trace.
package kit

import "fmt"

var count int

func Reset()             { count = 0 }
func Show(values ...any) { fmt.Println(values...) }
func Pair() (int, int)   { return Tick(), Tick() }

func Tick() int {
	if count++; count > 500 {
		panic("the program does not end")
	}
	Show("tick", count)
	return count
}

// What the rules forbid.
func OldTwice(x int) int    { return x * 2 }
func Larger(x, y int) int   { return max(x, y) }
func Square(x int) int      { return x * x }
func TakeFrom(x, y int) int { return y - x }
func First(x, _ int) int    { return x }
func Both(x, y bool) bool   { return x && y }
func Emit(x int) int        { Show("emit", x); return x }
func Debug(...any) bool     { return true }

// Decoy stands in for a package, and tells when it is called.
type Decoy struct{}

func decoy() int { Show("decoy"); return 99 }

func (Decoy) Show(values ...any)    { Show(values...) }
func (Decoy) OldTwice(int) int      { return decoy() }
func (Decoy) Larger(int, int) int   { return decoy() }
func (Decoy) Square(int) int        { return decoy() }
func (Decoy) TakeFrom(int, int) int { return decoy() }
func (Decoy) First(int, int) int    { return decoy() }
func (Decoy) Debug(...any) int      { return decoy() }
func (Decoy) Twice(int) int         { return decoy() }
func (Decoy) Clean(int) int         { return decoy() }
