// A listed guess is its index in the list, and every secret is in that list. So both index arrays of bits.
#include "deep/knots.hpp"

#include <mutex>

#include "board/kernel.hpp"
#include "platform/bits.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr size_t MAX_KNOTS = 1 << 15;  // a position is compared with all that start with one of its codes
constexpr size_t KNOT_BYTES = 1024;    // an allowance for all of a knot but its bits

}  // namespace

GuessSet::GuessSet(const Board& board, const Hints& hints) : blocks_(blocks_for(board.guess_count), ~0u) {
    blocks_.back() = first_lanes(board.guess_count - (blocks_.size() - 1) * LANES);
    if (hints.empty()) return;
    const Plane* guesses = board.listed_guesses().data();
    for (size_t block = 0; block < blocks_.size(); ++block)
        blocks_[block] &= hints.allow(guesses + block * board.slots);
}

size_t GuessSet::size() const {
    size_t count = 0;
    for (uint32_t lanes : blocks_) count += count_in_bytes(lanes) * 0x01010101u >> 24;
    return count;
}

std::vector<Code> GuessSet::list() const {
    std::vector<Code> guesses;
    for (size_t block = 0; block < blocks_.size(); ++block)
        for (uint32_t lanes = blocks_[block]; lanes; lanes &= lanes - 1)
            guesses.push_back(block * LANES + size_t(lowest_bit(lanes)));
    return guesses;
}

void GuessSet::remove(const GuessSet& others) {
    is_reduced_ = true;
    for (size_t block = 0; block < blocks_.size(); ++block) blocks_[block] &= ~others.blocks_[block];
}

void GuessSet::remove_those_that_split(const Position& position, Control& control) {
    const Board& board = *position.board;
    const Plane* guesses = board.listed_guesses().data();
    WorkMeter meter(control);
    for (size_t block = 0; block < blocks_.size(); ++block, guesses += board.slots) {
        Response first[LANES], other[LANES];
        for (size_t i = 0; i < position.size && blocks_[block]; ++i) {
            meter.spend(LANES);
            score_guesses(board, position.codes[i], guesses, 1, i ? other : first);
            if (!i) continue;
            Plane same;
            for (int lane = 0; lane < LANES; ++lane) same.lane[lane] = first[lane] == other[lane];
            blocks_[block] &= bits_of(same);
        }
    }
}

// The center is the code with the most close neighbors. The others follow by the slots that they share with it.
std::vector<Code> most_alike_first(const Position& position) {
    const Board& board = *position.board;
    auto likeness = [&](Code a, Code b) {
        uint64_t product = 1;
        for (int slot = 0; slot < board.slots; ++slot) product *= board.peg(a, slot) == board.peg(b, slot) ? 4 : 1;
        return product;
    };
    std::vector<Code> codes = position.codes;
    std::vector<uint64_t> sums(codes.size());
    for (size_t i = 0; i < codes.size(); ++i)
        for (Code other : codes) sums[i] += likeness(codes[i], other);
    const Code center = codes[size_t(std::max_element(sums.begin(), sums.end()) - sums.begin())];
    std::stable_sort(codes.begin(), codes.end(),
                     [&](Code a, Code b) { return likeness(a, center) > likeness(b, center); });
    return codes;
}

Knots::Knots(const Board& board, size_t bytes)
    : room_(std::min(MAX_KNOTS, bytes / (KNOT_BYTES + board.guess_count / 8))) {}

GuessSet Knots::add(const Position& knot, int left, Control& control) {
    GuessSet failing(*knot.board, knot.hints);
    failing.remove_those_that_split(knot, control);
    std::unique_lock lock(mutex_);
    if (!room_) return failing;
    --room_;
    by_first_code_[knot.codes[0]].push_back({knot.codes, left, failing});
    return failing;
}

GuessSet Knots::viable_guesses(const Position& position, int left) const {
    GuessSet viable(*position.board, position.hints);
    std::vector<uint8_t> possible(position.board->guess_count);
    for (Code code : position.codes) possible[code] = true;
    std::shared_lock lock(mutex_);
    for (Code code : position.codes) {
        const auto found = by_first_code_.find(code);
        if (found == by_first_code_.end()) continue;
        for (const Knot& knot : found->second) {
            bool applies = knot.too_few >= left - 1;
            for (Code member : knot.codes) applies &= possible[member];
            if (applies) viable.remove(knot.failing);
        }
    }
    return viable;
}

}  // namespace mm
