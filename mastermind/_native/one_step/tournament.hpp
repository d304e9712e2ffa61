// Finds the best of any number of guesses by a cost function that sees their part sizes.
//
// The guesses compete in rounds. The leader so far is the first row of the next round, so costs are only compared
// within one call of the cost function. A cost depends only on the row of part sizes, and the earlier guess wins a tie.
// So a guess whose row has been seen before cannot win, and is not entered. That is true of most guesses.
#pragma once

#include <functional>
#include <vector>

#include "one_step/response_table.hpp"

namespace mm {

// Gets part sizes, with a row for each guess and a column for each response, and returns the best row.
using Pick = std::function<size_t(const uint32_t* sizes, size_t rows)>;

class Tournament {
public:
    Tournament(const Position& position, Pick pick, Control& control, int workers);

    void enter(const std::vector<Code>& guesses) { batches_.of(guesses); }
    void enter_all_allowed() { batches_.of_all_allowed(); }

    // Plays the round that is waiting, and returns the leader: NO_CODE until some guess has split the possibilities.
    Code finish();
    Code leader() const { return leader_; }  // the winner of the rounds played so far

private:
    struct Bucket {
        uint64_t hash;
        uint32_t row;  // counted from one; zero in an empty bucket, and NO_SPLIT for a guess that splits nothing
    };
    static constexpr uint32_t NO_SPLIT = ~0u;

    void enter(const Batch& batch);
    uint32_t add(Code guess, size_t column);
    void add_buckets();
    size_t place_of(uint64_t hash) const { return size_t(hash * GOLDEN >> shift_); }

    const Position& position_;
    const Pick pick_;
    const size_t responses_, round_rows_;
    ResponseTable table_;
    Batches batches_;

    std::vector<Code> guesses_;     // the entrants of this round
    std::vector<uint32_t> sizes_;   // the rows of earlier rounds, and then those of this round
    size_t first_row_ = 0;          // where this round starts in `sizes_`
    std::vector<Bucket> buckets_;   // a hash table of the rows seen, with open addressing
    std::vector<uint32_t> unsure_;  // the guesses of a batch whose rows may be new
    size_t used_buckets_ = 0;
    int shift_ = 0;
    uint64_t pairs_ = 0;  // scored since the last round
    Code leader_ = NO_CODE;
};

}  // namespace mm
