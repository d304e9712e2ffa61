// Guesses that need not be tried, because an earlier one splits the possibilities the same way.
//
// Three kinds of change leave a guess's part sizes, and whether it is possible, as they are:
//   - exchanging colors that no guess has played;
//   - exchanging colors that no possibility holds (with repeats, one such color stands for all);
//   - moving slots and renaming colors together so that every guess played stays itself. Where a
//     response tells slots apart, that would lead to another part; so slots move only before any clue.
// A guess is skipped only when such a change gives an earlier code. So the first code of each class
// is always tried and the tie rule holds, however few of the symmetries were found.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "board/board.hpp"

namespace mm {

using Colors = std::bitset<256>;

inline void add_colors(const Board& board, Code code, Colors& colors) {
    for (int slot = 0; slot < board.slots; ++slot) colors[board.peg(code, slot)] = true;
}

// How many pegs of which colors a code may use.
struct Stock {
    int kinds = 0;
    uint8_t color[MAX_COLORS] = {}, left[MAX_COLORS] = {};
};

class Symmetry {
public:
    // `clues` is null if slots may not be reordered. `played` and `present` hold at least the colors of the earlier
    // guesses and of the possibilities; a color too many only loses a symmetry. See `Position::symmetry`.
    Symmetry(const Board& board, const std::vector<Clue>* clues, const Colors& played, const Colors& present);

    // Adds the joint changes of slots and colors, which take some microseconds to find.
    void find_relabelings();
    bool moves_slots() const { return opening_ || !relabelings_.empty(); }

    // Colors of a class come in in their order: the one that must be there before `color`, or NO_COLOR.
    uint8_t before(int color) const { return before_[color]; }
    int twin(int slot) const { return twin_[slot]; }  // a first code has no greater color there; or -1
    bool is_first(const Pegs& pegs) const;

    // Visits, in order, the ways to fill the first `length` slots from `stock` that can begin a first
    // code. During a visit `stock` holds what is left.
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
        Pegs source;                 // of each slot
        std::vector<uint8_t> color;  // the new name of each
    };

    template <class Visit>
    void arrange(Stock& stock, int length, Visit& visit, int slot, Pegs& pegs, Counts& counts) const {
        if (slot == length) return visit(pegs);
        for (int kind = 0; kind < stock.kinds; ++kind) {
            uint8_t color = stock.color[kind];
            if (!stock.left[kind] || (before_[color] != NO_COLOR && !counts[before_[color]])) continue;
            if (twin_[slot] >= 0 && color < pegs[twin_[slot]]) continue;
            pegs[slot] = color;
            --stock.left[kind], ++counts[color];
            arrange(stock, length, visit, slot + 1, pegs, counts);
            ++stock.left[kind], --counts[color];
        }
    }

    void extend_relabeling(Relabeling& relabeling, int slot, uint32_t taken, int& steps);
    bool image_is_earlier(const Pegs& pegs, const Relabeling* relabeling) const;

    const Board& board_;
    const std::vector<Clue>* clues_;
    bool opening_;
    Kind kind_[256];
    uint8_t before_[256];  // the previous color of the class; itself for a color never worth playing
    uint8_t after_[256];   // the next
    uint8_t first_[KINDS];
    int8_t twin_[MAX_SLOTS];  // the last earlier slot that has always been played the same color
    std::vector<Relabeling> relabelings_;
};

}  // namespace mm
