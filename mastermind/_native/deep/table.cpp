// Fills a table, and scans its columns for the guesses with a low enough bound.
#include "deep/table.hpp"

#include <numeric>

#include "board/kernel.hpp"

namespace mm {
namespace {

constexpr size_t SCAN_BLOCKS = threshold(8, 2);     // blocks scanned at a time
constexpr size_t WORTH_A_TABLE = threshold(30, 3);  // the least codes for a new table
constexpr size_t DEEPEST = 8;                       // the bound of a large part counts at most this many guesses
constexpr uint32_t FEW_PAIRS = threshold(140, 10);  // codes; with more, comparing all pairs is slower than counting

bool is_wide(const Board& board) { return board.responses > 256; }

}  // namespace

// Computes the lower bounds of a set's guesses, a few blocks at a time. Without `counts_overflow` they follow from the
// number of parts alone, and ignore weights.
class Table::Scan {
public:
    Scan(const Table& table, const Set& set, bool counts_overflow, Control& control)
        : table_(table), set_(set), meter_(control) {
        const int responses = table.board.responses;
        by_kernel_ = set.size <= (responses <= ResponseRows::FEW_RESPONSES ? ResponseRows::MAX_CODES : FEW_PAIRS);
        rows_.high = table.high_;
        rows_.responses = responses;
        if (counts_overflow && table.board.is_weighted()) {
            for (uint32_t i = 0; i < set.size; ++i) weights_.push_back(table.weights[set.items[i]]);
            by_kernel_ = false;
            rows_.capacity = table.branching + 1;
            base_ = 2 * table.weight(set);
            point_at(0);
            return;
        }
        if (!by_kernel_) {
            sizes_.resize(size_t(responses) * LANES);
            for (Cost found = 1; found < set.size && found_.size() < (counts_overflow ? DEEPEST : 1);
                 found = found * table.branching + 1)
                found_.push_back(int32_t(found));
            return;
        }
        point_at(0);
        rows_.most_parts = std::min(int(set.size), responses);
        // In a small set the good guesses have no overflow, so counting it would not pay.
        const bool may_overflow =
            counts_overflow && responses <= ResponseRows::FEW_RESPONSES && int(set.size) > 2 * (table.branching + 1);
        rows_.capacity = may_overflow ? table.branching + 1 : 0;
        base_ = 3 * Cost(set.size) - rows_.most_parts;
    }

    // Calls `take(column, lower_bound)` for each of the set's own codes whose lower bound as a guess is at most
    // `threshold`. `take` may lower the threshold.
    template <class Take>
    void possibles(const Cost& threshold, Take take) {
        for (const Item *item = set_.items, *end = item + set_.size; item != end;) {
            const size_t first = *item / LANES;
            size_t last = first + 1;
            const Item* next = item;
            for (; next != end && *next / LANES <= last && *next / LANES < first + SCAN_BLOCKS; ++next)
                last = *next / LANES + 1;
            if (compute_bounds(first, last, threshold + (weights_.empty() ? 1 : weights_[0])))
                for (; item != next; ++item)
                    if (Cost lower_bound = lower_bound_at(*item - first * LANES) - weight_of(*item);
                        lower_bound <= threshold)
                        take(*item, lower_bound);
            item = next;
        }
    }

    // The same for the guesses that are not possibilities and obey the hints. Some possibilities may be among them,
    // with a bound that is too high.
    template <class Take>
    void others(const Colors& played, const Hints& hints, const Cost& threshold, Take take) {
        for (const Columns::Run& run : table_.runs_) {
            if (run.later != NO_COLOR && !played[run.earlier] && !played[run.later]) continue;
            for (size_t first = run.first; first < run.end; first += SCAN_BLOCKS) {
                if (bound_with_parts(table_.parts_[first]) > threshold) break;
                const size_t end = std::min(first + SCAN_BLOCKS, run.end);
                if (!compute_bounds(first, end, threshold)) continue;
                for (size_t block = first; block < end; ++block) {
                    if (by_kernel_ && base_ + least_lane(excesses_[block - first]) > threshold) continue;
                    for (size_t column = block * LANES; column < (block + 1) * LANES; ++column)
                        if (Cost lower_bound = lower_bound_at(column - first * LANES);
                            lower_bound <= threshold && is_allowed(table_.guesses_[column], hints))
                            take(uint32_t(column), lower_bound);
                }
            }
        }
    }

private:
    bool is_allowed(Code guess, const Hints& hints) const {
        return guess != NO_CODE && (hints.empty() || hints.allow(table_.board.unpack(guess)));
    }

    Cost weight_of(Item item) const { return weights_.empty() ? 1 : table_.weights[item]; }

    // A lower bound for a guess that is not a possibility and makes at most so many parts.
    Cost bound_with_parts(int parts) const {
        const size_t followers = set_.size - std::min<size_t>(parts, set_.size);
        if (weights_.empty()) return 2 * Cost(set_.size) + Cost(followers);
        return std::accumulate(weights_.end() - std::ptrdiff_t(followers), weights_.end(), base_);
    }

    Cost lower_bound_at(size_t place) const {
        return by_kernel_ ? base_ + as_bytes(excesses_)[place] : lower_bounds_[place];
    }

    // Computes the bounds of these blocks as if no guess were a possibility. False if none is at most `threshold`.
    bool compute_bounds(size_t first, size_t end, Cost threshold) {
        meter_.spend((end - first) * set_.size * 16);
        if (!weights_.empty()) return weigh(first, end, threshold);
        if (!by_kernel_) {
            add_up(first, end);
            return true;
        }
        const int allowed = int(std::min<Cost>(threshold - base_, 255));
        return allowed >= 0 && kernel().excess(rows_, first, end, allowed, excesses_) <= allowed;
    }

    bool weigh(size_t first, size_t end, Cost threshold) {
        const int32_t limit = int32_t(std::clamp<Cost>(threshold - base_, -1, 2 * MAX_WEIGHT));
        bool any = false;
        for (size_t block = first; block < end; ++block) {
            Cost* const bounds = lower_bounds_ + (block - first) * LANES;
            int32_t sums[LANES];
            if (set_.size > ResponseRows::MAX_CODES) {
                weigh_plainly(block, bounds);
                any = true;
            } else if (kernel().weigh_followers(rows_, block, weights_.data(), limit, sums)) {
                for (size_t lane = 0; lane < LANES; ++lane) bounds[lane] = base_ + sums[lane];
                any = true;
            } else {
                std::fill_n(bounds, LANES, threshold + 1);
            }
        }
        return any;
    }

    void weigh_plainly(size_t block, Cost* bounds) {
        sizes_.assign(size_t(table_.board.responses) * LANES, 0);
        std::fill_n(bounds, LANES, base_ / 2);
        for (uint32_t i = 0; i < set_.size; ++i) {
            const Plane* const row = table_.row(set_.items[i]) + block;
            for (size_t lane = 0; lane < LANES; ++lane) {
                const size_t response = row->lane[lane] + (table_.high_ ? 256u * row[table_.high_].lane[lane] : 0);
                bounds[lane] += Cost(weights_[i]) * table_.depths[sizes_[response * LANES + lane]++];
            }
        }
    }

    void add_up(size_t first, size_t end) {
        for (size_t block = first; block < end; ++block) {
            std::fill(sizes_.begin(), sizes_.end(), 0);
            for (size_t start = 0; start < set_.size; start += ResponseRows::MAX_CODES) {
                point_at(start);
                kernel().add_part_sizes(rows_, block, nullptr, sizes_.data());
            }
            // As in `lower_bound_by_size`, each further guess adds one for each code of a part that is not found yet.
            uint32_t lower_bounds[LANES] = {};
            for (int32_t found : found_)
                for (size_t cell = 0; cell < sizes_.size(); cell += LANES)
                    for (size_t lane = 0; lane < LANES; ++lane)
                        lower_bounds[lane] += uint32_t(std::max(int32_t(sizes_[cell + lane]) - found, 0));
            for (size_t lane = 0; lane < LANES; ++lane)
                lower_bounds_[(block - first) * LANES + lane] = 2 * Cost(set_.size) + lower_bounds[lane];
        }
    }

    void point_at(size_t start) {
        rows_.count = std::min(set_.size - start, ResponseRows::MAX_CODES);
        for (size_t i = 0; i < rows_.count; ++i) rows_.of[i] = table_.row(set_.items[start + i]);
    }

    const Table& table_;
    const Set& set_;
    WorkMeter meter_;
    bool by_kernel_;  // the kernel computes the bounds, in bytes; otherwise part sizes are added up here

    std::vector<uint32_t> weights_;  // of the set's codes, if the bounds are by weight

    ResponseRows rows_;
    Cost base_ = 0;
    Plane excesses_[SCAN_BLOCKS];

    std::vector<uint32_t> sizes_;  // by response, then lane
    std::vector<int32_t> found_;   // the most codes of a part that can be found within 1, 2, 3... guesses
    Cost lower_bounds_[SCAN_BLOCKS * LANES];
};

Table::Table(const Board& rules, std::vector<Code> possibilities, int most_parts, const Columns& others,
             Control& control)
    : GuessSource(rules, std::move(possibilities), most_parts), guesses_(codes) {
    guesses_.resize(blocks_for(codes.size()) * LANES, NO_CODE);
    runs_ = others.lay_out(guesses_, parts_);
    const size_t blocks = guesses_.size() / LANES;
    high_ = is_wide(board) ? blocks : 0;
    stride_ = (blocks + high_) | 1;                   // odd, so that the rows do not compete for the same cache lines
    cells_.reset(new Plane[codes.size() * stride_]);  // `make_unique` would fill them
    fill(control);
}

double Table::bytes(const Board& board, size_t codes, size_t others) {
    return double(codes + others) * double(codes * (1 + is_wide(board)) + 5 * sizeof(Code) + size_t(board.slots));
}

void Table::fill(Control& control) {
    std::vector<Code> padded = guesses_;
    std::replace(padded.begin(), padded.end(), NO_CODE, codes[0]);
    const std::vector<Plane> guessed = board.transpose(padded.data(), padded.size(), board.slots);
    const size_t blocks = padded.size() / LANES;
    WorkMeter meter(control);
    for (size_t item = 0; item < codes.size(); ++item) {
        Plane* const row = &cells_[item * stride_];
        score_guesses(board, codes[item], guessed.data(), blocks, row, high_ ? row + high_ : nullptr);
        meter.spend((board.scores_pegs ? 10 : 100) * blocks);
    }
}

void Table::read_column(uint32_t index, const Set& set, Response* out) const {
    const uint8_t* column = as_bytes(cells_.get()) + index;
    const size_t step = stride_ * LANES;
    for (uint32_t i = 0; i < set.size; ++i) out[i] = column[set.items[i] * step];
    if (high_)
        for (uint32_t i = 0; i < set.size; ++i) out[i] |= Response(column[set.items[i] * step + high_ * LANES] << 8);
}

Bound Table::quick_bound(const Set& set, const Path& path, Control& control) const {
    Scan scan(*this, set, true, control);
    Cost threshold = IMPOSSIBLE;
    uint32_t best = 0;
    auto take = [&](uint32_t column, Cost lower_bound) {
        best = column;
        threshold = lower_bound - 1;
    };
    scan.possibles(threshold, take);
    scan.others(played_colors(board, path), hints_of(board, path), threshold, take);

    const Cost lower_bound = threshold + 1;
    if (!board.is_weighted()) {
        // The bound is exact if the guess leaves only single codes and at most one pair.
        const Cost pairs = lower_bound - 2 * Cost(set.size) + (best < codes.size());
        if (pairs <= 1) return {lower_bound, 2 + int(pairs)};
        // The bound from hits seldom helps if some guess makes half as many parts as there are codes.
        if (2 * lower_bound <= 5 * Cost(set.size)) return {lower_bound, 0};
    }
    Partition partition(set);
    partition.count({guesses_[best], best});
    if (board.is_weighted())
        if (const Bound bound = partition.bound_by_weight(); bound.exact()) return bound;
    return {std::max(lower_bound, lower_bound_by_hits(set, partition, cells(), control)), 0};
}

std::vector<Guess> Table::guesses(const Set& set, const Path& path, Cost budget, Control& control) const {
    Scan scan(*this, set, true, control);
    std::vector<Guess> found;
    auto take = [&](uint32_t column, Cost) { found.push_back({guesses_[column], column}); };
    scan.possibles(budget - 1, take);
    scan.others(played_colors(board, path), hints_of(board, path), budget - 1, take);
    drop_symmetric(set, path, found, control);
    return found;
}

// The new table drops the guesses that do not split the set or that its hints forbid, and has the set's own branching,
// which tightens its bounds. That makes a weighted search on 4×7 1.7 times quicker, and one with only possible guesses
// 10% quicker. Under other rules, building the table costs as much as it saves.
std::unique_ptr<GuessSource> Table::specialize(const Set& set, const Path& path, bool tries_all,
                                               Control& control) const {
    if (!board.is_weighted() && !board.only_possible_guesses()) return nullptr;
    if (!tries_all || set.size < WORTH_A_TABLE || 3 * size_t(set.size) > 2 * codes.size()) return nullptr;
    std::vector<Code> chosen = codes_of(set);
    Columns others(board, chosen, played_colors(board, path));
    const Cost size = set.size;
    int most = 1;
    Scan scan(*this, set, false, control);
    scan.possibles(IMPOSSIBLE,
                   [&](uint32_t, Cost lower_bound) { most = std::max(most, int(3 * size - lower_bound - 2)); });
    auto precedes = [&](Code a, Code b) { return board.precedes(a, b); };
    scan.others(Colors().set(), hints_of(board, path), 3 * size - 2, [&](uint32_t column, Cost lower_bound) {
        const int parts = int(3 * size - lower_bound);
        if (parts > most && !std::binary_search(chosen.begin(), chosen.end(), guesses_[column], precedes)) most = parts;
        others.add(guesses_[column], parts);
    });
    return std::make_unique<Table>(board, std::move(chosen), std::min(most, branching), others, control);
}

}  // namespace mm
