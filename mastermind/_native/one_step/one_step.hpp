// The chooser that looks one guess ahead, by a measure or by a user's cost function.
//
// With a `Measure` it calls `rank_guesses`, or `Pool::search` if the user gave a pool of guesses. Without one it holds
// a `Tournament`. Hill climbing on a sample takes their place if the user asks for that, and comes before them if a
// deadline may cut the search short.
#pragma once

#include <optional>

#include "one_step/chooser.hpp"
#include "one_step/climbing.hpp"
#include "one_step/formula.hpp"
#include "one_step/pool.hpp"

namespace mm {

struct OneStepOptions {
    std::string name;            // see `Formula`
    UserFunction function = {};  // the cost of each part; or with `judges_rows`, of each row of part sizes
    bool judges_rows = false;
    std::vector<double> factors = {};
    bool possible_only = false;
    uint32_t sample = 0;                      // the most possibilities to judge a guess on; zero for all
    const std::vector<Code>* pool = nullptr;  // if not null, the only guesses, in the order that breaks ties
};

class OneStep : public Chooser {
public:
    OneStep(const Board& board, const OneStepOptions& options);

    Choice choose(const Position& position, Control& control, int workers) override;
    bool wants_all_workers(const Position&) const override { return judge_.call; }  // to call it on one thread
    bool plays_first_of_two() const override { return formula_ && !formula_->has_factors() && !pool_; }

    // The cost of each row of part sizes. Costs compare only within one position, and for a cost function one call.
    std::vector<Cost> costs_of(const Position& position, const uint32_t* sizes, size_t rows) const;

    // A good guess among all codes with the board's slots and colors, although the board lists only a few. This is for
    // a board too large to count, whose sample is the list. At least two possibilities must differ.
    Pegs climb_off_list(const Position& position, Control& control) const;

private:
    Choice choose_on_sample(const Position& position, Control& control, int workers) const;
    Choice search(const Position& position, Control& control, int workers) const;
    void climb(const Position& position, const Position& sample, double pairs, Control& control, Code& best) const;
    Pick pick_for(const Position& position, std::shared_ptr<const Measure> measure) const;
    std::vector<Cost> costs_of(const Position& position, const Measure* measure, const uint32_t* sizes,
                               size_t rows) const;
    std::shared_ptr<const Measure> measure_for(const Position& position) const {
        return formula_ ? formula_->measure_for(position) : nullptr;
    }

    std::optional<Formula> formula_;  // either this or `judge_` is set
    UserFunction judge_;
    const bool possible_only_;
    const uint32_t sample_;
    std::optional<Pool> pool_;
};

}  // namespace mm
