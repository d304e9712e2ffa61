// A position: some clues, and the possibilities, which are the secrets that fit them.
//
// Up to MAX_LISTED possibilities are kept as a list. A larger set is "unlisted": only its clues and its size are kept,
// and its codes are found again when needed, by scoring the board (see slab.hpp). So narrowing a position never takes
// more than 32 MB.
#pragma once

#include <vector>

#include "board/board.hpp"
#include "board/hints.hpp"
#include "board/symmetry.hpp"
#include "platform/control.hpp"
#include "platform/random.hpp"

namespace mm {

constexpr uint32_t MAX_LISTED = 1 << 22;

struct Position {
    const Board* board = nullptr;
    std::vector<Clue> clues;
    std::vector<Code> codes;  // the possibilities, if `listed`; sorted unless `from_list`
    Hints hints;              // empty except in hard mode
    uint32_t size = 0;
    bool listed = false;
    bool from_list = false;  // the clues narrow a caller's own list of codes, not all the secrets
    int played = 0;          // the number of guesses so far, including any before that list

    // An algorithm may set these on its own copy. The parts of a position do not inherit them.
    bool possible_only = false;     // a guess must be a possibility, whatever the rules allow
    bool responses_matter = false;  // see `symmetry`

    Position() = default;  // a placeholder, to be assigned to

    // All the secrets, before any guess.
    static Position whole(const Board& board);

    // Any list of codes as the possibilities, after `played` guesses whose clues are not known.
    static Position of_list(const Board& board, std::vector<Code> codes, int played);

    // The position after more clues, when its possibilities have been found already, or have only been counted.
    static Position part_of(const Position& parent, Clue clue, std::vector<Code> codes);
    static Position part_of(const Position& parent, const std::vector<Clue>& more, std::vector<Code> codes);
    static Position unlisted_part_of(const Position& parent, Clue clue, uint32_t size);

    // As `part_of`, but reuses this position's memory, for loops over many small parts.
    void assign_part_of(const Position& parent, Clue clue, const Code* first, size_t count);

    // The position after some more clues.
    Position narrow(const std::vector<Clue>& more, Control& control) const;
    std::vector<Code> first(size_t count, Control& control) const;
    void visit(Control& control, const std::function<void(Code)>& each) const;  // calls `each` with every possibility
    bool fits_clues(Code code) const;
    bool contains(Code code) const;  // whether the code is a possibility
    bool obeys_hints(Code guess) const { return hints.empty() || hints.allow(board->unpack(guess)); }
    bool only_possible_guesses() const { return possible_only || board->only_possible_guesses(); }
    uint32_t guess_count() const { return only_possible_guesses() ? size : board->guess_count; }  // before any hints
    bool allows(Code guess) const {
        return only_possible_guesses() ? contains(guess) : board->allows(guess) && obeys_hints(guess);
    }
    Code at(uint32_t place, Control& control) const;
    Code pick(Stream& stream) const;  // a random possibility, drawn by weight; there must be one

    uint32_t weight() const;                // of all the possibilities
    std::vector<uint32_t> weights() const;  // of each possibility; empty if the board has no weights

    // The symmetries that the board's rules keep sound here. The result refers to this position's clues. With
    // `same_responses` or `responses_matter`, equivalent guesses have not only the same part sizes, but each size under
    // the same response.
    Symmetry symmetry(bool same_responses = false) const;

    // The colors of the earlier guesses; or all colors, if unplayed ones may not be exchanged. Any two colors outside
    // the result can be exchanged without changing the possibilities.
    Colors played_colors() const;

    // Two bit masks for each color: the slots in which some possibility has the color, and the numbers of pegs of that
    // color that some possibility has.
    std::vector<std::pair<uint32_t, uint32_t>> color_usage(Control& control) const;

    // Part sizes: a row for each guess, a column for each response.
    std::vector<uint32_t> count_parts(const std::vector<Code>& guesses, Control& control, int workers) const;
    // The same with the sum of each part's weights.
    std::vector<uint32_t> weigh_parts(const std::vector<Code>& guesses, Control& control, int workers) const;

    struct Parts {
        std::vector<std::vector<Code>> codes;  // the codes of each response's part, in order
        std::vector<uint32_t> unlisted;  // by response, the size of a part that was left unlisted; empty if none was
    };

    // Splits the possibilities by their response to `guess`. If `keep` is not empty, it says which responses' parts are
    // wanted, and parts above MAX_LISTED stay unlisted. That spares a few games on a large board the cost of listing
    // it.
    Parts split(Code guess, std::vector<bool> keep, Control& control, int workers) const;

private:
    Position(const Board& rules, std::vector<Code> list)
        : board(&rules), codes(std::move(list)), size(uint32_t(codes.size())), listed(true) {}

    // Takes over all that a position inherits from its parent, and adds `count` more clues.
    void follow(const Position& parent, const Clue* more, size_t count);
};

// Codes in blocks, ready to be scored against one guess after another.
class Secrets {
public:
    Secrets(const Board& board, const Code* codes, size_t count);

    // Calls `use` with an array of each code's response: bytes under blacks and whites, and 16 bits otherwise.
    template <class Use>
    auto respond(Code guess, Use use) {
        return board_.scores_pegs ? use(respond_by_pegs(guess)) : use(respond_by_any_rule(guess));
    }
    // With `weights`, one for each code, the size of a part is their sum.
    void count_parts(Code guess, uint32_t* sizes, const uint32_t* weights = nullptr);
    const PegResponse* respond_by_pegs(Code guess);  // only for blacks and whites; the array fills whole blocks

private:
    const Response* respond_by_any_rule(Code guess);

    Plane* planes() { return many_.empty() ? few_ : many_.data(); }

    const Board& board_;
    size_t count_, blocks_;
    Plane few_[MAX_SLOTS + 1];  // the blocks of codes and then their responses, if they fit; else `many_` holds them
    std::vector<Plane> many_;
    std::vector<Response> any_responses_;
};

}  // namespace mm
