package table

import (
	"encoding/binary"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
)

// compressors skip entropy coding where they find no repeats. The library's own codec tries it on everything.
var compressors = sync.Pool{New: func() any {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest),
		zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	return encoder
}}

// A page is compressed only if a trial on its last trialBytes saves one part in leastSaving.
// Most maps and many packed deltas fail that, and they are most of a run's bytes.
const trialBytes, leastSaving = 4 << 10, 8

// zstdFrame encodes a page, and reuses the memory of buffer.
func zstdFrame(body, buffer []byte) []byte {
	compressor := compressors.Get().(*zstd.Encoder)
	defer compressors.Put(compressor)
	if len(body) > 2*trialBytes {
		buffer = compressor.EncodeAll(body[len(body)-trialBytes:], buffer[:0])
		if len(buffer) > trialBytes-trialBytes/leastSaving {
			return appendRawFrame(buffer[:0], body)
		}
	}
	return compressor.EncodeAll(body, buffer[:0])
}

// appendRawFrame wraps some bytes in a Zstandard frame (RFC 8878, section 3.1.1) as they are.
// A page with no codec would be simpler, but would lose the checksum that tells a reader of damage.
func appendRawFrame(out, body []byte) []byte {
	const magic, largestBlock = 0xFD2FB528, 128 << 10
	const sizeInFourBytes, singleSegment, hasChecksum = 2 << 6, 1 << 5, 1 << 2
	out = append(binary.LittleEndian.AppendUint32(out, magic), sizeInFourBytes|singleSegment|hasChecksum)
	out = binary.LittleEndian.AppendUint32(out, uint32(len(body)))
	for start := 0; start < len(body); start += largestBlock {
		end := min(start+largestBlock, len(body))
		// The header has a bit for the last block, two for the type, which is 0, and then the size.
		header := (end - start) << 3
		if end == len(body) {
			header |= 1
		}
		out = append(append(out, byte(header), byte(header>>8), byte(header>>16)), body[start:end]...)
	}
	return binary.LittleEndian.AppendUint32(out, uint32(xxhash.Sum64(body)))
}
