// The `GuessSource` for blacks and whites, where any order of a guess's pegs is a guess too. In place of a table of
// responses it has a `MultisetTable`, which is many times smaller. That saves work in two ways:
//
// - Only the few multisets whose bound is low enough have their arrangements scored. For a large set, the one-step
//   search does that, with the lower bound by size as its measure.
// - A guess that is low enough by its part sizes must also be so by the rough bounds of its parts. That refutes about
//   nine in ten, before any part is listed or looked up.
#include <cstring>

#include "board/kernel.hpp"
#include "deep/multiset_table.hpp"
#include "one_step/rank.hpp"
#include "one_step/shape.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

// With more colors for each slot, many sets are split very little by any guess. A `Table` has better bounds for those.
constexpr int MOST_COLORS_A_SLOT = 3;
static_assert(MOST_COLORS_A_SLOT * MultisetRows::MAX_SLOTS <= std::numeric_limits<ColorBits>::digits);
constexpr uint32_t WORTH_OWN_LANES = threshold(40, 4);  // codes; a smaller set keeps the table of a larger one
constexpr uint32_t MOST_SCORED = threshold(80, 9);      // codes; in a larger set overflow matters, which `Scan` ignores

constexpr uint32_t WORTH_ROUGH_BOUND = threshold(6, 3);  // codes

// The least total of any set of this size, from which an excess is counted.
Cost base_of(const Set& set) { return 2 * Cost(set.size) - 1; }

// Scores the arrangements of a small set's promising multisets.
class Scan {
public:
    Scan(const MultisetTable& table, const Set& set, const Path& path, Control& control)
        : board_(set.source->board), table_(table), rows_(table.rows_of(set)), meter_(control),
          least_(kernel().bound_multisets(rows_, by_multiset_)) {
        Plane* pegs = pegs_;
        for (uint32_t i = 0; i < set.size; ++i) {
            const Code code = set.source->codes[set.items[i]];
            absent_ &= ~board_.color_bits(code);
            for (int slot = 0; slot < board_.slots; ++slot) std::memset(pegs++, board_.peg(code, slot), LANES);
        }
        const ColorBits played = (played_colors(board_, path) & Colors(~ColorBits(0))).to_ullong();
        unplayed_ = ~absent_ & ~played;
    }

    // The least excess of any guess. The multisets are taken in the order of their bounds.
    int least_excess() {
        int least = 255;
        for (int bound = least_; bound < least; ++bound) {
            each_multiset(bound, bound, [&](size_t lane) {
                least = std::clamp(score(lane, bound), bound, least);
                return least > bound;
            });
        }
        return least;
    }

    std::vector<Guess> guesses_within(int excess) {
        std::vector<Guess> found;
        each_multiset(0, excess, [&](size_t lane) {
            if (score(lane, -1) <= excess) add_scored(table_.multiset(lane), excess, found);
            return true;
        });
        return found;
    }

private:
    // Calls `visit` with the lane of each multiset that has such a bound and no earlier image, until it returns false.
    template <class Visit>
    void each_multiset(int lowest, int highest, Visit visit) const {
        for (size_t first = 0; first < table_.lanes(); first += LANES) {
            const uint32_t within = kernel().between(by_multiset_[first / LANES], lowest, highest);
            for (uint32_t lanes = within & first_lanes(table_.lanes() - first); lanes; lanes &= lanes - 1) {
                const size_t lane = first + lowest_bit(lanes);
                const ColorBits used = table_.multiset(lane).color_bits;
                if (uses_first_absent(board_, used, absent_) && uses_first(used, unplayed_) && !visit(lane)) return;
            }
        }
    }

    int score(size_t lane, int enough) {
        meter_.spend(50 * rows_.count);
        return kernel().bound_arrangements(rows_, pegs_, table_.multiset(lane), lane, enough, by_arrangement_);
    }

    // Adds the arrangements that have just been scored, if they have at most this excess.
    void add_scored(const Multiset& multiset, int excess, std::vector<Guess>& found) const {
        const Shape& shape = Shape::get(multiset.starts);
        for (size_t block = 0; block < blocks_for(shape.count); ++block)
            for (uint32_t lanes = kernel().between(by_arrangement_[block], 0, excess); lanes; lanes &= lanes - 1)
                found.push_back({shape.code_at(board_, multiset, uint32_t(block * LANES + lowest_bit(lanes)))});
    }

    const Board& board_;
    const MultisetTable& table_;
    const MultisetRows rows_;
    WorkMeter meter_;
    Plane by_multiset_[MultisetTable::MAX_BLOCKS], by_arrangement_[Shape::MAX_SPANS * Shape::SPAN / LANES];  // excesses
    const int least_;                                    // of `by_multiset_`
    Plane pegs_[MOST_SCORED * MultisetRows::MAX_SLOTS];  // by code and then by slot, each in every lane
    ColorBits absent_ = ~ColorBits(0), unplayed_;
};

// Whether a guess with these responses reaches the budget by the rough bounds of its parts. The largest part goes
// first, as its rough bound is the furthest above its bound by size.
bool parts_reach(const MultisetRows& set, const PegResponse* responses, Response win, Cost budget) {
    constexpr int RESPONSES = peg_response(MultisetRows::MAX_SLOTS, MultisetRows::MAX_SLOTS, 1);
    uint64_t members[RESPONSES][(MultisetRows::MAX_CODES + 63) / 64];  // a bit for each code
    std::memset(members, 0, (win + 1) * sizeof *members);
    int sizes[RESPONSES] = {};
    for (size_t code = 0, count = set.count; code < count; ++code) {
        members[responses[code]][code / 64] |= uint64_t(1) << code % 64;
        ++sizes[responses[code]];
    }

    auto overflow = [&](int size) { return std::max(size - 1 - set.layout.branching, 0); };
    int total = int(set.count), large[RESPONSES], count = 0;
    for (Response response = 0; response < win; ++response) {
        const int size = sizes[response];
        total += 2 * size - (size > 0) + overflow(size);
        large[count] = size * RESPONSES + response;  // this sorts by size
        count += size >= int(WORTH_ROUGH_BOUND);
    }
    MultisetRows part;
    part.layout = set.layout;
    while (total < budget && count) {
        int* const largest = std::max_element(large, large + count);
        const int response = std::exchange(*largest, large[--count]) % RESPONSES;
        const Plane** row = part.of;
        for (size_t start = 0; start < set.count; start += 64)
            for (uint64_t bits = members[response][start / 64]; bits; bits &= bits - 1)
                *row++ = set.of[start + lowest_bit(bits)];
        part.count = size_t(sizes[response]);
        total += std::max(kernel().bound_multisets(part, nullptr) - overflow(sizes[response]), 0);
    }
    return total >= budget;
}

class MultisetSource : public GuessSource {
public:
    MultisetSource(const Set& set, const std::vector<Code>& chosen, MultisetTable table)
        : GuessSource(set.source->board, chosen, std::min(set.source->branching, table.most_parts())),
          table_(std::move(table)) {}

    static std::unique_ptr<GuessSource> of(const Set& set, Control& control) {
        const std::vector<Code> chosen = set.source->codes_of(set);
        return std::make_unique<MultisetSource>(set, chosen, MultisetTable(set.source->board, chosen, control));
    }

    Cost rough_bound(const Set& set) const override {
        if (set.size < WORTH_ROUGH_BOUND || set.size > MultisetRows::MAX_CODES) return 0;
        return base_of(set) + kernel().bound_multisets(table_.rows_of(set), nullptr);
    }

    Bound quick_bound(const Set& set, const Path& path, Control& control) const override {
        if (set.size > MOST_SCORED) return {bound_of(set, rank(set, path, Ranking(1), control)[0]), 0};
        const int excess = Scan(table_, set, path, control).least_excess();
        // With an excess of one at most, the guess leaves only single codes and perhaps one pair. The bound is then
        // exact, and no game takes more than three guesses.
        return {base_of(set) + excess, excess <= 1 ? 2 + excess : 0};
    }

    std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const override {
        std::vector<Guess> found;
        const Cost excess = budget - 1 - base_of(set);
        if (set.size <= MOST_SCORED) {
            found = Scan(table_, set, path, control).guesses_within(int(std::min<Cost>(excess, 254)));
        } else {
            for (const Ranked& guess : rank(set, path, Ranking(Ranking::ALL, excess), control))
                if (bound_of(set, guess) < budget) found.push_back({guess.code});
        }
        drop_symmetric(set, path, found, control);
        if (set.size <= MultisetRows::MAX_CODES && !is_unbounded(budget)) drop_refuted(set, budget, found, control);
        return found;
    }

    std::unique_ptr<GuessSource> specialize(const Set& set, const Path&, bool, Control& control) const override {
        if (set.size < WORTH_OWN_LANES || 3 * size_t(set.size) > 2 * codes.size()) return nullptr;
        return of(set, control);
    }

private:
    // The measure charges each part for its bound beyond one guess for each of its codes.
    static Cost bound_of(const Set& set, const Ranked& guess) {
        return base_of(set) + guess.cost() + !guess.possible();
    }

    std::vector<Ranked> rank(const Set& set, const Path& path, Ranking ranking, Control& control) const {
        const Measure& measure = measure_.get([&] {
            auto cost_of = [&](size_t, uint32_t size) { return lower_bound_by_size(size, branching) - size; };
            return Measure(board, false, uint32_t(codes.size()) + 1, 1, cost_of);
        });
        rank_guesses(position_of(set, path), measure, NO_CODE, ranking, control, 1);
        return ranking.best();
    }

    void drop_refuted(const Set& set, Cost budget, std::vector<Guess>& guesses, Control& control) const {
        const MultisetRows rows = table_.rows_of(set);
        Secrets secrets(board, codes_of(set).data(), set.size);
        WorkMeter meter(control);
        auto is_refuted = [&](Guess guess) {
            meter.spend(set.size * rows.layout.blocks + 100);
            return parts_reach(rows, secrets.respond_by_pegs(guess.code), board.win(), budget);
        };
        guesses.erase(std::remove_if(guesses.begin(), guesses.end(), is_refuted), guesses.end());
    }

    const MultisetTable table_;
    Lazy<Measure> measure_;
};

}  // namespace

std::unique_ptr<GuessSource> make_multiset_source(const Set& set, size_t bytes, Control& control) {
    const Board& board = set.source->board;
    if (!board.scores_pegs || !board.allows_every_arrangement() || board.is_weighted()) return nullptr;
    const bool has_shapes = board.slots <= Shape::most_pegs(std::min(board.slots, board.colors));
    if (!has_shapes || board.slots > MultisetRows::MAX_SLOTS || board.colors > MOST_COLORS_A_SLOT * board.slots)
        return nullptr;
    const double multisets = count_multisets(board.colors, board.slots, board.guesses_repeat());
    if (multisets > MultisetTable::MAX_BLOCKS * LANES) return nullptr;
    // The rows are kept twice while their lanes are sorted, and a large family has more than one.
    const double needed = 3 * std::min<double>(multisets, set.size) * multisets;
    return needed <= double(bytes) && !board.multisets().list.empty() ? MultisetSource::of(set, control) : nullptr;
}

}  // namespace mm
