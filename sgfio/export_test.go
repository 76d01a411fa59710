package sgfio

// The tests of whole archives import package archive, which imports this one, so they stand outside it.
var (
	FinalStones    = finalStones
	ReadAll        = readAll
	BenchmarkFiles = benchmarkFiles
)
