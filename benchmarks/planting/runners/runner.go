// Runs the named programs, and prints each one's trace under its name. The judge writes the map of programs.
package main

import (
	"fmt"
	"os"
	"runtime"

	"trial/kit"
)

func main() {
	for _, name := range os.Args[1:] {
		fmt.Printf("\x1e%s\n", name)
		kit.Reset()
		programs[name]()
		// What a goroutine prints late would otherwise land in the trace of another program.
		for runtime.NumGoroutine() > 1 {
			runtime.Gosched()
		}
	}
}
