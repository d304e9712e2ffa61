// The guesses come from `GuessWalk`, except where they are in a list already.
#include "one_step/batches.hpp"

#include <algorithm>
#include <cstring>

#include "board/guesses.hpp"

namespace mm {
namespace {

// With fewer possibilities than this, a test for symmetry costs more than scoring the guess.
constexpr uint32_t THOROUGH_FROM = 150;
constexpr size_t MAX_ENDINGS = 64;

}  // namespace

void Batches::of(const std::vector<Code>& guesses) {
    for (size_t start = 0; start < guesses.size(); start += width_) {
        const size_t count = std::min(width_, guesses.size() - start);
        if (start) control_.report(start, guesses.size());
        if (!take_({board_.transpose(&guesses[start], count, board_.slots).data(), count})) return;
    }
}

void Batches::of_all_allowed() {
    const bool thorough = position_.size >= THOROUGH_FROM;
    if (position_.only_possible_guesses() && position_.listed)
        return thorough || position_.from_list ? of(GuessWalk(position_, thorough, control_).list())
                                               : of(position_.codes);
    if (!board_.lists_guesses()) return of_board(thorough);
    if (!position_.hints.empty()) return of(GuessWalk(position_, false, control_).list());
    const std::vector<Plane>& blocks = board_.listed_guesses();
    for (size_t start = 0; start < board_.guess_count; start += width_) {
        control_.report(start, board_.guess_count);
        if (!take_({&blocks[start / LANES * board_.slots], std::min(width_, board_.guess_count - start)})) return;
    }
}

// Writes the generated guesses straight into blocks, without packing each one into an integer.
void Batches::of_board(bool thorough) {
    const int slots = board_.slots;
    GuessWalk walk(position_, thorough, control_);
    walk.skip_equivalent_pegs();
    Pegs highest;
    highest.fill(uint8_t(board_.colors - 1));

    // If no guess needs a test, the walk fills only the first `front` slots, and all their endings are copied at once.
    int front = slots;
    size_t endings = 1;
    uint8_t ending[MAX_SLOTS][MAX_ENDINGS] = {};
    while (walk.has_free_endings() && front > 1) {
        const std::vector<uint8_t> colors = walk.colors_for(front - 1);
        if (endings * colors.size() > MAX_ENDINGS) break;
        --front;
        for (size_t kind = 0; kind < colors.size(); ++kind) {
            std::fill_n(&ending[front][kind * endings], endings, colors[kind]);
            for (int slot = front + 1; kind && slot < slots; ++slot)
                std::copy_n(ending[slot], endings, &ending[slot][kind * endings]);
        }
        endings *= colors.size();
    }

    const size_t room = width_ + 2 * MAX_ENDINGS;
    std::vector<uint8_t> rows(slots * room);  // by slot and guess
    std::vector<Plane> blocks(width_ / LANES * slots);
    size_t count = 0;
    auto hand_over = [&] {
        const size_t taken = std::min(count, width_);
        for (int slot = 0; slot < slots; ++slot) {
            uint8_t* const row = &rows[slot * room];
            for (size_t block = 0; block < blocks_for(taken); ++block)
                std::memcpy(&blocks[block * slots + slot], row + block * LANES, LANES);
            std::memmove(row, row + taken, count - taken);
        }
        count -= taken;
        if (!take_({blocks.data(), taken})) walk.stop(), count = 0;
    };
    walk.generate(front, [&](const Pegs& pegs) {
        uint8_t* place = &rows[count];
        if (front == slots) {
            for (int slot = 0; slot < slots; ++slot, place += room) *place = pegs[slot];
        } else {
            for (int slot = 0; slot < front; ++slot, place += room) std::memset(place, pegs[slot], MAX_ENDINGS);
            for (int slot = front; slot < slots; ++slot, place += room) std::memcpy(place, ending[slot], MAX_ENDINGS);
        }
        for (count += endings; count >= width_; hand_over()) control_.report(board_.pack(pegs), board_.pack(highest));
    });
    if (count) hand_over();
}

}  // namespace mm
