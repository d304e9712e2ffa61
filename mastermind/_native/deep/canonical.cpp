// Counts each color in each slot, sorts the slots and then the colors by those counts, and hashes the rewritten codes.
#include "deep/canonical.hpp"

namespace mm {
namespace {

constexpr int MAX_CELLS = 1024;  // slots times colors; only the very largest boards come near
constexpr int INDEX_BITS = 8;

// The index of each signature in the order of their high bits. For so few, counting is quicker than sorting. The keys
// have 31 bits, which every instruction set can compare several at a time.
void places_of(const uint64_t* signatures, int count, int* places) {
    int32_t keys[MAX_COLORS];
    for (int i = 0; i < count; ++i) {
        const int32_t high_bits = int32_t(signatures[i] >> (64 - (31 - INDEX_BITS)));
        keys[i] = high_bits << INDEX_BITS | i;
    }
    for (int i = 0; i < count; ++i) {
        int place = 0;
        for (int other = 0; other < count; ++other) place += keys[other] < keys[i];
        places[i] = place;
    }
}

// `item(i)` is the index of the set's code number i in `codes`, and in `weights` if the board has any.
template <class ItemAt>
Fingerprint canonical_of(const Board& board, const Code* codes, const uint32_t* weights, uint32_t size, ItemAt item) {
    const int slots = board.slots, colors = board.colors, bits = board.bits;
    const Code mask = (Code(1) << bits) - 1;
    uint64_t cells[MAX_CELLS];  // by slot from the last, then by color
    std::fill_n(cells, slots * colors, uint64_t(0));
    for (uint32_t i = 0; i < size; ++i) {
        Code code = codes[item(i)];
        for (int slot = 0; slot < slots; ++slot, code >>= bits) ++cells[slot * colors + int(code & mask)];
    }

    // Slots and colors are sorted by signatures: hashes that do not depend on the names of colors or the order of
    // slots.
    uint64_t by_slot[MAX_SLOTS] = {}, by_color[MAX_COLORS];
    for (int color = 0; color < colors; ++color) {
        const uint64_t* first = cells + color;
        uint64_t spread = 0;
        for (int slot = 0; slot < slots; ++slot) spread += first[slot * colors] * (first[slot * colors] + 77);
        spread = mix(spread);
        for (int slot = 0; slot < slots; ++slot)
            by_slot[slot] += (spread ^ first[slot * colors]) * first[slot * colors];
    }
    int places[MAX_SLOTS], names[MAX_COLORS];
    places_of(by_slot, slots, places);
    std::fill_n(by_color, colors, uint64_t(0));
    for (int slot = 0; slot < slots; ++slot) {
        const uint64_t factor = mix(uint64_t(places[slot]) + 1);
        for (int color = 0; color < colors; ++color) by_color[color] += cells[slot * colors + color] * factor;
    }
    places_of(by_color, colors, names);

    for (int slot = 0; slot < slots; ++slot)
        for (int color = 0; color < colors; ++color)
            cells[slot * colors + color] = Code(names[color]) << places[slot] * bits;
    Fingerprint fingerprint;
    for (uint32_t i = 0; i < size; ++i) {
        Code code = codes[item(i)], image = 0;
        for (int slot = 0; slot < slots; ++slot, code >>= bits) image |= cells[slot * colors + int(code & mask)];
        const Fingerprint own = Fingerprint::of(image);
        fingerprint += board.is_weighted() ? own.times(mix(weights[item(i)]) | 1) : own;
    }
    return fingerprint;
}

}  // namespace

bool has_canonical_forms(const Board& board) {
    return board.images_have_equal_totals() && board.slots * board.colors <= MAX_CELLS;
}

Fingerprint canonical_fingerprint(const Set& set) {
    const GuessSource& source = *set.source;
    return canonical_of(source.board, source.codes.data(), source.weights.data(), set.size,
                        [items = set.items](uint32_t i) { return items[i]; });
}

Fingerprint canonical_fingerprint(const Board& board, const std::vector<Code>& codes) {
    return canonical_of(board, codes.data(), nullptr, uint32_t(codes.size()), [](uint32_t i) { return i; });
}

}  // namespace mm
