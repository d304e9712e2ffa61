#include "deep/table.hpp"

#include "board/kernel.hpp"

namespace mm {
namespace {

constexpr size_t STRETCH = 8;           // blocks scanned at a time
constexpr size_t WORTH_SYMMETRY = 12;   // guesses
constexpr size_t WORTH_NARROWING = 30;  // guesses to try, and codes
constexpr size_t DEEPEST = 8;           // guesses that the floor of a large part counts
constexpr uint32_t FEW_PAIRS = 140;     // codes; in more, comparing all pairs is slower than counting

bool is_wide(const Board& board) { return board.responses > 256; }

}  // namespace

// The floors of a set's guesses, a stretch of blocks at a time. Without `crowds` they follow from the
// number of parts alone.
class Table::Scan {
public:
    Scan(const Table& table, const Set& set, bool crowds, Control& control)
        : table_(table), set_(set), pulse_(control) {
        const int responses = table.board.responses;
        by_kernel_ = set.size <= (responses <= ResponseRows::FEW_RESPONSES ? ResponseRows::MAX_CODES : FEW_PAIRS);
        rows_.high = table.high_, rows_.responses = responses;
        if (!by_kernel_) {
            sizes_.resize(size_t(responses) * LANES);
            for (Cost found = 1; found < set.size && found_.size() < (crowds ? DEEPEST : 1);
                 found = found * table.branching + 1)
                found_.push_back(int32_t(found));
            return;
        }
        point_at(0);
        rows_.most_parts = std::min(int(set.size), responses);
        // In a small set the good guesses have no crowded part.
        const bool crowded =
            crowds && responses <= ResponseRows::FEW_RESPONSES && int(set.size) > 2 * (table.branching + 1);
        rows_.roomy = crowded ? table.branching + 1 : 0;
        base_ = 3 * Cost(set.size) - rows_.most_parts;
    }

    // Calls `take(column, floor)` for each of the set's own codes whose floor as a guess is at most
    // `bar`, which `take` may lower.
    template <class Take>
    void possibles(const Cost& bar, Take take) {
        for (const Item *item = set_.items, *end = item + set_.size; item != end;) {
            const size_t first = *item / LANES;
            size_t last = first + 1;
            const Item* next = item;
            for (; next != end && *next / LANES <= last && *next / LANES < first + STRETCH; ++next)
                last = *next / LANES + 1;
            if (measure(first, last, bar + 1))
                for (; item != next; ++item)
                    if (Cost floor = floor_at(*item - first * LANES) - 1; floor <= bar) take(*item, floor);
            item = next;
        }
    }

    // The same for the guesses that are not possible, with perhaps some that are.
    template <class Take>
    void others(const Colors& played, const Cost& bar, Take take) {
        for (const Columns::Run& run : table_.runs_) {
            if (run.later != NO_COLOR && !played[run.earlier] && !played[run.later]) continue;
            for (size_t first = run.first; first < run.end; first += STRETCH) {
                if (3 * Cost(set_.size) - std::min<Cost>(table_.parts_[first], set_.size) > bar) break;
                const size_t end = std::min(first + STRETCH, run.end);
                if (!measure(first, end, bar)) continue;
                for (size_t block = first; block < end; ++block) {
                    if (by_kernel_ && base_ + least_of(shortfalls_[block - first]) > bar) continue;
                    for (size_t column = block * LANES; column < (block + 1) * LANES; ++column)
                        if (Cost floor = floor_at(column - first * LANES);
                            floor <= bar && table_.guesses_[column] != NO_CODE)
                            take(uint32_t(column), floor);
                }
            }
        }
    }

private:
    static uint8_t least_of(const Plane& plane) {
        uint8_t least = 255;
        for (uint8_t lane : plane.lane) least = std::min(least, lane);
        return least;
    }

    Cost floor_at(size_t place) const { return by_kernel_ ? base_ + as_bytes(shortfalls_)[place] : floors_[place]; }

    // Whether any floor, with no allowance for a win, may be at most `bar`.
    bool measure(size_t first, size_t end, Cost bar) {
        pulse_.spend((end - first) * set_.size * 16);
        if (!by_kernel_) return add_up(first, end), true;
        const int allowed = int(std::min<Cost>(bar - base_, 255));
        return allowed >= 0 && kernel().shortfall(rows_, first, end, allowed, shortfalls_) <= allowed;
    }

    void add_up(size_t first, size_t end) {
        for (size_t block = first; block < end; ++block) {
            std::fill(sizes_.begin(), sizes_.end(), 0);
            if (table_.board.responses <= ResponseRows::FEW_RESPONSES) count_by_kernel(block);
            else count_plainly(block);
            // As in `floor_by_size`, each guess in turn is played against all codes of a part that are not yet found.
            uint32_t floors[LANES] = {};
            for (int32_t found : found_)
                for (size_t cell = 0; cell < sizes_.size(); cell += LANES)
                    for (size_t lane = 0; lane < LANES; ++lane)
                        floors[lane] += uint32_t(std::max(int32_t(sizes_[cell + lane]) - found, 0));
            for (size_t lane = 0; lane < LANES; ++lane)
                floors_[(block - first) * LANES + lane] = 2 * Cost(set_.size) + floors[lane];
        }
    }

    void count_by_kernel(size_t block) {
        for (size_t start = 0; start < set_.size; start += ResponseRows::MAX_CODES) {
            point_at(start);
            kernel().add_part_sizes(rows_, block, sizes_.data());
        }
    }

    void count_plainly(size_t block) {
        uint32_t* sizes = sizes_.data();
        for (uint32_t i = 0; i < set_.size; ++i) {
            const Plane* row = table_.row(set_.items[i]) + block;
            const uint8_t *low = row->lane, *high = row[table_.high_].lane;
            if (table_.high_)
                for (size_t lane = 0; lane < LANES; ++lane) ++sizes[(low[lane] + 256u * high[lane]) * LANES + lane];
            else
                for (size_t lane = 0; lane < LANES; ++lane) ++sizes[low[lane] * size_t(LANES) + lane];
        }
    }

    void point_at(size_t start) {
        rows_.count = std::min(set_.size - start, ResponseRows::MAX_CODES);
        for (size_t i = 0; i < rows_.count; ++i) rows_.of[i] = table_.row(set_.items[start + i]);
    }

    const Table& table_;
    const Set& set_;
    Pulse pulse_;
    bool by_kernel_;  // in bytes; else the sizes of parts are added up here

    ResponseRows rows_;
    Cost base_ = 0;
    Plane shortfalls_[STRETCH];

    std::vector<uint32_t> sizes_;  // by response, then lane
    std::vector<int32_t> found_;   // the most codes of a part that one guess finds, that two do, and so on
    Cost floors_[STRETCH * LANES];
};

Table::Table(const Board& rules, std::vector<Code> possibilities, int most_parts, const Columns& others,
             Control& control)
    : Scout(rules, std::move(possibilities), most_parts), guesses_(codes) {
    guesses_.resize(blocks_for(codes.size()) * LANES, NO_CODE);
    runs_ = others.lay_out(guesses_, parts_);
    const size_t blocks = guesses_.size() / LANES;
    high_ = is_wide(board) ? blocks : 0;
    stride_ = (blocks + high_) | 1;  // odd, so that the rows do not fall on the same lines of the cache
    cells_.reset(new Plane[codes.size() * stride_]);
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
    Pulse pulse(control);
    for (size_t item = 0; item < codes.size(); ++item) {
        uint8_t* const row = as_bytes(&cells_[item * stride_]);
        score_guesses(board, codes[item], guessed.data(), blocks, row, high_ ? row + high_ * LANES : nullptr);
        pulse.spend((board.scores_pegs ? 10 : 100) * blocks);
    }
}

void Table::respond(Guess guess, const Set& set, Response* out) const {
    if (guess.column == Guess::NO_COLUMN) return Scout::respond(guess, set, out);
    const uint8_t* column = as_bytes(cells_.get()) + guess.column;
    const size_t step = stride_ * LANES;
    for (uint32_t i = 0; i < set.size; ++i) out[i] = column[set.items[i] * step];
    if (high_)
        for (uint32_t i = 0; i < set.size; ++i) out[i] |= Response(column[set.items[i] * step + high_ * LANES] << 8);
}

Known Table::survey(const Set& set, const Path& path, Control& control) const {
    Scan scan(*this, set, true, control);
    Cost bar = IMPOSSIBLE;
    uint32_t best = 0;
    auto take = [&](uint32_t column, Cost floor) { best = column, bar = floor - 1; };
    scan.possibles(bar, take);
    scan.others(played_colors(board, path), bar, take);

    // The floor is met if the guess leaves no more than one pair.
    const Cost floor = bar + 1, pairs = floor - 2 * Cost(set.size) + (best < codes.size());
    return {floor, pairs <= 1 ? 2 + int(pairs) : 0};
}

std::vector<Guess> Table::guesses(const Set& set, const Path& path, Cost budget, Control& control) const {
    Scan scan(*this, set, true, control);
    std::vector<Guess> found;
    auto take = [&](uint32_t column, Cost) { found.push_back({guesses_[column], column}); };
    scan.possibles(budget - 1, take);
    scan.others(played_colors(board, path), budget - 1, take);
    if (found.size() < WORTH_SYMMETRY || !board.has_symmetric_guesses()) return found;

    // A symmetry turns any strategy that opens with one guess into one that opens with its image.
    const Position position = position_of(set, path);
    Symmetry symmetry = position.symmetry();
    symmetry.find_relabelings();
    Pulse pulse(control);
    auto repeated = [&](Guess guess) { return pulse.spend(50), !symmetry.is_first(board.unpack(guess.code)); };
    found.erase(std::remove_if(found.begin(), found.end(), repeated), found.end());
    return found;
}

std::unique_ptr<Scout> Table::narrow(const Set& set, const Path& path, size_t tries, Control& control) const {
    if (tries < WORTH_NARROWING || set.size < WORTH_NARROWING || 3 * size_t(set.size) > 2 * codes.size())
        return nullptr;
    std::vector<Code> chosen = codes_of(set);
    Columns others(board, chosen, played_colors(board, path));
    const Cost size = set.size;
    int most = 1;
    Scan scan(*this, set, false, control);
    scan.possibles(IMPOSSIBLE, [&](uint32_t, Cost floor) { most = std::max(most, int(3 * size - floor - 2)); });
    scan.others(Colors().set(), 3 * size - 2, [&](uint32_t column, Cost floor) {
        const int parts = int(3 * size - floor);
        if (parts > most && !std::binary_search(chosen.begin(), chosen.end(), guesses_[column])) most = parts;
        others.add(guesses_[column], parts);
    });
    return std::make_unique<Table>(board, std::move(chosen), std::min(most, branching), others, control);
}

}  // namespace mm
