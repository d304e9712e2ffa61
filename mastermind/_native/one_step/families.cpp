// One pass over the possibilities assigns each to a family, and a second pass fills the families' tables.
#include "one_step/families.hpp"

#include <algorithm>

#include "board/kernel.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr size_t MAX_COLOR_COUNTS = 4 << 20;  // entries
constexpr uint32_t MAX_COUNTED = 1 << 24;     // the largest count that a float holds exactly

// A hash table from a multiset to its family. The key is the product of a prime for each peg, which fits 64 bits on
// every board of up to MAX_CODES codes: the largest is 37^12.
class FamilyIndex {
public:
    explicit FamilyIndex(size_t most) {
        while (size_t(1) << bits_ < 2 * most) ++bits_;
        entries_.resize(size_t(1) << bits_);
    }

    uint32_t& family(uint64_t key, uint32_t if_new) {
        size_t place = size_t(key * GOLDEN >> (64 - bits_));
        while (entries_[place].key && entries_[place].key != key) place = (place + 1) & (entries_.size() - 1);
        if (!entries_[place].key) entries_[place] = {key, if_new};
        return entries_[place].family;
    }

private:
    struct Entry {
        uint64_t key;
        uint32_t family;
    };
    int bits_ = 1;
    std::vector<Entry> entries_;
};

}  // namespace

Families::Families(const Position& position, const std::vector<uint32_t>& weights, bool count_colors, Control& control)
    : two_rows(position.board->colors > ROW),
      digits(weights.empty() ? 0 : highest_bit(*std::max_element(weights.begin(), weights.end())) / DIGIT_BITS + 1),
      color_rows(uint32_t(position.board->slots << two_rows)), octet_rows(color_rows + 2 * digits) {
    const Board& board = *position.board;
    const int slots = board.slots, bits = board.bits;
    const size_t colors = size_t(board.colors);
    const Code mask = (1u << bits) - 1;
    WorkMeter meter(control);

    size_t most = position.size;
    if (most > FEW_CODES)
        most = size_t(std::min<double>(position.size, count_multisets(board.colors, slots, true) + 1));
    FamilyIndex families(most);
    list.reserve(most), occurrences.reserve(std::min<size_t>(most, FEW_CODES) * slots);
    places.resize(position.size);
    const int occurrences_each = board.occurrence(1, 0);
    uint8_t earlier[256] = {};
    for (Code code : position.codes) varying |= code ^ position.codes[0];
    for (uint32_t index = 0; index < position.size; ++index, meter.spend(20)) {
        const Code code = position.codes[index];
        uint64_t key = 1;
        Code rest = code;
        for (int slot = slots; slot--; rest >>= bits) key *= PRIMES[rest & mask];
        uint32_t& family = families.family(key, uint32_t(list.size()));
        if (family == list.size() || list[family].size == MAX_SIZE) {
            family = uint32_t(list.size());
            list.push_back({});
            uint16_t held[MAX_SLOTS];
            for (int slot = 0; slot < slots; ++slot) {
                const int color = int(code >> slot * bits & mask);
                held[slot] = uint16_t(color * occurrences_each + earlier[color]++);
            }
            for (int slot = 0; slot < slots; ++slot) earlier[code >> slot * bits & mask] = 0;
            occurrences.insert(occurrences.end(), held, held + slots);
        }
        places[index] = uint64_t(family) << 8 | list[family].size++;
        list[family].members |= 1u << index % FEW_CODES;
        list[family].weight += digits ? weights[index] : 1;
    }

    uint32_t all_rows = 0, whole = 0;
    for (Family& family : list) {
        family.octets = all_rows;
        all_rows += (family.size + 7) / 8 * octet_rows;
        whole += family.weight;
    }
    octets.resize(size_t(all_rows) * ROW);
    const size_t row = counts_row(slots);
    if (count_colors && whole <= MAX_COUNTED && list.size() * colors * row <= MAX_COLOR_COUNTS)
        color_counts.resize(list.size() * colors * row);
    float counts[MAX_SLOTS];
    for (int slot = 0; slot < slots; ++slot) counts[slot] = board.peg(varying, slot) != 0;
    for (uint32_t index = 0; index < position.size; ++index, meter.spend(20)) {
        const size_t family = places[index] >> 8, rank = places[index] & 255;
        uint8_t* const rows = &octets[(list[family].octets + rank / 8 * octet_rows) * ROW];
        float* const counted = color_counts.empty() ? nullptr : &color_counts[family * colors * row];
        const uint8_t bit = uint8_t(1 << rank % 8);
        const bool high = two_rows;
        const uint32_t weight = digits ? weights[index] : 1;
        for (int digit = 0; digit < digits; ++digit) {
            uint8_t* const sums = &rows[(color_rows + 2 * digit + rank % 8 / 4) * ROW];
            const uint8_t own = weight >> digit * DIGIT_BITS & ((1 << DIGIT_BITS) - 1);
            for (int members = 0; members < ROW; ++members) sums[members] += (members >> rank % 4 & 1) * own;
        }
        Code code = position.codes[index];
        for (int slot = slots; slot--; code >>= bits) {
            const size_t color = size_t(code & mask);
            rows[slot * ROW + color % ROW] |= bit;
            if (high) rows[(slots + slot) * ROW + color / ROW] |= bit;
            if (counted) counted[color * row + slot] += counts[slot] * float(weight);
        }
    }
}

std::vector<Plane> Families::totals(const Board& board, Plane* sizes, Control& control) const {
    const size_t blocks = blocks_for(board.multisets().list.size());
    std::vector<Plane> rows(list.size() * blocks);
    WorkMeter meter(control);
    for (size_t family = 0; family < list.size(); ++family, meter.spend(blocks * LANES))
        kernel().share_pegs(board, &occurrences[family * board.slots], int(list[family].size), &rows[family * blocks],
                            sizes);
    return rows;
}

}  // namespace mm
