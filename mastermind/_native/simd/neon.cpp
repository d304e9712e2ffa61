// The kernel for 64-bit Arm, on pairs of registers. portable.cpp says what the operations mean.
#include "platform/compiler.hpp"

#ifdef MM_ARM64
#include <arm_neon.h>

#include "simd/includes.hpp"

namespace mm::neon {

constexpr char NAME[] = "neon";
constexpr bool HAS_VECTOR_INSTRUCTIONS = true;

struct Vec {
    uint8x16_t low, high;
};

MM_INLINE Vec twice(uint8x16_t half) { return {half, half}; }

MM_INLINE Vec load(const Plane& plane) { return {vld1q_u8(plane.lane), vld1q_u8(plane.lane + 16)}; }
MM_INLINE void store(Plane& plane, Vec a) { vst1q_u8(plane.lane, a.low), vst1q_u8(plane.lane + 16, a.high); }
MM_INLINE Vec splat(int byte) { return twice(vdupq_n_u8(uint8_t(byte))); }

MM_INLINE Vec add(Vec a, Vec b) { return {vaddq_u8(a.low, b.low), vaddq_u8(a.high, b.high)}; }
MM_INLINE Vec sub(Vec a, Vec b) { return {vsubq_u8(a.low, b.low), vsubq_u8(a.high, b.high)}; }
MM_INLINE Vec both(Vec a, Vec b) { return {vandq_u8(a.low, b.low), vandq_u8(a.high, b.high)}; }
MM_INLINE Vec either(Vec a, Vec b) { return {vorrq_u8(a.low, b.low), vorrq_u8(a.high, b.high)}; }
MM_INLINE Vec differ(Vec a, Vec b) { return {veorq_u8(a.low, b.low), veorq_u8(a.high, b.high)}; }
MM_INLINE Vec without(Vec a, Vec b) { return {vbicq_u8(a.low, b.low), vbicq_u8(a.high, b.high)}; }
MM_INLINE Vec equal(Vec a, Vec b) { return {vceqq_u8(a.low, b.low), vceqq_u8(a.high, b.high)}; }
MM_INLINE Vec lesser(Vec a, Vec b) { return {vminq_u8(a.low, b.low), vminq_u8(a.high, b.high)}; }
MM_INLINE Vec greater(Vec a, Vec b) { return {vmaxq_u8(a.low, b.low), vmaxq_u8(a.high, b.high)}; }
MM_INLINE Vec sub_or_zero(Vec a, Vec b) { return {vqsubq_u8(a.low, b.low), vqsubq_u8(a.high, b.high)}; }
MM_INLINE Vec add_or_max(Vec a, Vec b) { return {vqaddq_u8(a.low, b.low), vqaddq_u8(a.high, b.high)}; }
MM_INLINE Vec low_half(Vec a) { return both(a, splat(15)); }
MM_INLINE Vec high_half(Vec a) { return {vshrq_n_u8(a.low, 4), vshrq_n_u8(a.high, 4)}; }

MM_INLINE Vec table(const uint8_t* entries) { return twice(vld1q_u8(entries)); }
MM_INLINE Vec table(uint64_t first_eight) { return twice(vreinterpretq_u8_u64(vdupq_n_u64(first_eight))); }
MM_INLINE Vec lookup(Vec entries, Vec index) {
    return {vqtbl1q_u8(entries.low, index.low), vqtbl1q_u8(entries.low, index.high)};
}

MM_INLINE uint32_t at_most(Vec a, Vec b) {
    uint8x16_t bit = table(uint64_t(0x8040201008040201)).low;
    uint8x16_t sums = vpaddq_u8(vandq_u8(vcleq_u8(a.low, b.low), bit), vandq_u8(vcleq_u8(a.high, b.high), bit));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}
MM_INLINE uint32_t sum(Vec a) { return vaddvq_u16(vpadalq_u8(vpaddlq_u8(a.low), a.high)); }
MM_INLINE uint32_t count_bits(uint64_t word) { return vaddv_u8(vcnt_u8(vcreate_u8(word))); }

#include "simd/loops.hpp"

}  // namespace mm::neon
#endif
