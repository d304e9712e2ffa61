// How each guess of a batch splits the possibilities, under any rules.
//
// The table has a column for each guess of the batch. It is filled anew for each batch, since a tree would read a
// stored response only two or three times. So it takes a few megabytes at most, whatever the rules. It has one of two
// layouts, which give the same part sizes:
// - For a small set, a row for each possibility holds its responses. The responses that do not occur, of which there
//   may be thousands, then cost nothing.
// - For a large set, a row for each response holds the sizes of its parts. Threads share out the columns.
//
// With weights, the size of a part is the sum of its weights.
#pragma once

#include <vector>

#include "one_step/batches.hpp"
#include "one_step/measure.hpp"

namespace mm {

class ResponseTable {
public:
    ResponseTable(const Position& position, Control& control, int workers);

    size_t width() const { return width_; }  // the most guesses in a batch
    void fill(const Batch& batch);

    // Offers the guesses of the batch that split the possibilities.
    void rank(const Measure& measure, Ranking& ranking);

    // Whether the guess leaves more than one part. Here and below, `guess` is an index in the batch.
    bool splits(size_t guess) const;

    // The part sizes of a guess, one for each response.
    void copy_sizes(size_t guess, uint32_t* sizes) const;
    bool has_sizes(size_t guess, uint32_t* sizes) const;  // compares; it changes `sizes`, but restores them

    // A hash of each guess's part sizes. If `hashes_exactly`, as for a tiny set, equal hashes mean equal sizes.
    const std::vector<uint64_t>& hashes();
    bool hashes_exactly() const { return hashes_exactly_; }

private:
    void count_parts(size_t first_block, size_t blocks);
    void count_one_by_one(const Plane* guesses, size_t blocks, uint32_t* sizes, WorkMeter& meter) const;
    void count_unlisted();
    void make_digits();
    template <bool LARGEST>
    void rank_responses(const Measure& measure, Ranking& ranking);
    void rank_sizes(const Measure& measure, Ranking& ranking);
    void rank_weights(const Measure& measure, Ranking& ranking);

    uint32_t weight_at(size_t row) const { return weights_.empty() ? 1 : weights_[row]; }

    const uint32_t* sizes_of(size_t guess) const { return &sizes_[guess / LANES * LANES * responses_ + guess % LANES]; }

    const Position& position_;
    const Board& board_;
    Control& control_;
    WorkMeter meter_;
    const size_t responses_;
    const bool holds_sizes_;
    const int workers_;
    const size_t width_;
    const std::vector<uint32_t> weights_;  // of the possibilities; empty if the board has none
    const uint32_t whole_;                 // the size of a part that has them all

    Batch batch_{};
    size_t stride_ = 0;            // of a row of `cells_`
    std::vector<Response> cells_;  // by possibility and guess
    std::vector<uint32_t> sizes_;  // by block, response and lane; in the other layout, zeroed counters for one guess
    std::vector<uint64_t> digits_, hashes_;
    bool hashes_exactly_ = false;
};

}  // namespace mm
