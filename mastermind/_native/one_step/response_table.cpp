// `holds_sizes_` selects the layout: part sizes by response if true, and responses by possibility if false.
#include "one_step/response_table.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "board/kernel.hpp"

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

ResponseTable::ResponseTable(const Position& position, Control& control, int workers)
    : position_(position), board_(*position.board), control_(control), meter_(control), responses_(board_.responses),
      holds_sizes_(!position.listed || 2 * size_t(position.size) >= responses_),
      workers_(holds_sizes_ && position.size >= SHARED_FROM ? workers : 1),
      width_(width_for(position, holds_sizes_ ? responses_ : position.size, workers_)), weights_(position.weights()),
      whole_(position.weight()), sizes_(holds_sizes_ ? 0 : responses_) {}

void ResponseTable::fill(const Batch& batch) {
    batch_ = batch;
    const size_t blocks = blocks_for(batch.count);
    meter_.spend(batch.count * position_.size);
    if (!holds_sizes_) {
        stride_ = blocks * LANES;
        cells_.resize(position_.size * stride_);
        for (size_t row = 0; row < position_.size; ++row)
            score_guesses(board_, position_.codes[row], batch.blocks, blocks, &cells_[row * stride_]);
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
    if (responses_ > ResponseRows::FEW_RESPONSES || !weights_.empty())
        return count_one_by_one(guesses, blocks, sizes, meter);
    ResponseRows rows;
    rows.responses = int(responses_);
    const size_t most = std::min<size_t>(position_.size, ResponseRows::MAX_CODES);
    const std::unique_ptr<Plane[]> cells(new Plane[most * blocks]);
    for (size_t start = 0; start < position_.size; start += most, meter.spend(most * blocks * 10)) {
        rows.count = std::min(most, position_.size - start);
        for (size_t row = 0; row < rows.count; ++row) {
            rows.of[row] = &cells[row * blocks];
            score_guesses(board_, position_.codes[start + row], guesses, blocks, &cells[row * blocks]);
        }
        for (size_t block = 0; block < blocks; ++block)
            kernel().add_part_sizes(rows, block, sizes + block * block_cells);
    }
}

void ResponseTable::count_one_by_one(const Plane* guesses, size_t blocks, uint32_t* all_sizes, WorkMeter& meter) const {
    constexpr size_t CHUNK = 128;
    Pegs secrets[CHUNK];
    Plane low[CHUNK], high[CHUNK];
    const bool wide = responses_ > 256;
    for (size_t start = 0; start < position_.size; start += CHUNK, meter.spend(CHUNK * blocks * LANES)) {
        const size_t count = std::min<size_t>(CHUNK, position_.size - start);
        for (size_t row = 0; row < count; ++row) secrets[row] = board_.unpack(position_.codes[start + row]);
        for (size_t block = 0; block < blocks; ++block) {
            score_block(board_, guesses + block * board_.slots, secrets, count, low, wide ? high : nullptr);
            uint32_t* const sizes = all_sizes + block * LANES * responses_;
            for (size_t row = 0; row < count; ++row) {
                const uint32_t weight = weight_at(start + row);
                for (size_t lane = 0; !wide && lane < LANES; ++lane)
                    sizes[low[row].lane[lane] * size_t(LANES) + lane] += weight;
                for (size_t lane = 0; wide && lane < LANES; ++lane)
                    sizes[(high[row].lane[lane] * size_t(256) + low[row].lane[lane]) * LANES + lane] += weight;
            }
        }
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

void ResponseTable::rank(const Measure& measure, Ranking& ranking) {
    if (!weights_.empty()) rank_weights(measure, ranking);
    else if (holds_sizes_) rank_sizes(measure, ranking);
    else if (measure.largest) rank_responses<true>(measure, ranking);
    else rank_responses<false>(measure, ranking);
}

void ResponseTable::rank_sizes(const Measure& measure, Ranking& ranking) {
    const Cost unsplit = measure.part(position_.size);
    for (size_t first = 0; first < batch_.count; first += LANES) {
        const uint32_t *const sizes = sizes_of(first), *const wins = sizes + (responses_ - 1) * LANES;
        int32_t largest[LANES] = {};  // signed, which every instruction set can compare
        Cost sums[LANES] = {};
        for (const uint32_t* row = sizes; row <= wins; row += LANES) {
            if (measure.largest)
                for (int lane = 0; lane < LANES; ++lane) largest[lane] = std::max(largest[lane], int32_t(row[lane]));
            else
                for (int lane = 0; lane < LANES; ++lane) sums[lane] += measure.part(row[lane]);
        }
        for (size_t lane = 0; lane < std::min<size_t>(LANES, batch_.count - first); ++lane) {
            const Cost cost = largest[lane] + sums[lane], key = Ranked::key_of(cost, wins[lane]);
            if (cost < unsplit && key <= ranking.threshold().key)
                ranking.offer({key, batch_.code(board_, first + lane)});
        }
    }
}

// Gathers each guess's parts that are not empty. In the layout for small sets, a part is taken at its first member.
void ResponseTable::rank_weights(const Measure& measure, Ranking& ranking) {
    std::vector<uint32_t> parts(std::min<size_t>(responses_, position_.size) + 1);
    for (size_t guess = 0; guess < batch_.count; ++guess) {
        int count = 0;
        uint32_t won;
        auto take = [&](uint32_t size) { parts[count] = size, count += size != 0; };
        if (holds_sizes_) {
            const uint32_t* const sizes = sizes_of(guess);
            for (size_t response = 0; response < responses_; ++response) take(sizes[response * LANES]);
            won = sizes[(responses_ - 1) * LANES];
        } else {
            const Response* const column = &cells_[guess];
            for (size_t row = 0; row < position_.size; ++row) sizes_[column[row * stride_]] += weights_[row];
            won = sizes_.back();
            for (size_t row = 0; row < position_.size; ++row) take(std::exchange(sizes_[column[row * stride_]], 0));
        }
        if (count < 2) continue;
        const Cost key = Ranked::key_of(measure.of(parts.data(), count, ranking.threshold().cost()), won);
        if (key <= ranking.threshold().key) ranking.offer({key, batch_.code(board_, guess), won});
    }
}

// The first pass counts the parts. The second adds each part's cost at its first member, and resets its counter.
template <bool LARGEST>
void ResponseTable::rank_responses(const Measure& measure, Ranking& ranking) {
    const Cost unsplit = measure.part(position_.size);
    const size_t stride = stride_, end = position_.size * stride;
    uint32_t* const sizes = sizes_.data();
    for (size_t guess = 0; guess < batch_.count; ++guess) {
        const Response* const column = &cells_[guess];
        for (size_t cell = 0; cell < end; cell += stride) ++sizes[column[cell]];
        const bool possible = sizes[responses_ - 1];
        Cost cost = 0;
        for (size_t cell = 0; cell < end; cell += stride) {
            const uint32_t size = std::exchange(sizes[column[cell]], 0);
            cost = LARGEST ? std::max<Cost>(cost, size) : cost + measure.part(size);
        }
        const Cost key = Ranked::key_of(cost, possible);
        if (cost < unsplit && key <= ranking.threshold().key) ranking.offer({key, batch_.code(board_, guess)});
    }
}

bool ResponseTable::splits(size_t guess) const {
    if (holds_sizes_) {
        const uint32_t* size = sizes_of(guess);
        while (!*size) size += LANES;
        return *size < whole_;
    }
    for (size_t row = 1; row < position_.size; ++row)
        if (cells_[row * stride_ + guess] != cells_[guess]) return true;
    return false;
}

void ResponseTable::copy_sizes(size_t guess, uint32_t* sizes) const {
    if (holds_sizes_) {
        const uint32_t* const own = sizes_of(guess);
        for (size_t response = 0; response < responses_; ++response) sizes[response] = own[response * LANES];
        return;
    }
    std::fill_n(sizes, responses_, 0);
    for (size_t row = 0; row < position_.size; ++row) sizes[cells_[row * stride_ + guess]] += weight_at(row);
}

bool ResponseTable::has_sizes(size_t guess, uint32_t* sizes) const {
    if (holds_sizes_) {
        const uint32_t* const own = sizes_of(guess);
        uint32_t differ = 0;
        for (size_t response = 0; response < responses_; ++response) differ |= sizes[response] ^ own[response * LANES];
        return !differ;
    }
    // Both splits have the same sum, so they are equal if no counter would go below zero.
    const Response* const column = &cells_[guess];
    const size_t stride = stride_, rows = position_.size;
    bool equal = true;
    for (size_t row = 0; row < rows; ++row) equal &= int32_t(sizes[column[row * stride]] -= weight_at(row)) >= 0;
    for (size_t row = 0; row < rows; ++row) sizes[column[row * stride]] += weight_at(row);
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
            const Response* cells = &cells_[block * LANES + first];
            for (size_t row = 0; weights_.empty() && row < position_.size; ++row, cells += stride_)
                for (int lane = 0; lane < 8; ++lane) hash[lane] += digits_[cells[lane]];
            for (size_t row = 0; row < weights_.size(); ++row, cells += stride_)
                for (int lane = 0; lane < 8; ++lane) hash[lane] += digits_[cells[lane]] * weights_[row];
            std::copy_n(hash, 8, hashes + first);
        }
    }
    return hashes_;
}

}  // namespace mm
