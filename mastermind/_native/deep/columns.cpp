// Assigns each guess to a run, and sorts each run by counting. `played` holds every color where the rules do not let
// unplayed colors be exchanged, and there is then only one run.
#include "deep/columns.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace mm {

Columns::Columns(const Board& board, const std::vector<Code>& codes, const Colors& played)
    : board_(board), runs_(size_t(board.colors) + 1) {
    std::fill_n(before_, 256, NO_COLOR);
    if (!board.can_swap_absent_colors()) return;
    for (Code code : codes) add_colors(board, code, present_);
    uint8_t last[2] = {NO_COLOR, NO_COLOR};  // the last absent color, and the last present but unplayed one
    for (int color = 0; color < board.colors; ++color) {
        if (present_[color] && played[color]) continue;
        before_[color] = std::exchange(last[present_[color]], uint8_t(color));
        any_ |= before_[color] != NO_COLOR;
    }
}

size_t Columns::most() const {
    if (board_.only_possible_guesses()) return 0;
    const double colors = double(present_.count()) + (board_.guesses_repeat() ? 1 : board_.slots);
    return any_ ? size_t(std::min<double>(board_.guess_count, std::pow(colors, board_.slots))) : board_.guess_count;
}

void Columns::add(Code guess, int parts) {
    size_t run = 0;
    if (any_) {
        const Code mask = (Code(1) << board_.bits) - 1;
        uint8_t pegs[MAX_SLOTS];
        for (int slot = 0; slot < board_.slots; ++slot) {
            const uint8_t color = pegs[slot] = uint8_t(guess >> (board_.slots - 1 - slot) * board_.bits & mask);
            if (before_[color] == NO_COLOR) continue;
            bool in_order = false;
            for (int earlier = 0; earlier < slot; ++earlier) in_order |= pegs[earlier] == before_[color];
            // Where colors may repeat, one absent color stands for all.
            if (!present_[color] && (!in_order || board_.guesses_repeat())) return;
            if (!in_order) run = std::max<size_t>(run, color + 1);
        }
    }
    runs_[run].push_back({guess, parts});
}

std::vector<Columns::Run> Columns::lay_out(std::vector<Code>& guesses, std::vector<int>& parts) const {
    std::vector<Run> runs;
    for (size_t index = 0; index < runs_.size(); ++index) {
        const std::vector<Column>& run = runs_[index];
        if (run.empty()) continue;
        std::vector<size_t> places(size_t(board_.responses) + 2);  // a counting sort, most parts first
        for (const Column& column : run) ++places[size_t(board_.responses - column.parts) + 1];
        places[0] = guesses.size();
        std::partial_sum(places.begin(), places.end(), places.begin());

        const size_t first = guesses.size() / LANES, end = first + blocks_for(run.size());
        guesses.resize(end * LANES, NO_CODE);
        parts.resize(end);
        for (const Column& column : run) {
            const size_t place = places[size_t(board_.responses - column.parts)]++;
            guesses[place] = column.guess;
            if (place % LANES == 0) parts[place / LANES] = column.parts;
        }
        runs.push_back({index ? before_[index - 1] : NO_COLOR, index ? uint8_t(index - 1) : NO_COLOR, first, end});
    }
    return runs;
}

}  // namespace mm
