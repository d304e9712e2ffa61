// Builds the tables. A code is a set of features, and a table sorts the secrets by how many features they share with a
// guess.
#include "play/masks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr uint32_t MAX_SIZE = 6000;  // secrets
constexpr double MAX_BYTES = 64 << 20;

double count_tables(const Board& board) {
    const int front = board.slots / 2;
    return std::min(3.0 * board.size, std::pow(board.colors, front) + std::pow(board.colors, board.slots - front) +
                                          count_multisets(board.colors, board.slots, board.repeats));
}

// Builds the tables for one field of the entries. Each bit of the field is a feature that a code may have.
class TableMaker {
public:
    TableMaker(Masks& masks, uint64_t Masks::Entry::* field)
        : masks_(masks), blocks_(masks.blocks), all_codes_(blocks_), holders_(64 * blocks_) {
        for (size_t rank = 0; rank < masks.entries.size(); ++rank) {
            set_bit(all_codes_.data(), rank);
            for (uint64_t features = masks.entries[rank].*field; features; features &= features - 1)
                set_bit(&holders_[lowest_bit(features) * blocks_], rank);
        }
    }

    // The start of the table that sorts the codes by how many of `features` they have.
    uint32_t table(uint64_t features) {
        auto [known, is_new] = made_.try_emplace(features, uint32_t(masks_.planes.size()));
        if (!is_new) return known->second;
        masks_.planes.resize(known->second + (masks_.slots + 1) * blocks_);
        Plane* const first = &masks_.planes[known->second];
        std::copy(all_codes_.begin(), all_codes_.end(), first);
        for (int count = 1; features; features &= features - 1, ++count)
            add_feature(first, blocks_, count, &holders_[lowest_bit(features) * blocks_]);
        return known->second;
    }

private:
    Masks& masks_;
    const size_t blocks_;
    std::vector<Plane> all_codes_;
    std::vector<Plane> holders_;  // for each feature, a mask of the codes that have it
    std::map<uint64_t, uint32_t> made_;
};

}  // namespace

void add_feature(Plane* table, size_t blocks, int most, const Plane* holders) {
    const size_t size = blocks * LANES;
    const uint8_t* const moving = as_bytes(holders);
    for (int count = most; count; --count) {
        uint8_t *const more = as_bytes(table + count * blocks), *const fewer = more - size;
        for (size_t byte = 0; byte < size; ++byte) {
            more[byte] |= fewer[byte] & moving[byte];
            fewer[byte] &= ~moving[byte];
        }
    }
}

bool Masks::pays_off(const Board& board, uint64_t games) {
    const double tables = count_tables(board);
    return board.scores_pegs && board.size <= MAX_SIZE && board.slots * board.colors <= 64 &&
           tables * (board.slots + 1) * (board.size + BLOCK_BITS) / 8 <= MAX_BYTES && double(games) >= tables;
}

Masks::Masks(const Board& board) : slots(board.slots), blocks((board.size + BLOCK_BITS - 1) / BLOCK_BITS) {
    for (Code code : board.all_secrets()) {
        Entry entry{};
        uint8_t earlier[64] = {};
        for (int slot = 0; slot < board.slots; ++slot) {
            const int color = board.peg(code, slot);
            entry.placed |= uint64_t(1) << (slot * board.colors + color);
            entry.held |= uint64_t(1) << board.occurrence(color, earlier[color]++);
        }
        entries.push_back(entry);
    }
    planes.reserve(size_t(count_tables(board) + 2) * (slots + 1) * blocks);
    TableMaker by_slot(*this, &Entry::placed), by_color(*this, &Entry::held);
    const uint64_t front = (uint64_t(1) << slots / 2 * board.colors) - 1;
    for (Entry& entry : entries) entry.front = by_slot.table(entry.placed & front);
    for (Entry& entry : entries) entry.back = by_slot.table(entry.placed & ~front);
    for (Entry& entry : entries) entry.multiset = by_color.table(entry.held);
}

}  // namespace mm
