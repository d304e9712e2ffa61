// Branch and bound for the least total of guesses over a set of possibilities. docs/architecture.md has an example.
//
// With a given first guess, the total of a set is its weight (every secret takes that guess) plus the totals of its
// parts other than the win. The least total is the minimum of that over the guesses.
//
// Each function takes a budget: the total to beat. A result below the budget is the true total, and any other result is
// a lower bound on it. All pruning compares a lower bound with the budget, so it discards only what could not have been
// below the budget. `left` is the number of guesses that a secret may still take, or UNLIMITED.
#pragma once

#include <functional>

#include "deep/candidates.hpp"
#include "deep/decider.hpp"

namespace mm {

// To rule out a guess, the lower bounds of its parts must rise by `missing` in all. `share_of` says how much of that to
// ask of a part with the difficulty `own`, when the parts still to be asked, this one included, have `all` together.
Cost difficulty_of(uint32_t size);
Cost share_of(Cost missing, Cost own, Cost all);

// The searches of one position, by the threads of one call.
class Search {
public:
    Search(Engine& engine, const Position& position, Control& control, int workers);

    Bound initial_bound(int left);  // from the cache or from part sizes, without a search
    Bound least_total(int left, Cost budget);

    // The guess with the least total; among equals a possibility, and then the lowest code. If a guess is `given`, its
    // own total. Empty if the limit cannot be met.
    std::optional<Best> choose(int left, Code given = NO_CODE);

    // The least total with `guess` first, and no limit. It builds no table, so it is quick if the parts are cached.
    Cost total_with(Code guess);

    // The guesses that split the set and have a lower bound below `budget`, the most promising first.
    std::vector<Candidate> candidates(int left, Cost budget);

    // Evaluates each of `guesses`, under a budget that falls to one above the best total so far, so that ties are exact
    // too. `record` gets each result, from one thread at a time.
    void evaluate_each(int left, const std::vector<Code>& guesses, Cost budget,
                       const std::function<void(Code, Bound)>& record);

private:
    class Incumbent;
    class Splitter;
    struct Part;

    Set whole() const { return {source_.get(), items_.data(), uint32_t(items_.size())}; }
    void prepare();

    Fingerprint key_of(const Set& set, const Path& path) const;
    Bound cached_bound(const Set& set, const Fingerprint& key, const Path& path, int left);
    Bound least_total(const Set& set, const Fingerprint& key, const Path& path, int left, Cost budget);
    void search_guesses(const Set& set, const Path& path, int left, Cost lower, Incumbent& incumbent);
    void try_candidates(const Set& set, const Path& path, int left, Cost lower,
                        const std::vector<Candidate>& candidates, Incumbent& incumbent);
    std::vector<Candidate> candidates(const Set& set, const Path& path, int left, Cost budget) const;
    Bound evaluate(Splitter& splitter, const Path& path, int left, Guess guess, Cost budget);
    bool is_refuted(const Set& set, const Path& path, int left) const;
    void run_on_idle_threads(size_t wanted, const std::function<void()>& work);

    Engine& engine_;
    const Board& board_;
    const Position& position_;
    const Path start_;
    Control& control_;
    const bool uses_canonical_forms_;
    const uint32_t exact_size_;
    std::atomic<int> idle_;    // how many more threads may be started
    std::vector<Item> items_;  // 0, 1, 2 and so on: the items of a set that is all of its source's codes
    std::unique_ptr<GuessSource> source_;
};

}  // namespace mm
