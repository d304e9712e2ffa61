// Turns the clues of each scoring into equations.
#include "sampling/equations.hpp"

#include <algorithm>
#include <stdexcept>

namespace mm::sampling {
namespace { constexpr int UNKNOWN_TOTAL = -1; }  // namespace

Equations::Equations(int slot_count, int color_count, bool repeats, const Scoring& scoring,
                     const std::vector<WideClue>& clues)
    : Features{slot_count, color_count} {
    for (const auto& [guess, response] : clues) {
        if (scoring.fast_path == FastPath::BLACKS_AND_WHITES) {
            int blacks = slots;
            while (peg_response(slots, blacks, 0) > response) --blacks;
            add_counts(guess, blacks, blacks + response - peg_response(slots, blacks, 0));
        } else if (scoring.fast_path == FastPath::BLACKS_ONLY) {
            // A guess of one color would get no whites. Its total shows at once if the colors do not add up.
            const bool has_one_color = std::count(guess.begin(), guess.begin() + slots, guess[0]) == slots;
            add_counts(guess, response, has_one_color ? int(response) : UNKNOWN_TOTAL);
        } else if (scoring.fast_path == FastPath::WORDLE_MARKS) {
            add_marks(guess, response);
        } else {
            throw std::invalid_argument("this scoring needs a board that can be counted");
        }
    }
    for (int color = 0; color < colors && !repeats && slots > 1; ++color)
        facts.push_back(literal(occurrence(color, 1), false));
}

void Equations::fix(int slot, int color) {
    if (slot >= slots || color >= colors) throw std::invalid_argument("not a code of this board");
    facts.push_back(literal(peg(slot, color)));
}

void Equations::add_counts(const Pegs& guess, int blacks, int total) {
    Equation pegs{std::vector<int>(slots), blacks}, occurrences{std::vector<int>(slots), total};
    uint8_t seen[MAX_COLORS] = {};
    for (int slot = 0; slot < slots; ++slot) {
        pegs.literals[slot] = literal(peg(slot, guess[slot]));
        occurrences.literals[slot] = literal(occurrence(guess[slot], seen[guess[slot]]++));
    }
    list.push_back(std::move(pegs));
    if (total != UNKNOWN_TOTAL) list.push_back(std::move(occurrences));
}

// A color's occurrences go to its right pegs first, and then to the others from the left. So marks with an "elsewhere"
// after an "absent" of the same color give facts that contradict each other, as they should.
void Equations::add_marks(const Pegs& guess, Response marks) {
    int mark[MAX_SLOTS];
    for (int slot = slots; slot--; marks /= 3) mark[slot] = marks % 3;
    uint8_t seen[MAX_COLORS] = {};
    for (const bool right : {true, false}) {
        for (int slot = 0; slot < slots; ++slot) {
            if ((mark[slot] == 2) != right) continue;
            facts.push_back(literal(peg(slot, guess[slot]), right));
            facts.push_back(literal(occurrence(guess[slot], seen[guess[slot]]++), mark[slot] > 0));
        }
    }
}

}  // namespace mm::sampling
