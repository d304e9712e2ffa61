// `holds_sizes_` selects the layout: part sizes by response if true, and responses by possibility if false.
#include "one_step/response_table.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "board/kernel.hpp"
#include "one_step/small_sets.hpp"

namespace mm {
namespace {

constexpr size_t STRIP = 16;              // blocks that one thread scores at once
constexpr size_t CACHED_CELLS = 1 << 15;  // cells of a strip that fit the processor's cache
constexpr size_t MAX_CELLS = 1 << 20;     // of a table that threads share
constexpr uint32_t SHARED_FROM = 1000;    // possibilities
constexpr size_t PAIRS_FOR_A_THREAD = 1 << 22;

size_t strip_for(size_t rows) { return std::clamp<size_t>(CACHED_CELLS / LANES / rows, 1, STRIP); }

size_t width_for(const Position& position, size_t rows, int workers) {
    const size_t strip = strip_for(rows) * LANES;
    if (!position.listed) return std::min<size_t>(strip, 2 * LANES);
    if (workers == 1) return strip;
    const size_t each = std::max<size_t>(PAIRS_FOR_A_THREAD / position.size / LANES, 1);
    return std::min(each * workers, MAX_CELLS / LANES / rows) * LANES;
}

}  // namespace

ResponseTable::ResponseTable(const Position& position, Control& control, int workers, bool filtered)
    : position_(position), board_(*position.board), control_(control), meter_(control), responses_(board_.responses),
      is_wide_(responses_ > 256),
      holds_sizes_(!filtered && (!position.listed || 2 * size_t(position.size) >= responses_)),
      workers_(holds_sizes_ && position.size >= SHARED_FROM ? workers : 1),
      width_(filtered ? STRIP * LANES : width_for(position, holds_sizes_ ? responses_ : position.size, workers_)),
      height_(position.size + SmallSet::CHUNK), weights_(position.weights()), whole_(position.weight()),
      parts_(std::min<size_t>(responses_, position.size) + 1), part_responses_(parts_.size()) {
    if (holds_sizes_) return;
    secrets_.resize(position.size);
    for (size_t row = 0; row < secrets_.size(); ++row) board_.unpack(position.codes[row], secrets_[row]);
    cells_.resize(2 * height_);
    sizes_.resize(responses_);
}

// Calls `take` with each possibility's index and its response to the guess.
template <class Take>
void ResponseTable::each_response(size_t guess, Take take) const {
    const uint8_t* const low = &cells_[guess / LANES * 2 * height_].lane[guess % LANES];
    const uint8_t* const high = low + height_ * LANES;
    const size_t rows = position_.size;
    if (is_wide_)
        for (size_t row = 0; row < rows; ++row) take(row, Response(high[row * LANES] << 8 | low[row * LANES]));
    else
        for (size_t row = 0; row < rows; ++row) take(row, Response(low[row * LANES]));
}

uint32_t ResponseTable::fill_filtered(const SmallSet& filter, const Plane* guesses) {
    meter_.spend(LANES * position_.size);
    Plane* const low = cells_of(0);
    return kernel().scan_small_set(filter, secrets_.data(), guesses, low, is_wide_ ? low + height_ : nullptr);
}

void ResponseTable::fill(const Batch& batch) {
    batch_ = batch;
    const size_t blocks = blocks_for(batch.count);
    meter_.spend(batch.count * position_.size);
    if (!holds_sizes_) {
        cells_.resize(blocks * 2 * height_);
        for (size_t block = 0; block < blocks; ++block)
            score_block(board_, batch.blocks + block * board_.slots, secrets_.data(), position_.size, cells_of(block),
                        is_wide_ ? cells_of(block) + height_ : nullptr);
        return;
    }
    sizes_.assign(blocks * LANES * responses_, 0);
    if (!position_.listed) return count_unlisted();
    const size_t strip = std::min(strip_for(responses_), (blocks + workers_ - 1) / workers_);
    std::atomic<size_t> next{0};
    control_.parallel(int(std::min<size_t>(workers_, blocks)), [&] {
        for (size_t first; (first = next.fetch_add(strip)) < blocks;)
            count_parts(first, std::min(strip, blocks - first));
    });
}

void ResponseTable::count_parts(size_t first_block, size_t blocks) {
    const Plane* const guesses = batch_.blocks + first_block * board_.slots;
    const size_t block_cells = LANES * responses_;
    uint32_t* const sizes = &sizes_[first_block * block_cells];
    WorkMeter meter(control_);
    ResponseRows rows;
    rows.responses = int(responses_);
    rows.high = is_wide_ ? blocks : 0;
    const size_t most = std::min<size_t>(position_.size, ResponseRows::MAX_CODES), stride = blocks + rows.high;
    const std::unique_ptr<Plane[]> cells(new Plane[most * stride]);
    for (size_t start = 0; start < position_.size; start += most, meter.spend(most * blocks * 20)) {
        rows.count = std::min(most, position_.size - start);
        for (size_t row = 0; row < rows.count; ++row) {
            Plane* const low = &cells[row * stride];
            score_guesses(board_, position_.codes[start + row], guesses, blocks, low,
                          is_wide_ ? low + blocks : nullptr);
            rows.of[row] = low;
        }
        const uint32_t* const weights = weights_.empty() ? nullptr : &weights_[start];
        for (size_t block = 0; block < blocks; ++block)
            kernel().add_part_sizes(rows, block, weights, sizes + block * block_cells);
    }
}

// An unlisted set is found anew for each batch. That is slow, but either symmetry leaves such a set few guesses, or no
// method would finish.
void ResponseTable::count_unlisted() {
    std::vector<Code> guesses(batch_.count);
    for (size_t guess = 0; guess < guesses.size(); ++guess) guesses[guess] = batch_.code(board_, guess);
    const std::vector<uint32_t> rows = position_.count_parts(guesses, control_, workers_);
    for (size_t guess = 0; guess < guesses.size(); ++guess)
        for (size_t response = 0; response < responses_; ++response)
            sizes_[(guess / LANES * responses_ + response) * LANES + guess % LANES] =
                rows[guess * responses_ + response];
}

// In the layout for small sets, a first pass counts the parts. A second takes each part and resets its counter. That
// pass goes over the possibilities or the responses, whichever are fewer.
ResponseTable::Parts ResponseTable::parts_of(size_t guess) {
    uint32_t* const parts = parts_.data();
    Response* const responses = part_responses_.data();
    int count = 0;
    auto take = [&](Response response, uint32_t size) {
        parts[count] = size;
        responses[count] = response;
        count += size != 0;
    };
    uint32_t won;
    if (holds_sizes_) {
        const uint32_t* const sizes = sizes_of(guess);
        for (size_t response = 0; response < responses_; ++response) take(Response(response), sizes[response * LANES]);
        won = sizes[(responses_ - 1) * LANES];
    } else {
        uint32_t* const sizes = sizes_.data();
        each_response(guess, [&](size_t row, Response response) { sizes[response] += weight_at(row); });
        won = sizes[responses_ - 1];
        auto take_once = [&](size_t, Response response) { take(response, std::exchange(sizes[response], 0)); };
        if (responses_ > position_.size) each_response(guess, take_once);
        else
            for (size_t response = 0; response < responses_; ++response) take_once(0, Response(response));
    }
    return {parts, responses, count, won};
}

uint32_t ResponseTable::may_be_within(size_t block, const Measure& measure, Cost limit) const {
    if (!holds_sizes_) return ~0u;
    const uint32_t* row = sizes_of(block * LANES);
    uint32_t lanes = 0;
    if (measure.is_largest_size()) {
        const int32_t most = int32_t(std::min<Cost>(limit, INT32_MAX));
        int32_t room[LANES] = {};  // negative once a part is too large
        for (size_t response = 0; response < responses_; ++response, row += LANES)
            for (int lane = 0; lane < LANES; ++lane) room[lane] |= most - int32_t(row[lane]);
        for (int lane = 0; lane < LANES; ++lane) lanes |= uint32_t(room[lane] >= 0) << lane;
        return lanes;
    }
    Cost costs[LANES] = {};
    for (Response response = 0; response < responses_; ++response, row += LANES)
        for (int lane = 0; lane < LANES; ++lane)
            costs[lane] = measure.join(costs[lane], measure.at_least(row[lane], response));
    for (int lane = 0; lane < LANES; ++lane) lanes |= uint32_t(costs[lane] <= limit) << lane;
    return lanes;
}

bool ResponseTable::splits(size_t guess) const {
    if (holds_sizes_) {
        const uint32_t* size = sizes_of(guess);
        while (!*size) size += LANES;
        return *size < whole_;
    }
    Response first = 0, differ = 0;
    each_response(guess, [&](size_t row, Response response) {
        if (!row) first = response;
        differ |= response ^ first;
    });
    return differ;
}

void ResponseTable::copy_sizes(size_t guess, uint32_t* sizes) const {
    if (holds_sizes_) {
        const uint32_t* const own = sizes_of(guess);
        for (size_t response = 0; response < responses_; ++response) sizes[response] = own[response * LANES];
        return;
    }
    std::fill_n(sizes, responses_, 0);
    each_response(guess, [&](size_t row, Response response) { sizes[response] += weight_at(row); });
}

bool ResponseTable::has_sizes(size_t guess, uint32_t* sizes) const {
    if (holds_sizes_) {
        const uint32_t* const own = sizes_of(guess);
        uint32_t differ = 0;
        for (size_t response = 0; response < responses_; ++response) differ |= sizes[response] ^ own[response * LANES];
        return !differ;
    }
    // Both splits have the same sum, so they are equal if no counter would go below zero.
    bool equal = true;
    each_response(guess,
                  [&](size_t row, Response response) { equal &= int32_t(sizes[response] -= weight_at(row)) >= 0; });
    each_response(guess, [&](size_t row, Response response) { sizes[response] += weight_at(row); });
    return equal;
}

// The hash is a number whose digits are the part sizes, with the win as the highest. The first response needs no digit,
// since its size follows from the others. The hash is exact if the number cannot overflow.
void ResponseTable::make_digits() {
    const uint64_t base = (whole_ + 1) | 1;
    digits_.resize(responses_);
    digits_[1] = 1;
    hashes_exactly_ = !position_.from_list && weights_.empty();  // a code that is listed twice would win twice
    for (size_t response = 2; response < responses_; ++response) {
        hashes_exactly_ &= digits_[response - 1] <= UINT64_MAX / 2 / base;
        digits_[response] = digits_[response - 1] * base;
    }
}

const std::vector<uint64_t>& ResponseTable::hashes() {
    if (!holds_sizes_ && digits_.empty()) make_digits();
    const size_t blocks = blocks_for(batch_.count);
    hashes_.resize(blocks * LANES);
    for (size_t block = 0; block < blocks; ++block) {
        uint64_t* const hashes = &hashes_[block * LANES];
        if (holds_sizes_) {
            uint32_t hash[LANES] = {};
            const uint32_t* sizes = sizes_of(block * LANES);
            for (size_t response = 0; response < responses_; ++response, sizes += LANES)
                for (int lane = 0; lane < LANES; ++lane) hash[lane] += (hash[lane] << 7) + sizes[lane];
            std::copy_n(hash, LANES, hashes);
            continue;
        }
        for (int first = 0; first < LANES; first += 8) {
            uint64_t hash[8] = {};
            const uint8_t* low = cells_of(block)->lane + first;
            for (size_t row = 0; row < position_.size; ++row, low += LANES) {
                const uint8_t* const high = low + height_ * LANES;
                if (!is_wide_ && weights_.empty())
                    for (int lane = 0; lane < 8; ++lane) hash[lane] += digits_[low[lane]];
                else
                    for (int lane = 0; lane < 8; ++lane)
                        hash[lane] += digits_[high[lane] << 8 | low[lane]] * weight_at(row);
            }
            std::copy_n(hash, 8, hashes + first);
        }
    }
    return hashes_;
}

}  // namespace mm
