// The search that decides whether some number of guesses is enough.
//
// `left` guesses are enough for a set if some guess splits it into parts for which `left - 1` are enough. One such
// guess proves a yes, and one failing part rules out a guess. So no totals are added up, and no best guess is needed,
// which makes this search far quicker than `Search` under a limit.
//
// Three bounds leave out most guesses. If no guess leaves more than b parts besides the win, d guesses solve at most
// 1 + b + ... + b^(d-1) codes, so each part must fit that capacity. Under blacks and whites, the codes that share t
// pegs with a guess fall into at most t + 1 parts, which tests all arrangements of a multiset at once. `PartScreen`
// applies the same test one guess ahead, without listing the part.
//
// Where the guesses come from a list, it also learns from each failure which other guesses must fail (see knots.hpp).
//
// For a lookahead it tries only a superset of the lookahead's own guesses. A no then holds for the lookahead, but a yes
// may not.
#pragma once

#include "deep/engine.hpp"
#include "one_step/ranking.hpp"

namespace mm {

constexpr uint32_t MAX_DECIDED = 2'000'000;  // possibilities; the cube of this fits 64 bits

class Decider {
public:
    // With `reports`, each decision is shown as the progress of the job.
    Decider(Engine& engine, Control& control, int workers, bool reports = false);

    // Whether `left` guesses are enough, with `given` played first unless it is NO_CODE. Above MAX_DECIDED
    // possibilities the answer is yes, without a search.
    bool suffices(const Position& position, int left, Code given = NO_CODE);

    int least(const Position& position, Code given);           // the lowest limit that suffices
    int start_of_least(const Position& position, Code given);  // a limit that suffices, from which `least` goes down

    // The guess of `shallowest`: the first candidate that meets the limit, or NO_CODE.
    Code choose(const Position& position, int left);
    // The favorite, and then all other guesses that may meet the limit, the most promising first.
    std::vector<Code> candidates(const Position& position, int left);

private:
    struct Task;

    Code favorite(const Position& position) const;
    Position plain(const Position& position) const;
    bool tries_every_guess(const Position& position, int left) const;
    uint32_t capacity(int left) const;
    bool splits_enough(const Position& position, int left) const;
    std::vector<Ranked> guesses_within(const Position& position, uint32_t largest_part, size_t most) const;
    std::vector<Code> allowed_guesses(const Position& position, int left) const;
    std::vector<Code> in_order(const Position& position, int left, std::vector<Code> guesses) const;

    bool solves(const Position& position, int left, const Task& task);
    bool search(const Position& position, int left, const Task& task);
    std::optional<Position> failing_part(const Position& position, Secrets& secrets, Code guess, int left,
                                         const Task& task);
    Code find_guess(const Position& position, int left, const Task& task, const std::optional<GuessSet>& viable);
    Code first_to_meet(const Position& position, int left, const Task& task, const std::vector<Code>& guesses,
                       const std::optional<GuessSet>& viable);
    std::optional<GuessSet> viable_guesses(const Position& position, int left) const;
    bool is_worth_shrinking(const Position& position, int left) const;
    Position knot_in(const Position& position, int left, const Task& task);

    Engine& engine_;
    const Board& board_;  // the engine's board without weights, which have no effect on a worst case
    Control& control_;
    const int workers_, branching_;
    const bool reports_;
};

}  // namespace mm
