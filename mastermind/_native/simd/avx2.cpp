// The kernel for x86-64 processors with AVX2. portable.cpp says what the operations mean.
#include "platform/compiler.hpp"

#ifdef MM_X86_64
#include <immintrin.h>

#include "simd/includes.hpp"

MM_BEGIN_AVX2
namespace mm::avx2 {

constexpr char NAME[] = "avx2";
constexpr bool HAS_VECTOR_INSTRUCTIONS = true;

using Vec = __m256i;

MM_INLINE Vec load(const Plane& plane) { return _mm256_loadu_si256(reinterpret_cast<const Vec*>(&plane)); }
MM_INLINE void store(Plane& plane, Vec a) { _mm256_storeu_si256(reinterpret_cast<Vec*>(&plane), a); }
MM_INLINE Vec splat(int byte) { return _mm256_set1_epi8(char(byte)); }

MM_INLINE Vec add(Vec a, Vec b) { return _mm256_add_epi8(a, b); }
MM_INLINE Vec sub(Vec a, Vec b) { return _mm256_sub_epi8(a, b); }
MM_INLINE Vec both(Vec a, Vec b) { return _mm256_and_si256(a, b); }
MM_INLINE Vec either(Vec a, Vec b) { return _mm256_or_si256(a, b); }
MM_INLINE Vec differ(Vec a, Vec b) { return _mm256_xor_si256(a, b); }
MM_INLINE Vec without(Vec a, Vec b) { return both(a, differ(b, splat(255))); }
MM_INLINE Vec equal(Vec a, Vec b) { return _mm256_cmpeq_epi8(a, b); }
MM_INLINE Vec lesser(Vec a, Vec b) { return _mm256_min_epu8(a, b); }
MM_INLINE Vec greater(Vec a, Vec b) { return _mm256_max_epu8(a, b); }
MM_INLINE Vec sub_or_zero(Vec a, Vec b) { return _mm256_subs_epu8(a, b); }
MM_INLINE Vec add_or_max(Vec a, Vec b) { return _mm256_adds_epu8(a, b); }
MM_INLINE Vec low_half(Vec a) { return both(a, splat(15)); }
MM_INLINE Vec high_half(Vec a) { return low_half(_mm256_srli_epi16(a, 4)); }

MM_INLINE Vec table(const uint8_t* entries) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(entries)));
}
MM_INLINE Vec table(uint64_t first_eight) { return _mm256_set1_epi64x(int64_t(first_eight)); }
MM_INLINE Vec lookup(Vec entries, Vec index) { return _mm256_shuffle_epi8(entries, index); }

MM_INLINE uint32_t at_most(Vec a, Vec b) { return uint32_t(_mm256_movemask_epi8(equal(lesser(a, b), a))); }
MM_INLINE uint32_t sum(Vec a) {
    const Vec quarters = _mm256_sad_epu8(a, splat(0));
    const __m128i halves = _mm_add_epi32(_mm256_castsi256_si128(quarters), _mm256_extracti128_si256(quarters, 1));
    return uint32_t(_mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))));
}
MM_INLINE uint32_t count_bits(uint64_t word) { return uint32_t(_mm_popcnt_u64(word)); }

#include "simd/loops.hpp"

}  // namespace mm::avx2
MM_END_AVX2
#endif
