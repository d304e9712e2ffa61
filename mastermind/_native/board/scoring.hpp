// A scoring says what response a secret gives to a guess. The scorings themselves are in scorings.hpp.
//
// The searches and their symmetries rely on four properties, which every scoring must have:
// - A secret gives the last response to itself, and to no other guess.
// - Renaming the colors in both guess and secret does not change the response.
// - Reordering the slots of both does not change the response. Under `Tells::SLOTS` it may change more than the order
//   of the marks: `aab` against `cca` marks the first `a`, whichever `a` comes first. It is enough that secrets with
//   equal responses still have equal responses afterwards, so that a guess keeps its parts.
// - Replacing a peg of the guess whose color the secret lacks, by another such color, does not change the response.
#pragma once

#include <string>

#include "board/code.hpp"

namespace mm {

// The scorings that have specialized code somewhere: in the kernels, the multiset search or random play. A new scoring
// takes NONE, and then runs on the general paths, which call only the functions of its `Scoring`.
enum class FastPath { NONE, BLACKS_AND_WHITES, BLACKS_ONLY, WORDLE_MARKS };

// What a response depends on, which decides the symmetries that a scoring has.
enum class Tells {
    MATCHES,  // only on how many slots hold the same color in both codes
    COLORS,   // also on the colors in other slots
    SLOTS,    // it also says which slots it is about, so reordering the slots changes it
};

struct ScoringKind {
    const char* name;
    int max_slots;
    Tells tells;
    FastPath fast_path = FastPath::NONE;
};

struct Scoring : ScoringKind {
    static const Scoring& named(const std::string& name);
    size_t index() const;  // in `AllScorings`, and so in `Kernel::score`

    Response (*pair)(int slots, const uint8_t* guess, const uint8_t* secret);  // scores one pair of codes
    int (*count)(int slots);  // the number of responses, including those that cannot occur; at most MAX_RESPONSES
    // Whether some guess can get this response. This must be exact. The deep search counts these responses for its
    // lower bounds, so a wrong "no" gives wrong results, and a wrong "yes" shows in `Rules.responses`. `repeats` says
    // whether a guess may repeat colors.
    bool (*can_occur)(int slots, int colors, bool repeats, int response);
};

// The index of a response of blacks and whites. The pairs (blacks, whites) are numbered in sorted order.
constexpr int peg_response(int slots, int blacks, int whites) { return blacks * (2 * slots + 3 - blacks) / 2 + whites; }

}  // namespace mm
