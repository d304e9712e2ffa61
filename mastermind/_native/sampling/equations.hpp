// Clues as equations, which is how both annealing and the complete search see them.
//
// A feature is a statement about a code: "this slot has this color", or "more than k pegs have this color", which is
// called an occurrence. Each equation says how many of some features are true. The blacks are the pegs of the guess
// that are true of the secret, and blacks plus whites are its occurrences that are. With a mark for each slot, the
// marks say which of those features are true. Without repeats, no second occurrence is true.
//
// Nothing in this folder packs a code into an integer, since 20 slots of 255 colors would take 160 bits.
#pragma once

#include <vector>

#include "board/scoring.hpp"

namespace mm::sampling {

struct WideClue {
    Pegs guess;
    Response response;
};

// A literal says that a feature has a value. Flipping its lowest bit negates it.
inline int literal(int feature, bool value = true) { return 2 * feature + !value; }

struct Equation {
    std::vector<int> literals;  // of different features: all pegs, or all occurrences
    int sum;                    // how many of them hold
};

// The numbers of a board's features.
struct Features {
    int peg(int slot, int color) const { return color * slots + slot; }
    int occurrence(int color, int more_than) const { return (colors + color) * slots + more_than; }
    int features() const { return occurrence(colors, 0); }
    bool is_peg(int feature) const { return feature < occurrence(0, 0); }

    int slots, colors;
};

struct Equations : Features {
    // Throws std::invalid_argument for a scoring that has no such equations.
    Equations(int slots, int colors, bool repeats, const Scoring& scoring, const std::vector<WideClue>& clues);

    void fix(int slot, int color);  // throws std::invalid_argument unless the board has both

    std::vector<Equation> list;
    std::vector<int> facts;  // literals that are known to hold

private:
    void add_counts(const Pegs& guess, int blacks, int total);
    void add_marks(const Pegs& guess, Response marks);
};

}  // namespace mm::sampling
