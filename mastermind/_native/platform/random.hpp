// Random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood, 2014).
//
// Each game has its own stream, whose first state is a hash of the seed and the game's number. So any game can be
// played without playing those before it, and games can be divided among threads in any manner.
#pragma once

#include <cstdint>

namespace mm {

// 2^64 divided by the golden ratio. It is the step of a stream, and the multiplier of the hash tables.
constexpr uint64_t GOLDEN = 0x9E3779B97F4A7C15;

// SplitMix64's output function, which also serves as a hash.
inline uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

struct Stream {
    uint64_t state;

    static Stream of(uint64_t seed, uint64_t game) { return {mix(mix(seed + GOLDEN) ^ mix(~game))}; }

    // Uniform in [0, bound). The few products that would favor some results are drawn again.
    uint32_t below(uint32_t bound) {
        for (;;) {
            uint64_t product = (mix(state += GOLDEN) >> 32) * bound;
            uint32_t low = uint32_t(product);
            if (low >= bound || low >= (0u - bound) % bound) return uint32_t(product >> 32);
        }
    }
};

}  // namespace mm
