package table

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestEveryFrameDecodesAndShowsDamage(t *testing.T) {
	t.Parallel()
	decoder, err := zstd.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	for _, size := range []int{100, 2*trialBytes + 1, 128<<10 - 1, 128 << 10, 128<<10 + 1, 256 << 10, 1_000_000} {
		noise := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
		for _, body := range [][]byte{noise, make([]byte, size)} {
			frame := zstdFrame(body, []byte("an earlier frame"))
			if got, err := decoder.DecodeAll(frame, nil); err != nil || !bytes.Equal(got, body) {
				t.Errorf("%d bytes came back changed: %v", size, err)
			}
			if zeros := !bytes.Equal(body, noise); zeros != (len(frame) < size/2) {
				t.Errorf("%d bytes take %d, and zeros is %v", size, len(frame), zeros)
			}
		}
		damaged := zstdFrame(noise, nil)
		damaged[size/2]++
		if _, err := decoder.DecodeAll(damaged, nil); err == nil {
			t.Errorf("damage to a frame of %d bytes went unnoticed", size)
		}
	}
}
