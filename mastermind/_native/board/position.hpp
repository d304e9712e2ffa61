// The possibilities after some clues.
//
// Up to MAX_LISTED of them are kept as a list. A larger set is only its clues and its size, and is
// read by scoring the board slab by slab; so a position never takes more than 32 MB.
#pragma once

#include <vector>

#include "board/board.hpp"
#include "board/symmetry.hpp"
#include "platform/control.hpp"
#include "platform/random.hpp"

namespace mm {

constexpr uint32_t MAX_LISTED = 1 << 22;

struct Position {
    const Board* board = nullptr;
    std::vector<Clue> clues;
    std::vector<Code> codes;  // when `listed`; in order unless `given`
    uint32_t size = 0;
    bool listed = false;
    bool given = false;  // the clues narrow a list of the user's, not the whole board
    int played = 0;      // guesses so far, those before a given list too

    Position() = default;  // a placeholder, to be assigned to

    // All the secrets, before any guess.
    static Position whole(const Board& board);

    // Any list of codes as the possibilities, after `played` guesses whose clues are not known.
    static Position of_list(const Board& board, std::vector<Code> codes, int played);

    // The position after one more clue, when its possibilities have been found already, or have only been counted.
    static Position part_of(const Position& parent, Clue clue, std::vector<Code> codes);
    static Position unlisted_part_of(const Position& parent, Clue clue, uint32_t size);

    // Some of the parent's possibilities, with the parent's clues. The caller adds the clues that single them out.
    static Position subset_of(const Position& parent, std::vector<Code> codes);

    Position narrow(const std::vector<Clue>& more, Control& control) const;
    std::vector<Code> first(size_t count, Control& control) const;
    void visit(Control& control, const std::function<void(Code)>& each) const;  // in order
    bool fits_clues(Code code) const;
    bool allows(Code guess) const;  // whether the rules allow this guess here
    Code at(uint32_t place, Control& control) const;
    Code pick(Stream& stream) const;  // uniformly; the position is not empty

    // The symmetries that the board's rules keep sound here. The result refers to this position's clues.
    Symmetry symmetry() const;

    // The colors of the earlier guesses; or all colors, if unplayed ones may not be exchanged. Any two colors outside
    // the result can be exchanged without changing the possibilities.
    Colors played_colors() const;

    // For each color, a bit for each slot where some possibility has it, and one for each number of
    // times that some possibility holds it.
    std::vector<std::pair<uint32_t, uint32_t>> census(Control& control) const;

    // Part sizes: a row for each guess, a column for each response.
    std::vector<uint32_t> tally(const std::vector<Code>& guesses, Control& control, int workers) const;

    struct Parts {
        std::vector<std::vector<Code>> codes;  // in order, by response
        std::vector<uint32_t> unlisted;        // by response, the size of a part left unlisted; or empty
    };

    // The possibilities under each response to `guess`. A few games need not pay for lists of a large
    // board: `keep`, unless empty, says which parts are wanted, and huge ones then stay unlisted.
    Parts split(Code guess, std::vector<bool> keep, Control& control, int workers) const;

private:
    Position(const Board& rules, std::vector<Code> list)
        : board(&rules), codes(std::move(list)), size(uint32_t(codes.size())), listed(true) {}

    static Position after(const Position& parent, const Clue* more, size_t count, std::vector<Code> codes);
};

// Codes in blocks, ready to be scored against one guess after another.
class Secrets {
public:
    Secrets(const Board& board, const Code* codes, size_t count);

    // Calls `use` with the response of each code: in bytes for blacks and whites, and wider otherwise.
    template <class Use>
    auto respond(Code guess, Use use) {
        return board_.scores_pegs ? use(respond_by_pegs(guess)) : use(respond_by_any_rule(guess));
    }
    void tally(Code guess, uint32_t* sizes);

private:
    const PegResponse* respond_by_pegs(Code guess);
    const Response* respond_by_any_rule(Code guess);

    Plane* planes() { return many_.empty() ? few_ : many_.data(); }

    const Board& board_;
    size_t count_, blocks_;
    Plane few_[MAX_SLOTS + 1];  // the codes' blocks, then their responses; here if they fit
    std::vector<Plane> many_;
    std::vector<Response> any_responses_;
};

}  // namespace mm
