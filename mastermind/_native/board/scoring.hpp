// The rules of scoring: what a secret responds to a guess. scoring.cpp has a row for each.
//
// The searches rely on two things that every rule must keep. Only the secret itself gets the last
// response. And which secrets respond alike does not change when the colors are renamed, or the slots
// reordered, in guess and secrets together.
#pragma once

#include <string>

#include "board/code.hpp"

namespace mm {

// The scorings that have specialized code somewhere: in the kernels, the multiset search or random play. A new scoring
// takes NONE, and then runs on the general paths, which call only the functions of its `Scoring`.
enum class FastPath { NONE, BLACKS_AND_WHITES, BLACKS_ONLY, WORDLE_MARKS };

struct Scoring {
    static const Scoring& named(const std::string& name);

    // Scores one pair of codes, or the 32 pairs of two blocks.
    using Score = void (*)(int slots, const uint8_t* guess, const uint8_t* secret, Response* out);

    const char* name;
    int max_slots;
    bool tells_slots;  // a response says which slots it is about, so reordering them changes it
    FastPath fast_path;
    Score pair, block;
    int (*count)(int slots);  // of the responses, those that cannot occur too
    bool (*can_occur)(int slots, int colors, bool repeats, int response);
};

// Pairs of blacks and whites are numbered in sorted order.
constexpr int peg_response(int slots, int blacks, int whites) { return blacks * (2 * slots + 3 - blacks) / 2 + whites; }

}  // namespace mm
