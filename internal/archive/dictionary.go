package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/bodgit/sevenzip"
	"github.com/stangelandcl/ppmd"
	"github.com/ulikunitz/xz/lzma"
)

// maxDictionary limits a 7z decoder's memory. The library's own decoders allocate whatever
// an archive asks for, up to 4 GiB, so these replace them.
const maxDictionary = 256 << 20 // Limit: The compression dictionary of 7z, xz or zstd

func init() {
	sevenzip.RegisterDecompressor([]byte{0x03, 0x01, 0x01}, decompressor(5, newLZMA))
	sevenzip.RegisterDecompressor([]byte{0x21}, decompressor(1, newLZMA2))
	sevenzip.RegisterDecompressor([]byte{0x03, 0x04, 0x01}, decompressor(5, newPPMd))
}

// decoder unpacks size bytes, given the property bytes that an archive has for its method.
type decoder func(properties []byte, size uint64, packed io.Reader) (io.Reader, error)

// decompressor adapts a decoder that takes a number of property bytes and one input.
func decompressor(properties int, open decoder) sevenzip.Decompressor {
	return func(given []byte, size uint64, inputs []io.ReadCloser) (io.ReadCloser, error) {
		if len(given) != properties || len(inputs) != 1 {
			return nil, errors.New("wrong coder properties")
		}
		r, err := open(given, size, inputs[0])
		return struct {
			io.Reader
			io.Closer
		}{r, inputs[0]}, err
	}
}

// dictionarySize may be less than declared: decoding fails only if the data reaches further back.
func dictionarySize(declared, unpacked uint64) int {
	return int(max(min(declared, unpacked, maxDictionary), lzma.MinDictCap))
}

func newLZMA(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	dictionary := dictionarySize(uint64(binary.LittleEndian.Uint32(properties[1:])), size)
	// The decoder wants the header of a .lzma file, which 7z leaves out.
	header := binary.LittleEndian.AppendUint32([]byte{properties[0]}, uint32(dictionary))
	header = binary.LittleEndian.AppendUint64(header, size)
	file := io.MultiReader(bytes.NewReader(header), packed)
	return lzma.ReaderConfig{DictCap: dictionary}.NewReader(bufio.NewReader(file))
}

func newLZMA2(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	declared, err := lzma.DecodeDictCap(properties[0])
	if err != nil {
		return nil, err
	}
	return lzma.Reader2Config{DictCap: dictionarySize(uint64(declared), size)}.NewReader2(packed)
}

func newPPMd(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	memory := binary.LittleEndian.Uint32(properties[1:])
	if memory > maxDictionary {
		return nil, errorf(ReasonUnsupported,
			"its PPMd model needs more than %d MiB; unpack the archive first", maxDictionary>>20)
	}
	r, err := ppmd.NewH7zReader(packed, int(properties[0]), int(memory), int(size))
	return &r, err
}
