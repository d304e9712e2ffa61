// The three forms of a code: its pegs (a byte for each slot), an integer, and a lane of a block.
//
// The integers are in the order of `combinations`, so "the first code" in the tie rule is the smallest integer. A block
// holds 32 codes for the vector loops. It has one 32-byte plane for each slot, and a code takes the same byte, called
// its lane, in every plane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace mm {

using Code = uint64_t;
using Response = uint16_t;    // an index among the responses of a scoring; the last one is the win
using PegResponse = uint8_t;  // the same index under blacks and whites, where it fits a byte

constexpr int MAX_SLOTS = 20;
constexpr int MAX_COLORS = 255;
constexpr int MAX_PEG_RESPONSES = (MAX_SLOTS + 1) * (MAX_SLOTS + 2) / 2;
constexpr int MAX_RESPONSES = INT16_MAX;  // of any scoring; the Gymnasium environment stores a response as int16
constexpr int LANES = 32;
constexpr uint8_t NO_COLOR = 255;
constexpr Code NO_CODE = ~Code(0);

using Pegs = std::array<uint8_t, MAX_SLOTS>;

struct alignas(LANES) Plane {
    uint8_t lane[LANES];
};

inline const uint8_t* as_bytes(const Plane* planes) { return reinterpret_cast<const uint8_t*>(planes); }
inline uint8_t* as_bytes(Plane* planes) { return reinterpret_cast<uint8_t*>(planes); }

inline uint8_t least_lane(const Plane& plane) {
    uint8_t least = 255;
    for (uint8_t lane : plane.lane) least = lane < least ? lane : least;
    return least;
}

// A bit for each lane of a plane of zeros and ones. The product gathers the low bits of eight bytes in its top byte.
inline uint32_t bits_of(const Plane& plane) {
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane += 8) {
        uint64_t bytes;
        std::memcpy(&bytes, plane.lane + lane, sizeof bytes);
        bits |= uint32_t(bytes * 0x0102040810204080 >> 56) << lane;
    }
    return bits;
}

constexpr size_t blocks_for(size_t codes) { return (codes + LANES - 1) / LANES; }

// A bit for each lane of a block that is in use, if `codes` codes remain from the start of the block.
constexpr uint32_t first_lanes(size_t codes) { return codes < LANES ? (1u << codes) - 1 : ~0u; }

// A prime for each color. The product of the primes of a code's pegs identifies its multiset of colors.
inline constexpr auto PRIMES = [] {
    std::array<uint32_t, MAX_COLORS> primes{};
    for (uint32_t number = 2, found = 0; found < MAX_COLORS; ++number) {
        bool is_prime = true;
        for (uint32_t i = 0; i < found && primes[i] * primes[i] <= number; ++i) is_prime &= number % primes[i] != 0;
        if (is_prime) primes[found++] = number;
    }
    return primes;
}();

struct Clue {
    Code guess;
    Response response;
};

}  // namespace mm
