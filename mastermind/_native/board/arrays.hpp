// Codes as the arrays that NumPy users hold, with a color number for each slot. The caller owns all the memory.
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

// Scores `rows` by `columns` pairs, and writes `places[response]` for each as an integer of `item_size` bytes, 1 or 2.
// Throws std::invalid_argument for a number that is not a color, and for a response whose place is negative.
void score_arrays(const Board& board, const CodeArray& guesses, const CodeArray& secrets, size_t rows, size_t columns,
                  const std::vector<int>& places, void* out, int item_size, Control& control, int workers);

void write_pegs(const Position& position, uint8_t* out, Control& control);  // Writes the pegs of each possibility.
// Writes 1 at the rank of each possibility.
void mark_possibilities(const Position& position, uint8_t* out, Control& control);

// Every guess that the rules allow in the position. `write_guesses` writes their codes in order, and returns their
// number. That is at most `Position::guess_count`, which ignores hints.
size_t write_guesses(const Position& position, Code* out, Control& control);

// Replaces each guess with an equivalent one, which has a part of the same size for every response. Guesses that are
// equivalent mostly get the same replacement.
void replace_with_first_images(const Position& position, std::vector<Code>& guesses, Control& control);

// The allowed first guesses, leaving out each that a symmetry turns into an earlier one.
std::vector<Code> distinct_openings(const Board& board, Control& control);

}  // namespace mm
