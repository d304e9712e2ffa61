// Counting and finding set bits in plain C++, for code that must run without POPCNT or BMI instructions.
#pragma once

#include <array>
#include <cstdint>

namespace mm {

// The number of set bits in each byte of `word`.
template <class Word>
constexpr Word count_in_bytes(Word word) {
    constexpr Word ONES = ~Word(0) / 255;
    word -= word >> 1 & 0x55 * ONES;
    word = (word & 0x33 * ONES) + (word >> 2 & 0x33 * ONES);
    return (word + (word >> 4)) & 0x0F * ONES;
}

// For each value of a byte, the indices of its set bits, lowest first.
inline constexpr auto SET_BITS = [] {
    std::array<std::array<uint8_t, 8>, 256> places{};
    for (int byte = 0; byte < 256; ++byte)
        for (int bit = 0, found = 0; bit < 8; ++bit)
            if (byte >> bit & 1) places[byte][found++] = uint8_t(bit);
    return places;
}();

}  // namespace mm
