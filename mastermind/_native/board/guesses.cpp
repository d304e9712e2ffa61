#include "board/guesses.hpp"

#include <algorithm>
#include <bitset>
#include <utility>

#include "platform/compiler.hpp"

namespace mm {

std::vector<Code> GuessWalk::listed() const {
    std::vector<Code> codes;
    if (position_.only_possible_guesses()) {
        codes = position_.codes;
        if (position_.from_list) std::sort(codes.begin(), codes.end());
        return codes;
    }
    const Plane* block = board_.listed_guesses().data();
    for (size_t first = 0; first < board_.guess_count; first += LANES, block += board_.slots) {
        uint32_t lanes = position_.hints.allow(block) & first_lanes(board_.guess_count - first);
        for (; lanes; lanes &= lanes - 1) codes.push_back(first + size_t(lowest_bit(lanes)));
    }
    return codes;
}

GuessWalk::GuessWalk(const Position& position, bool thorough, Control& control)
    : position_(position), board_(*position.board), meter_(control),
      thorough_(thorough && board_.has_symmetric_guesses()),
      generates_(!board_.lists_guesses() && !(position.only_possible_guesses() && position.listed)) {
    if (thorough_ || generates_) symmetry_.emplace(position.symmetry());
    if (thorough_) symmetry_->find_relabelings();
    for (int color = 0; generates_ && color < board_.colors; ++color) {
        if (symmetry_->before(color) == color) continue;  // an earlier absent color stands for this one
        for (const Hints::Hint& hint : position.hints)
            if (hint.slots == 1 && hint.color != color) symmetry_->skip(hint.first, color);
        stock_.color[stock_.kinds] = uint8_t(color);
        stock_.left[stock_.kinds++] = uint8_t(board_.guesses_repeat() ? board_.slots : 1);
    }
}

void GuessWalk::skip_equivalent_pegs() {
    if (!generates_ || !board_.can_swap_absent_pegs()) return;
    const bool swaps_unplayed = board_.can_swap_unplayed_pegs() && !position_.from_list;
    for (int slot = 0; slot < board_.slots; ++slot, meter_.spend(position_.codes.size())) {
        std::bitset<256> present, played;
        for (Code code : position_.codes) present[board_.peg(code, slot)] = true;
        for (const Clue& clue : position_.clues) played[board_.peg(clue.guess, slot)] = true;
        bool has_absent = false, has_unplayed = false;
        for (int color = 0; color < board_.colors; ++color) {
            const bool absent = position_.listed && !present[color], unplayed = swaps_unplayed && !played[color];
            if ((absent || unplayed) && std::exchange(absent ? has_absent : has_unplayed, true))
                symmetry_->skip(slot, color);
        }
    }
}

std::vector<uint8_t> GuessWalk::colors_for(int slot) const {
    std::vector<uint8_t> colors;
    colors.reserve(size_t(stock_.kinds));
    for (int kind = 0; kind < stock_.kinds; ++kind)
        if (!symmetry_->skips(slot, stock_.color[kind])) colors.push_back(stock_.color[kind]);
    return colors;
}

std::vector<Code> GuessWalk::list() {
    std::vector<Code> codes;
    each([&](Code code) { codes.push_back(code); });
    return codes;
}

}  // namespace mm
