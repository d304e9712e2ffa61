// What hard mode demands of a guess, after some clues with a mark for each slot.
//
// A guess must keep each peg that was marked right, and hold each color as often as any one clue marked it right or
// elsewhere. Every possibility does so. Hints only ever grow, so a later position allows only some of the same guesses.
#pragma once

#include <algorithm>

#include "board/code.hpp"

namespace mm {

class Hints {
public:
    bool empty() const { return !count_; }

    void add(int slots, const Pegs& guess, Response marks) {
        Pegs marked;  // the colors of the marked pegs so far
        for (int slot = slots, found = 0; slot--; marks /= 3) {
            if (marks % 3 == 0) continue;
            const uint8_t color = marked[found++] = guess[slot];
            if (marks % 3 == 2) demand({color, uint8_t(slot), 1, 1});
            demand({color, 0, uint8_t(slots), uint8_t(std::count(marked.begin(), marked.begin() + found, color))});
        }
    }

    bool allow(const Pegs& guess) const {
        for (const Hint& hint : *this) {
            int held = 0;
            for (int slot = hint.first; slot < hint.first + hint.slots; ++slot) held += guess[slot] == hint.color;
            if (held < hint.times) return false;
        }
        return true;
    }

    // The same for a block of guesses, with a bit for each lane.
    uint32_t allow(const Plane* block) const {
        uint32_t lanes = ~0u;
        for (const Hint* hint = begin(); lanes && hint != end(); ++hint) {
            Plane held = {};
            for (int slot = hint->first; slot < hint->first + hint->slots; ++slot)
                for (int lane = 0; lane < LANES; ++lane) held.lane[lane] += block[slot].lane[lane] == hint->color;
            for (uint8_t& lane : held.lane) lane = lane >= hint->times;
            lanes &= bits_of(held);
        }
        return lanes;
    }

    // Some neighboring slots must hold a color at least so many times. They are a single slot, or all.
    struct Hint {
        uint8_t color, first, slots, times;

        uint32_t number() const { return uint32_t(color) << 24 | first << 16 | slots << 8 | times; }
    };

    const Hint* begin() const { return hints_; }
    const Hint* end() const { return hints_ + count_; }

private:
    static constexpr int MOST = 16;  // two for each slot; only clues that leave no possibility can give more

    void demand(Hint hint) {
        auto is_same = [&](const Hint& known) { return known.number() >> 8 == hint.number() >> 8; };
        if (Hint* known = std::find_if(hints_, hints_ + count_, is_same); known != end())
            known->times = std::max(known->times, hint.times);
        else if (count_ < MOST) hints_[count_++] = hint;
    }

    Hint hints_[MOST] = {};
    int count_ = 0;
};

}  // namespace mm
