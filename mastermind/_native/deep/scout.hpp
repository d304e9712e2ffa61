// Where the deep search gets its guesses and its first bounds.
//
// A scout knows one list of possibilities, and answers for any subset of it. It is a table of responses
// (table.hpp), or a walk over all guesses where no table would fit or pay (walker.cpp).
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "board/position.hpp"
#include "deep/memo.hpp"
#include "one_step/chooser.hpp"

namespace mm {

class Scout;

constexpr uint32_t MANY_GUESSES = 1 << 20;  // more are too many to list without need

using Item = uint32_t;  // a place in a scout's codes

struct Set {
    const Scout* scout;
    const Item* items;  // in order
    uint32_t size;
};

// The guesses that led to a set, the latest first, back to the position that the search began at.
struct Path {
    const Position& root;
    const Path* before;
    Code guess;
};

// Any two other colors can be exchanged in the set at the end of the path. Possibilities that came
// from a list promise that of no color.
Colors played_colors(const Board& board, const Path& path);

struct Guess {
    static constexpr uint32_t NO_COLUMN = ~0u;

    Code code;
    uint32_t column = NO_COLUMN;  // where a table keeps its responses
};

inline int after_guess(int left) { return left == UNLIMITED ? left : left - 1; }

// One secret at most falls to the first guess, `branching` to the second, its square to the third,
// and so on. Filling the guesses in that order is the cheapest that any strategy could do.
inline Cost floor_by_size(uint32_t size, int branching, int left = UNLIMITED) {
    if (branching == 1) return Cost(size) > left ? IMPOSSIBLE : Cost(size) * (Cost(size) + 1) / 2;
    Cost total = 0;
    for (Cost unsolved = size, room = 1; unsolved > 0; unsolved -= room, room *= branching) {
        if (left-- <= 0) return IMPOSSIBLE;
        total += unsolved;
    }
    return total;
}

class Scout {
public:
    Scout(const Board& rules, std::vector<Code> possibilities, int most_parts)
        : board(rules), codes(std::move(possibilities)), branching(std::max(most_parts, 1)) {}
    virtual ~Scout() = default;

    const Board& board;
    const std::vector<Code> codes;  // in order
    const int branching;            // no guess leaves more parts of them, the win aside; so none does of a subset

    // The response of each code of the set.
    virtual void respond(Guess guess, const Set& set, Response* out) const;

    // A floor under the set's total from the best split that any guess gives.
    virtual Known survey(const Set& set, const Path& path, Control& control) const = 0;

    // The guesses to try. Some that cannot give a total below `budget` may be left out.
    virtual std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const = 0;

    // A scout for just this set, if one would repay its making over so many guesses to try.
    virtual std::unique_ptr<Scout> narrow(const Set&, const Path&, size_t /*tries*/, Control&) const { return nullptr; }

    std::vector<Code> codes_of(const Set& set) const;
    Position position_of(const Set& set, const Path& path) const;
};

// It makes tables of at most `table_bytes`, for sets of at most `table_size`.
std::unique_ptr<Scout> walking_scout(const Board& board, std::vector<Code> codes, size_t table_bytes,
                                     uint32_t table_size);

// The positions that `guess` leaves, by response, without the win.
std::map<Response, Position> parts_of(const Position& position, Code guess, Control& control);

struct Best {
    Code guess;
    Known known;
};

// The best guess, if one of the set's own codes splits it with at most one pair left; else not exact.
Best best_possible(const Board& board, const std::vector<Code>& codes, Control& control);

// The sizes of the parts that one guess after another makes, in a time that follows the set and not
// the number of responses.
class Tally {
public:
    Tally(const Board& board, uint32_t size)
        : responses(size), sizes(size_t(board.responses)), seen_(size_t(board.responses) + 1) {}

    void count(Guess guess, const Set& set) {
        for (Response response : *this) sizes[response] = 0;
        set.scout->respond(guess, set, responses.data());
        size_t parts = 0;
        for (Response response : responses) seen_[parts] = response, parts += !sizes[response]++;
        parts_ = parts;
    }

    // The responses that occur, in the order of their first codes.
    const Response* begin() const { return seen_.data(); }
    const Response* end() const { return seen_.data() + parts_; }
    size_t parts() const { return parts_; }

    std::vector<Response> responses;  // of each code
    std::vector<uint32_t> sizes;      // by response

private:
    std::vector<Response> seen_;
    size_t parts_ = 0;
};

}  // namespace mm
