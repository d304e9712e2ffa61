// What `Decider` learns from a failure, where the guesses come from a list.
//
// Part sizes say little about words: a few of them, such as batch, catch, hatch, latch, match, patch and watch, can
// decide the worst case of hundreds. A *knot* is a small set that is proved to need more than some number of guesses,
// under some hints. `Decider` finds one by dropping codes from a part that has failed, for as long as the rest fails.
//
// A strategy for a set also solves each subset, and more hints only take guesses away. So any set that contains the
// knot and has its hints needs more guesses too. Now take a position that contains the knot, and a guess that gives all
// of the knot's codes the same response. One part then contains the knot. If the guess obeys the knot's hints, that
// part also has those hints: the knot's codes obey them too, so the response marks the pegs that they name. The guess
// thus fails unless more guesses are left after it. Neither condition depends on the position, so a knot keeps a bit
// for each guess, and rules out thousands of them at once.
//
// Only guesses that would fail are ruled out, so which knots are known affects the time and never the result. None of
// this holds if only possibilities may be guessed, since a subset then allows fewer guesses.
#pragma once

#include <atomic>
#include <shared_mutex>
#include <unordered_map>

#include "board/position.hpp"

namespace mm {

// Some of the guesses of a board that lists them.
class GuessSet {
public:
    GuessSet(const Board& board, const Hints& hints);  // those that obey the hints

    bool has(Code guess) const { return blocks_[guess / LANES] >> guess % LANES & 1; }
    bool is_reduced() const { return is_reduced_; }  // whether `remove` has been called
    size_t size() const;
    std::vector<Code> list() const;

    void remove(const GuessSet& others);
    void remove_those_that_split(const Position& position, Control& control);

private:
    std::vector<uint32_t> blocks_;  // a bit for each lane
    bool is_reduced_ = false;
};

// The codes of a position, in the order in which a knot should keep them. Few guesses split codes that are alike.
std::vector<Code> most_alike_first(const Position& position);

// The knots of one board. Threads may share them. Once they fill their memory, no more are kept.
class Knots {
public:
    Knots(const Board& board, size_t bytes);

    static bool suit(const Board& board) { return board.lists_guesses() && !board.only_possible_guesses(); }

    // Notes that `left` guesses are too few for `knot`. Returns the guesses that fail with one more, in any position
    // that contains it.
    GuessSet add(const Position& knot, int left, Control& control);

    // The allowed guesses that no knot rules out, with `left` guesses for the position.
    GuessSet viable_guesses(const Position& position, int left) const;

    // Shrinking a failure can take far longer than the knot saves. So each search of a set that is done for that
    // purpose spends a credit, and only the other searches earn any. `spend` is false if none is left.
    void earn(int64_t credits) { credits_ += credits; }
    bool spend() { return has_credit() && credits_-- > 0; }
    bool has_credit() const { return credits_ > 0; }

private:
    struct Knot {
        std::vector<Code> codes;
        int too_few;  // guesses
        GuessSet failing;
    };

    mutable std::shared_mutex mutex_;
    std::unordered_map<Code, std::vector<Knot>> by_first_code_;
    std::atomic<int64_t> credits_{0};
    size_t room_;  // for more knots
};

}  // namespace mm
