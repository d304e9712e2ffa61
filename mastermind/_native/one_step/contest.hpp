// The best of any number of guesses, by a judge that sees their part sizes.
//
// A cost depends on its row of sizes alone, and the earlier guess wins a tie, so a row that has been
// seen is not entered again. Most rows are such. The leader is the first row of the next round, so costs
// are only ever compared by the call that made them.
#pragma once

#include <functional>
#include <vector>

#include "one_step/response_table.hpp"

namespace mm {

class Contest {
public:
    // Gets a row for each guess and a column for each response, and returns the best row.
    using Pick = std::function<size_t(const uint32_t* sizes, size_t rows)>;

    Contest(const Position& position, const Pick& pick, Control& control, int workers);

    void enter(const std::vector<Code>& guesses) { batches_.of(guesses); }
    void enter_all_allowed() { batches_.of_all_allowed(); }

    // Both are NO_CODE until some guess has split the possibilities.
    Code finish();
    Code leader() const { return leader_; }  // of the rounds so far

private:
    struct Seat {
        uint64_t hash;
        uint32_t row;  // counted from one; or NO_SPLIT
    };
    static constexpr uint32_t NO_SPLIT = ~0u;

    void enter(const Batch& batch);
    uint32_t add(Code guess, size_t column);
    void add_seats();
    size_t place_of(uint64_t hash) const { return size_t(hash * GOLDEN >> shift_); }

    const Position& position_;
    const Pick& pick_;
    const size_t responses_, round_rows_;
    ResponseTable table_;
    Batches batches_;

    std::vector<Code> guesses_;     // of this round
    std::vector<uint32_t> sizes_;   // of those, after the rows of earlier rounds
    size_t first_row_ = 0;          // of this round
    std::vector<Seat> seats_;       // an open hash table of the rows
    std::vector<uint32_t> unsure_;  // the guesses of a batch whose rows may be new
    size_t seated_ = 0;
    int shift_ = 0;
    uint64_t pairs_ = 0;  // scored since the last round
    Code leader_ = NO_CODE;
};

}  // namespace mm
