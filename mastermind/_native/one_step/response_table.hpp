// How each guess of a batch splits the possibilities, under any rules.
//
// The table has a column for each guess of the batch. It is filled anew for each batch, since a tree would read a
// stored response only two or three times. So it takes a few megabytes at most, whatever the rules. It has one of two
// layouts, which give the same part sizes:
// - For a small set, a row for each possibility holds its responses. The responses that do not occur, of which there
//   may be thousands, then cost nothing, and a guess that a filter has rejected is never counted.
// - For a large set, a row for each response holds the sizes of its parts. Threads share out the columns.
//
// With weights, the size of a part is the sum of its weights.
#pragma once

#include <vector>

#include "one_step/batches.hpp"
#include "one_step/ranking.hpp"

namespace mm {

struct SmallSet;

class ResponseTable {
public:
    // A table that is `filtered` has the layout for small sets.
    ResponseTable(const Position& position, Control& control, int workers, bool filtered = false);

    size_t width() const { return width_; }  // the most guesses in a batch
    void fill(const Batch& batch);

    // Fills only the first block of the table, and only as far as is needed to reject its guesses. Returns a bit for
    // each guess that passes. The columns of those are complete.
    uint32_t fill_filtered(const SmallSet& filter, const Plane* guesses);

    // The parts of one guess that are not empty, and the size of the winning part. The next call overwrites them.
    struct Parts {
        const uint32_t* sizes;
        const Response* responses;
        int count;
        uint32_t won;

        // See `Ranked::key`, and for `limit`, `Measure::of`. A guess that splits nothing has the cost UNSPLIT.
        Cost key(const Measure& measure, Cost limit) const {
            return Ranked::key_of(count > 1 ? measure.of(sizes, count, limit, responses) : Measure::UNSPLIT, won);
        }
    };
    Parts parts_of(size_t guess);  // here and below, `guess` is an index in the batch

    // Returns a bit for each guess of a block that may cost `limit` or less. It takes far less time than `parts_of`.
    uint32_t may_be_within(size_t block, const Measure& measure, Cost limit) const;

    bool splits(size_t guess) const;  // whether the guess leaves more than one part

    // The part sizes of a guess, one for each response.
    void copy_sizes(size_t guess, uint32_t* sizes) const;
    bool has_sizes(size_t guess, uint32_t* sizes) const;  // compares; it changes `sizes`, but restores them

    // A hash of each guess's part sizes. If `hashes_exactly`, as for a tiny set, equal hashes mean equal sizes.
    const std::vector<uint64_t>& hashes();
    bool hashes_exactly() const { return hashes_exactly_; }

private:
    void count_parts(size_t first_block, size_t blocks);
    void count_unlisted();
    void make_digits();

    uint32_t weight_at(size_t row) const { return weights_.empty() ? 1 : weights_[row]; }

    // The layout for small sets.
    Plane* cells_of(size_t block) { return &cells_[block * 2 * height_]; }
    template <class Take>
    void each_response(size_t guess, Take take) const;

    // The layout for large sets.
    const uint32_t* sizes_of(size_t guess) const { return &sizes_[guess / LANES * LANES * responses_ + guess % LANES]; }

    const Position& position_;
    const Board& board_;
    Control& control_;
    WorkMeter meter_;
    const size_t responses_;
    const bool is_wide_;  // a response takes two bytes
    const bool holds_sizes_;
    const int workers_;
    const size_t width_, height_;
    const std::vector<uint32_t> weights_;  // of the possibilities; empty if the board has none
    const uint32_t whole_;                 // the size of a part that has them all

    Batch batch_{};
    std::vector<Pegs> secrets_;
    std::vector<Plane> cells_;     // by block: `height_` rows of low bytes, and then as many of high bytes
    std::vector<uint32_t> sizes_;  // by block, response and lane; in the other layout, zeroed counters for one guess
    std::vector<uint32_t> parts_;  // see `Parts`
    std::vector<Response> part_responses_;
    std::vector<uint64_t> digits_, hashes_;
    bool hashes_exactly_ = false;
};

}  // namespace mm
