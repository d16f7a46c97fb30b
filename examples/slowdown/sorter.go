// Package sorter sorts bytes and gives their Adler-32 checksum.
package sorter

const modulus = 65521

// Sort sorts the bytes in place.
func Sort(data []byte) {
	var counts [256]int
	for _, value := range data {
		counts[value]++
	}
	for value, count := range counts {
		for i := range data[:count] {
			data[i] = byte(value)
		}
		data = data[count:]
	}
}

// Checksum is right for up to a hundred million bytes.
func Checksum(data []byte) uint32 {
	var low, high uint64 = 1, 0
	for _, value := range data {
		low += uint64(value)
		high += low
	}
	return uint32(high%modulus<<16 | low%modulus)
}
