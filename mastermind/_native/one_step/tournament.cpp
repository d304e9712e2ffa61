// Rows are recognized by their hashes, and compared in full unless the hashes are known to be exact.
#include "one_step/tournament.hpp"

#include <algorithm>
#include <utility>

namespace mm {
namespace {

constexpr size_t ROUND_ROWS = 1024, ROUND_CELLS = 1 << 17;  // so that the cost function's data stays in the cache
constexpr size_t REMEMBERED_CELLS = 1 << 20;                // of earlier rounds; past this they are forgotten
constexpr uint64_t MAX_PAIRS = 200'000'000;                 // between rounds, so that a timeout finds a recent leader

// The first size of the hash table, as a power of two. It is enough for most positions of this size, since a crowded
// table is slow and so is growing it.
int first_bucket_bits(const Position& position) {
    const size_t most = position.listed ? 8192 : 16;  // symmetry leaves an unlisted position few guesses
    const size_t rows = std::min<size_t>({position.guess_count(), size_t(position.size) * 200, most});
    int bits = 6;
    while (size_t(1) << bits < 4 * rows) ++bits;
    return bits;
}

}  // namespace

Tournament::Tournament(const Position& position, Pick pick, Control& control, int workers)
    : position_(position), pick_(std::move(pick)), responses_(position.board->responses),
      round_rows_(std::min(ROUND_ROWS, ROUND_CELLS / responses_)), table_(position, control, workers),
      batches_(position, table_.width(), control, [this](const Batch& batch) { return enter(batch), true; }),
      buckets_(size_t(1) << first_bucket_bits(position)), shift_(64 - first_bucket_bits(position)) {
    sizes_.reserve(REMEMBERED_CELLS + ROUND_CELLS);
}

void Tournament::enter(const Batch& batch) {
    table_.fill(batch);
    const uint64_t* const hashes = table_.hashes().data();
    const bool exact = table_.hashes_exactly();

    // A first pass, without branches, drops most guesses of a tiny set, and brings the buckets of the others into the
    // cache. An empty bucket has hash zero, which as an exact hash belongs to a guess that splits nothing.
    unsure_.resize(batch.count);
    size_t count = 0;
    for (size_t guess = 0; guess < batch.count; ++guess) {
        unsure_[count] = uint32_t(guess);
        count += (buckets_[place_of(hashes[guess])].hash != hashes[guess]) | !exact;
    }
    unsure_.resize(count);
    for (const size_t guess : unsure_) {
        const uint64_t hash = hashes[guess];
        auto is_own = [&](const Bucket& bucket) {
            if (bucket.hash != hash || exact) return bucket.hash == hash;
            return bucket.row == NO_SPLIT ? !table_.splits(guess)
                                          : table_.has_sizes(guess, &sizes_[(bucket.row - 1) * responses_]);
        };
        size_t place = place_of(hash);
        while (buckets_[place].row && !is_own(buckets_[place])) place = (place + 1) & (buckets_.size() - 1);
        if (buckets_[place].row) continue;
        buckets_[place] = {hash, NO_SPLIT};
        if (table_.splits(guess)) buckets_[place].row = add(batch.code(*position_.board, guess), guess);
        if (++used_buckets_ * 4 > buckets_.size()) add_buckets();
        if (guesses_.size() == round_rows_) finish();
    }
    if ((pairs_ += batch.count * position_.size) >= MAX_PAIRS) finish();
}

// Returns the new row, counted from one.
uint32_t Tournament::add(Code guess, size_t column) {
    guesses_.push_back(guess);
    const size_t rows = first_row_ + guesses_.size();
    sizes_.resize(rows * responses_);
    table_.copy_sizes(column, &sizes_[(rows - 1) * responses_]);
    return uint32_t(rows);
}

void Tournament::add_buckets() {
    shift_ -= 2;
    for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(4 * buckets_.size()))) {
        if (!bucket.row) continue;
        size_t place = place_of(bucket.hash);
        while (buckets_[place].row) place = (place + 1) & (buckets_.size() - 1);
        buckets_[place] = bucket;
    }
}

Code Tournament::finish() {
    pairs_ = 0;
    if (guesses_.size() == size_t(leader_ != NO_CODE)) return leader_;
    const size_t row = pick_(&sizes_[first_row_ * responses_], guesses_.size());
    const uint32_t* const picked = &sizes_[(first_row_ + row) * responses_];
    const std::vector<uint32_t> best(picked, picked + responses_);
    first_row_ += guesses_.size();
    leader_ = guesses_[row];
    guesses_.assign(1, leader_);
    if (sizes_.size() >= REMEMBERED_CELLS) {
        sizes_.clear(), first_row_ = used_buckets_ = 0;
        std::fill(buckets_.begin(), buckets_.end(), Bucket{});
    }
    sizes_.insert(sizes_.end(), best.begin(), best.end());
    return leader_;
}

}  // namespace mm
