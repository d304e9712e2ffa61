// The kernel in plain C++, for any processor. It also defines what each vector operation means: unless a comment says
// otherwise, it works on each of 32 unsigned bytes by itself.
#include "simd/includes.hpp"

namespace mm::portable {

constexpr char NAME[] = "portable";
constexpr bool HAS_VECTOR_INSTRUCTIONS = false;

using Vec = Plane;

template <class Operation>
MM_INLINE Vec each(const Vec& a, const Vec& b, Operation operation) {
    Vec out;
    for (int i = 0; i < LANES; ++i) out.lane[i] = uint8_t(operation(a.lane[i], b.lane[i]));
    return out;
}

MM_INLINE Vec load(const Plane& plane) { return plane; }
MM_INLINE void store(Plane& plane, const Vec& a) { plane = a; }
MM_INLINE Vec splat(int byte) {
    Vec out;
    std::memset(out.lane, byte, LANES);
    return out;
}

MM_INLINE Vec add(const Vec& a, const Vec& b) { return each(a, b, std::plus<>()); }
MM_INLINE Vec sub(const Vec& a, const Vec& b) { return each(a, b, std::minus<>()); }
MM_INLINE Vec both(const Vec& a, const Vec& b) { return each(a, b, std::bit_and<>()); }
MM_INLINE Vec either(const Vec& a, const Vec& b) { return each(a, b, std::bit_or<>()); }
MM_INLINE Vec differ(const Vec& a, const Vec& b) { return each(a, b, std::bit_xor<>()); }
MM_INLINE Vec without(const Vec& a, const Vec& b) { return both(a, differ(b, splat(255))); }
MM_INLINE Vec equal(const Vec& a, const Vec& b) {
    return each(a, b, [](uint8_t x, uint8_t y) { return x == y ? 255 : 0; });
}
MM_INLINE Vec lesser(const Vec& a, const Vec& b) {
    return each(a, b, [](uint8_t x, uint8_t y) { return x < y ? x : y; });
}
MM_INLINE Vec greater(const Vec& a, const Vec& b) {
    return each(a, b, [](uint8_t x, uint8_t y) { return x < y ? y : x; });
}
MM_INLINE Vec sub_or_zero(const Vec& a, const Vec& b) { return sub(greater(a, b), b); }
MM_INLINE Vec add_or_max(const Vec& a, const Vec& b) { return add(lesser(a, sub(splat(255), b)), b); }
MM_INLINE Vec low_half(const Vec& a) { return both(a, splat(15)); }
MM_INLINE Vec high_half(const Vec& a) {
    return each(a, a, [](uint8_t x, int) { return x >> 4; });
}

// `table` makes a lookup table of 16 entries. Every index given to `lookup` must be below 16.
MM_INLINE Vec table(const uint8_t* entries) {
    Vec out{};
    std::memcpy(out.lane, entries, 16);
    return out;
}
MM_INLINE Vec table(uint64_t first_eight) {
    Vec out{};
    for (int i = 0; i < 8; ++i) out.lane[i] = uint8_t(first_eight >> 8 * i);
    return out;
}
MM_INLINE Vec lookup(const Vec& entries, const Vec& index) {
    return each(index, index, [&](int i, int) { return entries.lane[i]; });
}

// A bit for each lane in which a <= b.
MM_INLINE uint32_t at_most(const Vec& a, const Vec& b) {
    Vec over = sub_or_zero(a, b);
    const uint8_t least = least_lane(over);
    uint32_t lanes = 0;
    for (int i = 0; !least && i < LANES; ++i) lanes |= uint32_t(!over.lane[i]) << i;
    return lanes;
}

// The sum of all lanes.
MM_INLINE uint32_t sum(const Vec& a) {
    uint32_t total = 0;
    for (uint8_t lane : a.lane) total += lane;
    return total;
}

MM_INLINE uint32_t count_bits(uint64_t word) { return uint32_t(count_in_bytes(word) * 0x0101010101010101 >> 56); }

#include "simd/loops.hpp"

}  // namespace mm::portable
