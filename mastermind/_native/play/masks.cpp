// Builds the tables. A code is a set of features, and a table sorts the secrets by how many features they share with a
// guess.
#include "play/masks.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr uint32_t MAX_SIZE = 6000;  // secrets
constexpr double MAX_BYTES = 64 << 20;
constexpr size_t WORDS = BLOCK_BITS / 64;

double count_tables(const Board& board) {
    const int front = board.slots / 2;
    return std::min(3.0 * board.size, std::pow(board.colors, front) + std::pow(board.colors, board.slots - front) +
                                          count_multisets(board.colors, board.slots, board.repeats));
}

// Builds the tables for one field of the entries. Each bit of the field is a feature that a code may have.
class TableMaker {
public:
    TableMaker(Masks& masks, uint64_t Masks::Entry::* field)
        : masks_(masks), all_codes_(masks.blocks * WORDS), holders_(64, all_codes_) {
        for (size_t rank = 0; rank < masks.entries.size(); ++rank) {
            const uint64_t bit = uint64_t(1) << rank % 64;
            all_codes_[rank / 64] |= bit;
            for (uint64_t features = masks.entries[rank].*field; features; features &= features - 1)
                holders_[lowest_bit(features)][rank / 64] |= bit;
        }
    }

    // The start of the table that sorts the codes by how many of `features` they have.
    uint32_t table(uint64_t features) {
        auto [known, is_new] = made_.try_emplace(features, uint32_t(masks_.planes.size()));
        if (is_new) append(features);
        return known->second;
    }

private:
    void append(uint64_t features) {
        std::vector<std::vector<uint64_t>> having{all_codes_};
        for (; features; features &= features - 1) {
            const std::vector<uint64_t>& holders = holders_[lowest_bit(features)];
            having.emplace_back(holders.size());
            for (size_t count = having.size() - 1; count; --count) {
                uint64_t *more = having[count].data(), *fewer = having[count - 1].data();
                for (size_t word = 0; word < holders.size(); ++word) {
                    more[word] |= fewer[word] & holders[word];
                    fewer[word] &= ~holders[word];
                }
            }
        }
        const size_t start = masks_.planes.size(), blocks = masks_.blocks;
        masks_.planes.resize(start + (masks_.slots + 1) * blocks);
        for (size_t count = 0; count < having.size(); ++count)
            std::memcpy(&masks_.planes[start + count * blocks], having[count].data(), blocks * LANES);
    }

    Masks& masks_;
    std::vector<uint64_t> all_codes_;
    std::vector<std::vector<uint64_t>> holders_;  // for each feature, the codes that have it
    std::map<uint64_t, uint32_t> made_;
};

}  // namespace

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
