// Turns the clues of each scoring into equations.
#include "sampling/equations.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace mm::sampling {
namespace {

constexpr int UNKNOWN_TOTAL = -1;
constexpr int REPEAT_WEIGHT = 2;  // most codes repeat a color, so annealing needs a stronger push away from them

}  // namespace

Equations::Equations(int slot_count, int color_count, bool repeats, const Scoring& scoring,
                     const std::vector<WideClue>& clues)
    : slots(slot_count), colors(color_count) {
    for (const auto& [guess, response] : clues) {
        if (scoring.fast_path == FastPath::BLACKS_AND_WHITES) {
            int blacks = slots;
            while (peg_response(slots, blacks, 0) > response) --blacks;
            add_counts(guess, blacks, blacks + response - peg_response(slots, blacks, 0));
        } else if (scoring.fast_path == FastPath::BLACKS_ONLY) {
            add_counts(guess, response, UNKNOWN_TOTAL);
        } else if (scoring.fast_path == FastPath::WORDLE_MARKS) {
            add_marks(guess, response);
        } else {
            throw std::invalid_argument("this scoring needs a board that can be counted");
        }
    }
    if (repeats) return;
    list.push_back({{}, 0, REPEAT_WEIGHT});
    for (int color = 0; color < colors; ++color)
        for (int more_than = 1; more_than < slots; ++more_than)
            list.back().features.push_back(occurrence(color, more_than));
}

void Equations::add_counts(const Pegs& guess, int blacks, int total) {
    Equation pegs{std::vector<int>(slots), blacks}, occurrences{std::vector<int>(slots), total};
    uint8_t seen[MAX_COLORS] = {};
    for (int slot = 0; slot < slots; ++slot) {
        pegs.features[slot] = peg(slot, guess[slot]);
        occurrences.features[slot] = occurrence(guess[slot], seen[guess[slot]]++);
    }
    list.push_back(std::move(pegs));
    if (total != UNKNOWN_TOTAL) list.push_back(std::move(occurrences));
}

// A color's occurrences go to its right pegs first, and then to the others from the left. So marks with an "elsewhere"
// after an "absent" of the same color give equations that contradict each other, as they should.
void Equations::add_marks(const Pegs& guess, Response marks) {
    int mark[MAX_SLOTS];
    for (int slot = slots; slot--; marks /= 3) mark[slot] = marks % 3;
    Equation pegs[2] = {}, occurrences[2] = {};  // the false features, and the true ones
    uint8_t seen[MAX_COLORS] = {};
    for (const bool right : {true, false}) {
        for (int slot = 0; slot < slots; ++slot) {
            if ((mark[slot] == 2) != right) continue;
            pegs[right].features.push_back(peg(slot, guess[slot]));
            occurrences[mark[slot] > 0].features.push_back(occurrence(guess[slot], seen[guess[slot]]++));
        }
    }
    for (Equation* kind : {pegs, occurrences}) {
        kind[1].sum = int(kind[1].features.size());
        std::copy_if(kind, kind + 2, std::back_inserter(list), [](auto& each) { return !each.features.empty(); });
    }
}

}  // namespace mm::sampling
