// Where the deep search gets the guesses to try for a set, and a first lower bound on the set's total.
//
// A `GuessSource` holds one list of possibilities, and serves any subset of that list. There are three kinds: a table
// of responses (table.hpp), a smaller table for blacks and whites (multiset_source.cpp), and a walk over all guesses
// for where no table would fit or pay (walker.cpp). Each may leave out only guesses that cannot be the choice, so the
// kind affects the time and never the result.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "board/position.hpp"
#include "deep/cache.hpp"
#include "one_step/chooser.hpp"

namespace mm {

class GuessSource;

constexpr uint32_t MANY_GUESSES = threshold(1 << 20, 200);  // with more, guesses are not listed unless necessary

using Item = uint32_t;  // an index in the codes of a source

// A set of possibilities, as a subset of the codes of a source.
struct Set {
    const GuessSource* source;
    const Item* items;  // in order
    uint32_t size;
};

// The clues that led to a set, the latest first, back to the position that the search began at.
struct Path {
    const Position& root;
    const Path* before;
    Clue clue;
};

// `Position::played_colors` and `Position::hints` for the set at the end of the path.
Colors played_colors(const Board& board, const Path& path);
Hints hints_of(const Board& board, const Path& path);

struct Guess {
    static constexpr uint32_t NO_COLUMN = ~0u;

    Code code;
    uint32_t column = NO_COLUMN;  // where a table keeps its responses
};

// The guesses left after one more is played.
inline int after_guess(int left) { return left == UNLIMITED ? left : left - 1; }

// A lower bound on the total of any set of this size. The first guess finds at most one secret, the second guesses at
// most `branching`, the third guesses at most its square, and so on. No strategy beats finding that many at each step.
// The result is IMPOSSIBLE if even that takes more than `left` guesses.
inline Cost lower_bound_by_size(uint32_t size, int branching, int left = UNLIMITED) {
    if (branching == 1) return Cost(size) > left ? IMPOSSIBLE : Cost(size) * (Cost(size) + 1) / 2;
    Cost total = 0;
    for (Cost unsolved = size, room = 1; unsolved > 0; unsolved -= room, room *= branching) {
        if (left-- <= 0) return IMPOSSIBLE;
        total += unsolved;
    }
    return total;
}

class GuessSource {
public:
    GuessSource(const Board& rules, std::vector<Code> possibilities, int most_parts);
    virtual ~GuessSource() = default;

    const Board& board;
    const std::vector<Code> codes;  // in the order of `Board::precedes`, so every set has its heaviest code first
    const int branching;            // the most parts, besides the win, that a guess makes of `codes` or any subset

    // These two are empty without weights. A set's total is least if its heaviest codes are found first, and then its
    // code number i takes `depths[i]` guesses: 1 for the first, 2 for the next `branching`, and so on.
    std::vector<uint32_t> weights, depths;

    Cost weight(const Set& set) const;
    // `lower_bound_by_size`, with weights if there are any. It is exact for one or two codes.
    Cost lower_bound_by_weight(const Set& set, int left) const;

    // Writes the response of each code of the set to a guess that has a `column`.
    virtual void read_column(uint32_t, const Set&, Response*) const {}

    // A lower bound on the set's total that takes less time than a look-up in the cache; zero if there is none.
    virtual Cost rough_bound(const Set&) const { return 0; }

    // A lower bound on the set's total, from the best part sizes that any guess gives. It may be exact for a small set.
    virtual Bound quick_bound(const Set& set, const Path& path, Control& control) const = 0;

    // The guesses to try. A guess may be left out if its total is not below `budget`, or if it has an earlier image. So
    // a guess that is missing under one budget may come under a higher one, however low its bound by part sizes is.
    virtual std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const = 0;

    // A table for just this set, if building it is likely to pay; else null. `tries_all` is false if the search
    // tries only a shortlist of its guesses.
    virtual std::unique_ptr<GuessSource> specialize(const Set&, const Path&, bool tries_all, Control&) const = 0;

    std::vector<Code> codes_of(const Set& set) const;
    Position position_of(const Set& set, const Path& path) const;

protected:
    // Drops guesses that a symmetry turns into an earlier code, if there are enough for that to pay.
    void drop_symmetric(const Set& set, const Path& path, std::vector<Guess>& guesses, Control& control) const;
};

// The source without a table. Its `specialize` builds tables of at most `table_bytes`, for at most `table_size`
// codes. The ever smaller tables that are made from one take at most twice its bytes in all.
std::unique_ptr<GuessSource> make_walker(const Board& board, std::vector<Code> codes, size_t table_bytes,
                                         uint32_t table_size);

// A source for just this set. Null if the rules do not suit it, or if it would take more than `bytes`.
std::unique_ptr<GuessSource> make_multiset_source(const Set& set, size_t bytes, Control& control);

// The positions that `guess` leaves, by response, without the win.
std::map<Response, Position> parts_of(const Position& position, Code guess, Control& control);

struct Best {
    Code guess;
    Bound bound;
};

// The best guess, if one of the set's own codes leaves only single codes and at most one pair. With weights it must be
// one of the heaviest, and leave no pair. Otherwise the result's bound is not exact.
Best best_possible(const Board& board, const std::vector<Code>& codes, Control& control);

// How a guess splits a set. It is reused for guess after guess, and takes time in proportion to the set, not to the
// number of responses.
class Partition {
public:
    explicit Partition(const Set& set)
        : responses(set.size), sizes(size_t(set.source->board.responses)), set_(set), seen_(sizes.size()) {}

    void count(Guess guess);

    // For a set with weights: the lower bound of the guess that was counted. It is exact if no part has three codes.
    Bound bound_by_weight();

    // The responses that occur, in the order of their first codes.
    const Response* begin() const { return seen_.data(); }
    const Response* end() const { return seen_.data() + parts_; }
    size_t parts() const { return parts_; }

    std::vector<Response> responses;  // of each code
    std::vector<uint32_t> sizes;      // by response

private:
    const Set set_;
    std::optional<Secrets> secrets_;  // once a guess has had no column
    std::vector<Response> seen_;
    size_t parts_ = 0;
};

}  // namespace mm
