// Lists the prefixes and endings of a board, and builds the masks of endings that simd/halved_turn.hpp intersects.
#include "play/halves.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <utility>

namespace mm {
namespace {

constexpr double MIN_ENDINGS = 128;
constexpr double MAX_WASTE = 300;  // the most bits for each code; without repeats, most endings cannot follow a prefix
constexpr double MAX_BITS = 1 << 30;     // of one game
constexpr size_t WORTH_SHARING = 2000;   // prefixes
constexpr size_t TABLE_BYTES = 8 << 20;  // for each thread; all of 6x10 fits
constexpr size_t ROW_BYTES = 5 << 20;

double count_halves(const Board& board, int slots) { return count_codes(board.colors, slots, board.repeats); }

// Short endings let more prefixes be ruled out early, and long ones spread the cost of looking up a prefix's masks.
int slots_of_ending(const Board& board) {
    int back = 1;
    while (back < board.slots &&
           count_halves(board, back) < std::max(MIN_ENDINGS, count_halves(board, board.slots - back) / 16))
        ++back;
    return back;
}

// Calls `use` with the pegs and the multiset of every half that has `slots` more pegs, in order.
template <class Use>
void each_half(const Board& board, int slots, const Use& use, uint32_t pegs = 0, uint64_t multiset = 1) {
    if (!slots) return use(pegs, multiset);
    for (int color = 0; color < board.colors; ++color)
        if (board.repeats || multiset % PRIMES[color])
            each_half(board, slots - 1, use, pegs << (board.bits + 1) | uint32_t(color), multiset * PRIMES[color]);
}

// Calls `use` with each peg's color, and how many of that color came before it.
template <class Use>
void each_peg(uint64_t multiset, Use use) {
    for (int color = 0; multiset > 1; ++color)
        for (int earlier = 0; multiset % PRIMES[color] == 0; multiset /= PRIMES[color]) use(color, earlier++);
}

int peg_of(const Halves& halves, uint32_t ending, int slot) {
    return int(ending >> (halves.back - 1 - slot) * halves.bits & ((1u << halves.board.bits) - 1));
}

}  // namespace

bool Halves::suit(const Board& board) {
    if (!board.listed_secrets().empty() || board.scoring.fast_path == FastPath::NONE) return false;
    const int back = slots_of_ending(board), front = board.slots - back;
    return std::max(back, front) * (board.bits + 1) <= 32 &&
           count_halves(board, back) * count_halves(board, front) <= std::min(MAX_BITS, MAX_WASTE * board.size);
}

Halves::Halves(const Board& whole)
    : board(whole), back(slots_of_ending(board)), front(board.slots - back), bits(board.bits + 1),
      counts_colors(board.scoring.fast_path != FastPath::BLACKS_ONLY),
      marks_slots(board.scoring.fast_path == FastPath::WORDLE_MARKS) {
    for (int slot = 0; slot < std::max(front, back); ++slot) {
        const uint32_t spare = 1u << board.bits;
        peg_bits |= (spare - 1) << slot * bits;
        front_slots |= slot < front ? spare << slot * bits : 0;
        back_slots |= slot < back ? spare << slot * bits : 0;
    }
    std::unordered_map<uint64_t, uint32_t> places;
    each_half(board, front, [&](uint32_t pegs, uint64_t multiset) {
        auto [place, is_new] = places.try_emplace(multiset, uint32_t(multisets.size()));
        if (is_new) multisets.push_back(multiset);
        if (prefixes.size() % 64 == 0) all_prefixes.push_back(0);
        all_prefixes.back() |= uint64_t(1) << prefixes.size() % 64;
        prefixes.push_back({pegs, place->second});
    });
    each_half(board, back, [&](uint32_t pegs, uint64_t multiset) { endings.push_back({pegs, multiset}); });
    blocks = uint32_t((endings.size() + BLOCK_BITS - 1) / BLOCK_BITS);
    endings_each = uint32_t(board.size / prefixes.size());
    shares = prefixes.size() >= WORTH_SHARING;

    all_endings.resize(blocks);
    features.resize(occurrence(board.colors, 0));
    for (size_t ending = 0; ending < endings.size(); ++ending) {
        set_bit(all_endings.data(), ending);
        int colors[MAX_SLOTS];
        for (int slot = 0; slot < back; ++slot) {
            const int color = colors[slot] = peg_of(*this, endings[ending].pegs, slot);
            set_bit(&features[placing(color, slot)], ending);
            set_bit(&features[occurrence(color, int(std::count(colors, colors + slot, color)))], ending);
        }
    }
    if (board.repeats) return;
    followers.reserve(multisets.size() * blocks);
    for (uint64_t multiset : multisets) {
        uint8_t* const mask = as_bytes(&*followers.insert(followers.end(), all_endings.begin(), all_endings.end()));
        each_peg(multiset, [&](int color, int) {
            const uint8_t* holders = as_bytes(&features[occurrence(color, 0)]);
            for (size_t byte = 0, size = size_t(blocks) * LANES; byte < size; ++byte) mask[byte] &= ~holders[byte];
        });
    }
}

Code Halves::code_of(Cut code) const {
    uint64_t joined = uint64_t(prefixes[code.prefix].pegs) << back * bits | endings[code.ending].pegs;
    Pegs pegs{};
    for (int slot = board.slots; slot--; joined >>= bits) pegs[slot] = uint8_t(joined & ((1u << board.bits) - 1));
    return board.pack(pegs);
}

EndingTables::EndingTables(const Halves& board_halves)
    : halves(board_halves), table_(size_t(halves.back + 1 + (halves.shares ? 0 : halves.front)) * halves.blocks) {
    const Board& board = halves.board;
    const size_t row = halves.multisets.size();
    // Keep room for the most tables that one clue can need.
    const size_t for_a_clue = std::min(row, size_t(1) << board.slots) + 2;
    const double wanted = double(halves.endings.size()) * (halves.marks_slots ? 1 << halves.back : 1) +
                          2 * count_multisets(board.colors + 1, board.slots, true);
    const size_t tables = size_t(std::min(wanted, double(TABLE_BYTES / LANES / table_)));
    planes_room_ = (tables + 1) * table_;
    rows_room_ = size_t(std::min(wanted * double(row), double(ROW_BYTES / sizeof(uint32_t))));
    planes_.reset(new Plane[planes_room_ + for_a_clue * table_]);
    rows_.reset(new uint32_t[rows_room_ + row]);
    std::memset(planes_.get(), 0, table_ * LANES);
    while (size_t(1) << (64 - shift_) < 3 * (tables + for_a_clue)) --shift_;
    clear();
}

uint32_t EndingTables::insert(Bucket& free, uint64_t key, uint32_t start) {
    free = {key, start};
    is_full_ = 2 * ++used_buckets_ > buckets_.size() || planes_used_ > planes_room_ || rows_used_ > rows_room_;
    return start;
}

void EndingTables::clear() {
    buckets_.assign(size_t(1) << (64 - shift_), {});
    used_buckets_ = rows_used_ = 0;
    planes_used_ = table_;  // an empty table comes first
    is_full_ = false;
}

uint32_t EndingTables::make_blacks(uint32_t pegs, uint32_t slots) {
    size_t features[MAX_SLOTS];
    int count = 0;
    for (int slot = 0; slot < halves.back; ++slot)
        if (peg_of(halves, slots >> 1, slot)) features[count++] = halves.placing(peg_of(halves, pegs, slot), slot);
    return make_table(features, count);
}

uint32_t EndingTables::make_row() {
    std::fill_n(&rows_[rows_used_], halves.multisets.size(), 0u);
    return uint32_t(std::exchange(rows_used_, rows_used_ + halves.multisets.size()));
}

uint32_t EndingTables::make_entry(uint64_t unused, uint32_t prefix) {
    for (int slot = 0; slot < halves.front; ++slot, prefix >>= halves.bits) {
        const uint32_t prime = PRIMES[prefix & ((1u << halves.board.bits) - 1)];
        const uint64_t fewer = unused / prime;
        unused -= (unused - fewer) * (fewer * prime == unused);
    }
    Bucket& bucket = find(unused);
    if (bucket.key) return bucket.start;
    size_t features[MAX_SLOTS];
    int count = 0;
    uint32_t pegs = 0;
    each_peg(unused, [&](int color, int earlier) {
        ++pegs;
        if (earlier < halves.back) features[count++] = halves.occurrence(color, earlier);
    });
    return insert(bucket, unused, pegs + make_table(features, count) + pegs * halves.blocks * LANES);
}

// Builds the table that sorts the endings by how many of `features` they have, and returns its offset.
uint32_t EndingTables::make_table(const size_t* features, int count) {
    Plane* const table = &planes_[planes_used_];
    Plane* const rest = std::copy(halves.all_endings.begin(), halves.all_endings.end(), table);
    std::fill(rest, table + table_, Plane{});
    for (int feature = 0; feature < count; ++feature)
        add_feature(table, halves.blocks, std::min(feature + 1, halves.back), &halves.features[features[feature]]);
    return LANES * uint32_t(std::exchange(planes_used_, planes_used_ + table_));
}

HalvedGame::HalvedGame(const Halves& halves) {
    const size_t count = halves.prefixes.size();
    live.resize(halves.all_prefixes.size());
    starts.reset(new Start[count]);
    left.reset(new Plane[count * halves.blocks]);
    if (!halves.shares) return;
    owned.reset(new uint32_t[count]);
    earlier.reset(new Plane[count * halves.blocks]);
}

}  // namespace mm
