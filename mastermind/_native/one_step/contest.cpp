#include "one_step/contest.hpp"

#include <algorithm>
#include <utility>

namespace mm {
namespace {

constexpr size_t ROUND_ROWS = 1024, ROUND_CELLS = 1 << 17;  // so that the judge works in the cache
constexpr size_t MAX_CELLS = 1 << 20;                       // that are remembered
constexpr uint64_t MAX_PAIRS = 200'000'000;                 // so that a deadline finds a recent leader

// Enough for most positions of the size, since a crowded table is slow and so is making a larger one.
int first_seat_bits(const Position& position) {
    const size_t rows = std::min<size_t>({position.board->guess_count, size_t(position.size) * 200, 8192});
    int bits = 6;
    while (size_t(1) << bits < 4 * rows) ++bits;
    return bits;
}

}  // namespace

Contest::Contest(const Position& position, const Pick& pick, Control& control, int workers)
    : position_(position), pick_(pick), responses_(position.board->responses),
      round_rows_(std::min(ROUND_ROWS, ROUND_CELLS / responses_)), table_(position, control, workers),
      batches_(position, table_.width(), control, [this](const Batch& batch) { return enter(batch), true; }),
      seats_(size_t(1) << first_seat_bits(position)), shift_(64 - first_seat_bits(position)) {
    sizes_.reserve(MAX_CELLS + ROUND_CELLS);
}

void Contest::enter(const Batch& batch) {
    table_.fill(batch);
    const uint64_t* const hashes = table_.hashes().data();
    const bool exact = table_.hashes_exactly();

    // A first pass, without branches, drops most guesses of a tiny set and brings the others' seats into the
    // cache. An empty seat has the hash of a guess that splits nothing.
    unsure_.resize(batch.count);
    size_t count = 0;
    for (size_t guess = 0; guess < batch.count; ++guess) {
        unsure_[count] = uint32_t(guess);
        count += (seats_[place_of(hashes[guess])].hash != hashes[guess]) | !exact;
    }
    unsure_.resize(count);
    for (const size_t guess : unsure_) {
        const uint64_t hash = hashes[guess];
        auto is_own = [&](const Seat& seat) {
            if (seat.hash != hash || exact) return seat.hash == hash;
            return seat.row == NO_SPLIT ? !table_.splits(guess)
                                        : table_.has_sizes(guess, &sizes_[(seat.row - 1) * responses_]);
        };
        size_t place = place_of(hash);
        while (seats_[place].row && !is_own(seats_[place])) place = (place + 1) & (seats_.size() - 1);
        if (seats_[place].row) continue;
        seats_[place] = {hash, NO_SPLIT};
        if (table_.splits(guess)) seats_[place].row = add(batch.code(*position_.board, guess), guess);
        if (++seated_ * 4 > seats_.size()) add_seats();
        if (guesses_.size() == round_rows_) finish();
    }
    if ((pairs_ += batch.count * position_.size) >= MAX_PAIRS) finish();
}

// Returns the new row, counted from one.
uint32_t Contest::add(Code guess, size_t column) {
    guesses_.push_back(guess);
    const size_t rows = first_row_ + guesses_.size();
    sizes_.resize(rows * responses_);
    table_.copy_sizes(column, &sizes_[(rows - 1) * responses_]);
    return uint32_t(rows);
}

void Contest::add_seats() {
    shift_ -= 2;
    for (const Seat& seat : std::exchange(seats_, std::vector<Seat>(4 * seats_.size()))) {
        if (!seat.row) continue;
        size_t place = place_of(seat.hash);
        while (seats_[place].row) place = (place + 1) & (seats_.size() - 1);
        seats_[place] = seat;
    }
}

Code Contest::finish() {
    pairs_ = 0;
    if (guesses_.size() == size_t(leader_ != NO_CODE)) return leader_;
    const size_t row = pick_(&sizes_[first_row_ * responses_], guesses_.size());
    const uint32_t* const picked = &sizes_[(first_row_ + row) * responses_];
    const std::vector<uint32_t> best(picked, picked + responses_);
    first_row_ += guesses_.size();
    leader_ = guesses_[row];
    guesses_.assign(1, leader_);
    if (sizes_.size() >= MAX_CELLS) {
        sizes_.clear(), first_row_ = seated_ = 0;
        std::fill(seats_.begin(), seats_.end(), Seat{});
    }
    sizes_.insert(sizes_.end(), best.begin(), best.end());
    return leader_;
}

}  // namespace mm
