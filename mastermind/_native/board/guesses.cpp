#include "board/guesses.hpp"

#include <algorithm>

namespace mm {

std::vector<Code> GuessWalk::listed() const {
    if (!board_.only_possible_guesses()) return board_.all_guesses();
    std::vector<Code> codes = position_.codes;
    if (position_.from_list) std::sort(codes.begin(), codes.end());
    return codes;
}

GuessWalk::GuessWalk(const Position& position, bool thorough, Control& control)
    : position_(position), board_(*position.board), meter_(control),
      thorough_(thorough && board_.has_symmetric_guesses()),
      generates_(!board_.lists_guesses() && !(board_.only_possible_guesses() && position.listed)) {
    if (thorough_ || generates_) symmetry_.emplace(position.symmetry());
    if (thorough_) symmetry_->find_relabelings();
    for (int color = 0; generates_ && color < board_.colors; ++color) {
        if (symmetry_->before(color) == color) continue;  // an earlier absent color stands for this one
        stock_.color[stock_.kinds] = uint8_t(color);
        stock_.left[stock_.kinds++] = uint8_t(board_.guesses_repeat() ? board_.slots : 1);
    }
}

std::vector<Code> GuessWalk::list() {
    std::vector<Code> codes;
    each([&](Code code) { codes.push_back(code); });
    return codes;
}

}  // namespace mm
