// Codes as the arrays that NumPy users hold: a color number for each slot.
#pragma once

#include <cstddef>
#include <vector>

#include "board/guesses.hpp"

namespace mm {

// Integers of 1, 2, 4 or 8 bytes, by row, column and slot. Strides are in bytes, and may be zero.
struct CodeArray {
    const char* data;
    int item_size;
    bool is_signed;
    std::ptrdiff_t strides[3];
};

// Scores `rows` by `columns` pairs, and writes `places[response]` for each as an integer of `item_size`
// bytes, 1 or 2. Throws for a number that is no color, and for a response whose place is negative.
void score_arrays(const Board& board, const CodeArray& guesses, const CodeArray& secrets, size_t rows, size_t columns,
                  const std::vector<int>& places, void* out, int item_size, Control& control, int workers);

void write_pegs(const Position& position, uint8_t* out, Control& control);          // of each possibility
void mark_possibilities(const Position& position, uint8_t* out, Control& control);  // a one at each one's rank

// The first of each class of openings that are the same but for symmetry.
std::vector<Code> distinct_openings(const Board& board, Control& control);

}  // namespace mm
