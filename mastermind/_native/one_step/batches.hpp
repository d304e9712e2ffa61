// Hands the guesses of a position to a search in batches, as blocks that are ready to be scored.
//
// The allowed guesses come in order of code, so a search may stop once no later code can win.
#pragma once

#include <functional>
#include <vector>

#include "board/position.hpp"

namespace mm {

struct Batch {
    const Plane* blocks;
    size_t count;

    Code code(const Board& board, size_t index) const {
        Pegs pegs{};
        for (int slot = 0; slot < board.slots; ++slot)
            pegs[slot] = blocks[index / LANES * board.slots + slot].lane[index % LANES];
        return board.pack(pegs);
    }
};

// Calls `take` with batches of at most `width` guesses, a multiple of LANES, until `take` returns false.
class Batches {
public:
    using Take = std::function<bool(const Batch&)>;

    Batches(const Position& position, size_t width, Control& control, Take take)
        : position_(position), board_(*position.board), width_(width), control_(control), take_(std::move(take)) {}

    void of(const std::vector<Code>& guesses);

    // Every allowed guess, except perhaps some that a symmetry turns into an earlier one.
    void of_all_allowed();

private:
    void of_board(bool thorough);

    const Position& position_;
    const Board& board_;
    const size_t width_;
    Control& control_;
    const Take take_;
};

}  // namespace mm
