//go:build !(amd64 || arm64) || purego

package vec

func supported() []kernels { return nil }
