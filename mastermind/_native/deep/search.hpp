// Branch and bound for the least total of guesses over a set of possibilities.
//
// The total of a set is its size (everyone pays for the next guess) plus the totals of the parts,
// the win aside. Each function takes a budget: a result below it is the true total, and any other is
// a floor under the true total. Every pruning compares a floor with the budget, so it only discards
// what could not have been below it. `left` is the number of guesses that a secret may still take.
#pragma once

#include <functional>

#include "deep/engine.hpp"
#include "deep/options.hpp"

namespace mm {

// How much of the `missing` total to ask of a part, when the parts still to be asked, this one among
// them, have `weights` in all.
Cost weight_of(uint32_t size);
Cost share_of(Cost missing, Cost weight, Cost weights);

// The searches of one position, by the threads of one call.
class Search {
public:
    Search(Engine& engine, const Position& position, Control& control, int workers);

    Known bound(int left);  // without any search
    Known least(int left, Cost budget);

    // Among the guesses with the least total: a possible one, then the first; unless one is `given`.
    // Nothing if the limit cannot be met.
    std::optional<Best> choose(int left, Code given = NO_CODE);

    // The guesses that split the set with a floor below the budget, the most promising first.
    std::vector<Option> options(int left, Cost budget);

    // Attempts each of `guesses`, under a budget that falls to just above the best total so far.
    // `record` gets each result, from one thread at a time.
    void attempt_each(int left, const std::vector<Code>& guesses, Cost budget,
                      const std::function<void(Code, Known)>& record);

private:
    class Leader;
    class Splitter;
    struct Part;

    Set whole() const { return {scout_.get(), items_.data(), uint32_t(items_.size())}; }
    void prepare();

    Fingerprint key_of(const Set& set) const;
    Known recall(const Set& set, const Fingerprint& key, const Path& path, int left);
    Known least(const Set& set, const Fingerprint& key, const Path& path, int left, Cost budget);
    void race(const Set& set, const Path& path, int left, Cost lower, Leader& leader);
    void run(const Set& set, const Path& path, int left, Cost lower, const std::vector<Option>& options,
             Leader& leader);
    std::vector<Option> options(const Set& set, const Path& path, int left, Cost budget) const;
    Known attempt(Splitter& splitter, const Path& path, int left, Guess guess, Cost budget);
    void share(size_t wanted, const std::function<void()>& work);

    Engine& engine_;
    const Board& board_;
    const Position& position_;
    const Path start_;
    Control& control_;
    const bool finds_likenesses_;
    const uint32_t exact_size_;
    std::atomic<int> idle_;    // workers without a thread
    std::vector<Item> items_;  // 0, 1, 2 and so on: the whole of any scout's codes
    std::unique_ptr<Scout> scout_;
};

}  // namespace mm
