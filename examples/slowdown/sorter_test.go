package sorter

import (
	"math/rand"
	"testing"
)

func eachRound(b *testing.B, work func([]byte)) {
	source, data := make([]byte, 1<<14), make([]byte, 1<<14)
	rand.New(rand.NewSource(1)).Read(source)
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		copy(data, source)
		work(data)
	}
}

var sum uint32

func BenchmarkSort(b *testing.B) {
	eachRound(b, Sort)
}

func BenchmarkSortAndSum(b *testing.B) {
	eachRound(b, func(data []byte) {
		Sort(data)
		sum = Checksum(data)
	})
}
