// The walk over the guesses that the rules allow in a position, in order of code.
//
// The guesses are the possibilities, a list, or the codes of the board. The codes of a board are generated slot by
// slot, so that most symmetric guesses are never produced. The walk skips a guess only if a symmetry maps it to an
// earlier guess with the same part sizes (see symmetry.hpp), so a search never misses the guess that wins a tie.
#pragma once

#include <optional>
#include <vector>

#include "board/position.hpp"

namespace mm {

class GuessWalk {
public:
    // A `thorough` walk tests each guess against every symmetry, which is worthwhile where trying a guess is expensive.
    // Any other walk uses only the symmetries that cost nothing while codes are generated.
    GuessWalk(const Position& position, bool thorough, Control& control);

    // Calls `visit` with the code of each guess.
    template <class Visit>
    void each(Visit visit) {
        if (generates_) return generate(board_.slots, [&](const Pegs& pegs) { visit(board_.pack(pegs)); });
        for (Code code : listed())
            if (!thorough_ || is_first(board_.unpack(code))) visit(code);
    }
    std::vector<Code> list();

    // Also uses the symmetries of single slots, where the rules have them (see `Board::can_swap_absent_pegs`). On 5×8
    // with blacks only, that makes a tree about ten times quicker.
    void skip_equivalent_pegs();

    // The rest is for a caller that wants pegs instead of codes, where the guesses are the codes of the board.

    // Calls `visit` with each guess's first `length` pegs. That may be fewer than all only if `has_free_endings`.
    template <class Visit>
    void generate(int length, Visit visit) {
        const bool only_possible = position_.only_possible_guesses();
        symmetry_->arrange(stock_, length, [&](const Pegs& pegs) {
            if (!position_.hints.empty() && (meter_.spend(20), !position_.hints.allow(pegs))) return;
            if (thorough_ && !is_first(pegs)) return;
            if (!only_possible || (meter_.spend(50), position_.contains(board_.pack(pegs)))) visit(pegs);
        });
    }

    // Whether any colors of the stock may follow any first pegs, because no guess has to pass a test.
    bool has_free_endings() const {
        return !thorough_ && !position_.only_possible_guesses() && position_.hints.empty() && board_.guesses_repeat();
    }
    std::vector<uint8_t> colors_for(int slot) const;  // those that are worth playing there
    void stop() { stock_.kinds = 0; }                 // ends `generate` from within a visit

private:
    std::vector<Code> listed() const;  // the guesses in order, where they are not generated
    bool is_first(const Pegs& pegs) { return meter_.spend(50), symmetry_->is_first(pegs); }

    const Position& position_;
    const Board& board_;
    WorkMeter meter_;
    const bool thorough_, generates_;
    std::optional<Symmetry> symmetry_;
    Stock stock_;
};

}  // namespace mm
