// Scores blocks of codes through the kernel, in the forms that the callers need.
#include "board/kernel.hpp"

namespace mm {
namespace {

constexpr size_t STRIP = 16;  // blocks

// Calls `score(first, count, low, high)` for a strip of blocks at a time, and joins the two bytes of each response.
template <class Score>
void widen(const Board& board, size_t blocks, Response* out, Score score) {
    Plane low[STRIP], high[STRIP];
    const bool wide = board.responses > 256;
    for (size_t first = 0; first < blocks; first += STRIP, out += STRIP * LANES) {
        const size_t count = std::min(STRIP, blocks - first);
        score(first, count, low, wide ? high : nullptr);
        if (!wide) std::copy_n(as_bytes(low), count * LANES, out);
        for (size_t i = 0; wide && i < count * LANES; ++i) out[i] = Response(as_bytes(high)[i] << 8 | as_bytes(low)[i]);
    }
}

}  // namespace

void score_pairs(const Board& board, Pairs pairs, Response* out) {
    widen(board, pairs.blocks, out, [&](size_t, size_t count, Plane* low, Plane* high) {
        pairs.blocks = count;
        kernel().score[board.scoring.index()](pairs, low, high);
        pairs.guesses += count * pairs.guess_step, pairs.secrets += count * pairs.secret_step;
    });
}

void score_secrets(const Board& board, Code guess, const Plane* secrets, size_t blocks, Response* out) {
    Plane guessed[MAX_SLOTS];
    for (int slot = 0; slot < board.slots; ++slot) std::fill_n(guessed[slot].lane, LANES, board.peg(guess, slot));
    score_pairs(board, {board.slots, blocks, guessed, 0, secrets, size_t(board.slots)}, out);
}

void score_guesses(const Board& board, Code secret, const Plane* guesses, size_t blocks, Response* out) {
    widen(board, blocks, out, [&](size_t first, size_t count, Plane* low, Plane* high) {
        score_guesses(board, secret, guesses + first * board.slots, count, low, high);
    });
}

void score_guesses(const Board& board, Code secret, const Plane* guesses, size_t blocks, Plane* low, Plane* high) {
    const Pegs pegs = board.unpack(secret);
    // Blacks and whites do not change when guess and secret change places.
    // `respond` is quicker for each block, but it must first prepare the code, which pays only for many blocks.
    if (board.scores_pegs && blocks > 8) return kernel().respond(board, {pegs, board.slots}, guesses, blocks, low);
    kernel().score[board.scoring.index()]({board.slots, blocks, guesses, size_t(board.slots), nullptr, 0, &pegs}, low,
                                          high);
}

}  // namespace mm
