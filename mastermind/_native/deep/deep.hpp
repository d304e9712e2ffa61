// `optimal`, `lookahead` and `shallowest` as choosers: `Search` and `Decider`, with the user's limits on guesses, time
// and memory.
// docs/architecture.md gives an overview.
#pragma once

#include "deep/search.hpp"

namespace mm {

constexpr int LEAST = -1;  // as `max_guesses`: the lowest limit that can be met from the position of the call

constexpr size_t USUAL_MEMORY = 2'000'000'000;

// The most possibilities that `optimal` accepts. A byte for each pair of them fills nearly half of `memory`.
uint32_t max_optimal_size(size_t memory);

class Deep : public Chooser {
public:
    // See `Engine` for the settings.
    Deep(const Board& board, int width, bool minimizes_total, int max_guesses, size_t memory)
        : Deep(std::make_shared<Engine>(board, width, minimizes_total, memory), max_guesses) {}
    Deep(std::shared_ptr<Engine> engine, int max_guesses) : engine_(std::move(engine)), max_guesses_(max_guesses) {}

    Choice choose(const Position& position, Control& control, int workers) override;
    bool wants_all_workers(const Position& position) const override { return position.size >= 160; }
    int max_guesses() const override { return max_guesses_ == LEAST ? UNLIMITED : max_guesses_; }

    // The best strategy that starts with `guess`, or with any guess if that is NO_CODE. Empty if time runs out.
    std::optional<Best> solve_in_time(const Position& position, Code guess, Control& control, int workers);

    // The chooser for a whole tree. It resolves LEAST once, at the root, so that every position has the same limit.
    std::unique_ptr<Chooser> for_tree(const Position& position, Code opening, Control& control, int workers);

    std::string trade(const std::string& received) { return engine_->trade(received); }
    Engine& engine() const { return *engine_; }
    // Throws std::invalid_argument if the position is too large for this algorithm, with `guess` played first.
    void check_size(const Position& position, Code guess, Control& control) const;

    // The limits to try in turn, each as the number of guesses left. A fixed `max_guesses` gives one limit. LEAST
    // starts at `Decider::least`, unless `store_left` has noted the limit that a plan met, and goes up if a lookahead
    // misses that. `next_left` throws if no limit remains.
    std::optional<int> known_left(const Position& position, Code opening) const;
    int next_left(int left) const;
    void store_left(const Position& position, Code opening, int left);

private:
    void check_size(const Position& position) const;
    std::pair<Best, int> solve(const Position& position, Code guess, Control& control, int workers);

    const std::shared_ptr<Engine> engine_;
    const int max_guesses_;
    mutable std::mutex mutex_;
    std::map<std::pair<Fingerprint, Code>, int> least_left_;
};

}  // namespace mm
