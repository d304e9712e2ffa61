// Finds guesses that need not be tried, because an earlier guess splits the possibilities in the same manner.
//
// Three kinds of change keep a guess's part sizes, and keep whether it is a possibility:
// - exchanging colors that no earlier guess has played;
// - exchanging colors that no possibility holds (if guesses may repeat colors, one such color stands for all);
// - a relabeling: reordering slots and renaming colors together, so that every earlier guess stays as it is.
//
// Where only matches count, the first two also hold in each slot by itself: see `GuessWalk::skip_equivalent_pegs`.
//
// `Board` says which kinds its rules keep. A guess is skipped only when such a change turns it into an earlier code. So
// the first code of each class of equivalent guesses is always tried, and the tie rule holds, even if only some of the
// symmetries were found.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <vector>

#include "board/board.hpp"

namespace mm {

using Colors = std::bitset<256>;

inline void add_colors(const Board& board, Code code, Colors& colors) {
    for (int slot = 0; slot < board.slots; ++slot) colors[board.peg(code, slot)] = true;
}

// The pegs that a code may use: `kinds` different colors, and how many pegs of each are left.
struct Stock {
    int kinds = 0;
    uint8_t color[MAX_COLORS] = {}, left[MAX_COLORS] = {};
};

class Symmetry {
public:
    // `clues` is null if slots may not be reordered. `played` and `present` hold at least the colors of the earlier
    // guesses and of the possibilities; a color too many only loses a symmetry. See `Position::symmetry`.
    Symmetry(const Board& board, const std::vector<Clue>* clues, const Colors& played, const Colors& present);

    // Searches for relabelings, which takes some microseconds. `is_first` uses those that were found.
    void find_relabelings();
    size_t relabeling_count() const { return relabelings_.size(); }
    bool moves_slots() const { return opening_ || !relabelings_.empty(); }

    // The first code of a class introduces exchangeable colors in their order. This is the color that must appear
    // before `color` does: NO_COLOR if there is none, and `color` itself if it is never worth playing.
    uint8_t before(int color) const { return before_[color]; }
    // An earlier slot, exchangeable with this one, in which the first code of a class has no greater color; or -1.
    int equal_slot(int slot) const { return equal_slot_[slot]; }
    void equate_slots(int earlier, int slot) { equal_slot_[slot] = std::max(equal_slot_[slot], int8_t(earlier)); }
    // A color may be left out of one slot, because an earlier color does the same there, or a hint forbids it.
    void skip(int slot, int color) { skipped_[color] |= 1u << slot; }
    bool skips(int slot, int color) const { return skipped_[color] >> slot & 1; }
    // False if a known symmetry turns these pegs into an earlier code.
    bool is_first(const Pegs& pegs) const;
    // An equivalent code, which is usually the first of its class.
    Pegs first_image(Pegs pegs) const;

    // Calls `visit`, in order, with the fillings of the first `length` slots from `stock` that respect `before`,
    // `equal_slot` and `skips`. During a visit, `stock` holds the pegs that are left.
    template <class Visit>
    void arrange(Stock& stock, int length, Visit&& visit) const {
        Pegs pegs{};
        Counts counts{};
        arrange(stock, length, visit, 0, pegs, counts);
    }

private:
    using Counts = std::array<uint8_t, 256>;
    enum Kind : uint8_t { DISTINCT, UNPLAYED, ABSENT, KINDS };
    struct Relabeling {
        Pegs source;                 // for each slot, the slot that its peg comes from
        std::vector<uint8_t> color;  // the new name of each color
    };

    template <class Visit>
    void arrange(Stock& stock, int length, Visit& visit, int slot, Pegs& pegs, Counts& counts) const {
        if (slot == length) return visit(pegs);
        for (int kind = 0; kind < stock.kinds; ++kind) {
            uint8_t color = stock.color[kind];
            if (!stock.left[kind] || (before_[color] != NO_COLOR && !counts[before_[color]])) continue;
            if (skips(slot, color) || (equal_slot_[slot] >= 0 && color < pegs[equal_slot_[slot]])) continue;
            pegs[slot] = color;
            --stock.left[kind], ++counts[color];
            arrange(stock, length, visit, slot + 1, pegs, counts);
            ++stock.left[kind], --counts[color];
        }
    }

    void extend_relabeling(Relabeling& relabeling, int slot, uint32_t taken, int& steps);
    template <class Take>
    void map(const Pegs& pegs, const Relabeling* relabeling, Take take) const;
    Pegs image(const Pegs& pegs, const Relabeling* relabeling) const;
    bool image_is_earlier(const Pegs& pegs, const Relabeling* relabeling) const;

    const Board& board_;
    const std::vector<Clue>* clues_;
    bool opening_;
    Kind kind_[256];
    uint8_t before_[256];  // the previous color of the class; itself for a color never worth playing
    uint8_t after_[256];   // the next color of the class
    uint8_t first_[KINDS];
    uint32_t skipped_[256];         // by color, a bit for each slot
    int8_t equal_slot_[MAX_SLOTS];  // by default, the last earlier slot that has always been played the same color
    std::vector<Relabeling> relabelings_;
};

}  // namespace mm
