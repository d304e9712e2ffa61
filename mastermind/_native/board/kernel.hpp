// The kernel: the hot loops, as a table of function pointers.
//
// The loops are written once, in simd/, and compiled for each instruction set. Every folder calls them through this
// table and so need not include simd/, which itself depends on the types of the other folders. Every build gives the
// same results.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace mm {

// Defined in one_step/ and play/. The table of loops only passes them on.
struct MultisetSearch;
class Ranking;
struct Masks;
struct MaskedGame;
class EndingTables;
struct HalvedGame;

// A guess in the form that `Kernel::respond` needs: its pegs, and its `kinds` different colors with the count of each.
// `blacks` and `total` (blacks plus whites) start above zero if earlier slots have been scored already.
struct PreparedGuess {
    PreparedGuess(const Pegs& guess, int slot_count) : slots(slot_count), pegs(guess) {
        for (int slot = 0; slot < slots; ++slot) {
            int kind = 0;
            while (kind < kinds && color[kind] != pegs[slot]) ++kind;
            if (kind == kinds) color[kinds] = pegs[slot], count[kinds++] = 0;
            ++count[kind];
        }
    }

    int slots, kinds = 0, blacks = 0, total = 0;
    Pegs pegs, color, count;
};

// Some rows of a table of responses, which has a row for each possibility and a lane for each guess.
struct ResponseRows {
    static constexpr size_t MAX_CODES = 255;  // so that a byte can count them
    static constexpr int FEW_RESPONSES = 64;  // with more, a plain increment for each code counts part sizes quicker

    const Plane* of[MAX_CODES];
    size_t count;
    size_t high;  // where responses take two bytes: the block at which a row's high bytes start
    // The number of responses, and the most parts that any guess could make of these rows.
    int responses, most_parts;
    int capacity;  // the codes of a part beyond this many count as overflow; zero if overflow is not wanted
};

struct Kernel {
    const char* name;

    // The response, in blacks and whites, of each code in `count` blocks to one guess.
    void (*respond)(const Board&, const PreparedGuess&, const Plane* blocks, size_t count, Plane* out);

    // Clears the bit of each lane whose response is not `wanted`, and returns how many bits are left.
    size_t (*match)(const Plane* responses, size_t count, PegResponse wanted, uint32_t* lanes);

    // One thread's part of a multiset search. Offers `ranking` every guess that could enter it.
    void (*search_multisets)(MultisetSearch& search, Ranking& ranking);

    // Writes the excess (see simd/part_counter.hpp) of each guess in the blocks from `first` to `end`, and returns the
    // least. In place of an excess above `threshold`, it may give any smaller number that is still above `threshold`.
    int (*excess)(const ResponseRows&, size_t first, size_t end, int threshold, Plane* out);

    // Adds the part sizes of one block of guesses to `sizes`, which is indexed by response and then by lane. There may
    // be at most `ResponseRows::FEW_RESPONSES` responses.
    void (*add_part_sizes)(const ResponseRows&, size_t block, uint32_t* sizes);

    // A turn of random play, in its two forms. Keeps the possibilities that respond to the game's guess as its secret
    // does, and draws the next guess from them.
    void (*random_turn)(const Masks&, MaskedGame&, bool opening);
    void (*halved_turn)(EndingTables&, HalvedGame&, bool opening);
};

const Kernel& kernel();
std::vector<std::string> usable_kernels();  // the fastest first
bool use_kernel(const std::string& name);

// Scores one secret against `blocks` blocks of guesses, under any scoring, and writes a `Cell` for each guess. Byte
// cells must be aligned like planes. They get the low byte of each response, and `high`, unless null, the high byte.
template <class Cell>
void score_guesses(const Board& board, Code secret, const Plane* guesses, size_t blocks, Cell* out,
                   uint8_t* high = nullptr) {
    const int slots = board.slots;
    const Pegs pegs = board.unpack(secret);
    if (board.scores_pegs) {  // blacks and whites do not change when guess and secret change places
        const PreparedGuess prepared(pegs, slots);
        if (sizeof(Cell) == 1) return kernel().respond(board, prepared, guesses, blocks, reinterpret_cast<Plane*>(out));
        Plane bytes[16];
        for (size_t count; (count = std::min(blocks, std::size(bytes))); blocks -= count, guesses += count * slots) {
            kernel().respond(board, prepared, guesses, count, bytes);
            out = std::copy_n(as_bytes(bytes), count * LANES, out);
        }
        return;
    }
    Plane secrets[MAX_SLOTS];
    for (int slot = 0; slot < slots; ++slot) std::fill_n(secrets[slot].lane, LANES, pegs[slot]);
    for (size_t block = 0; block < blocks; ++block, guesses += slots, out += LANES) {
        if constexpr (sizeof(Cell) == sizeof(Response)) {
            board.scoring.block(slots, as_bytes(guesses), as_bytes(secrets), out);
        } else {
            Response wide[LANES];
            board.scoring.block(slots, as_bytes(guesses), as_bytes(secrets), wide);
            for (int lane = 0; lane < LANES; ++lane) out[lane] = uint8_t(wide[lane]);
            for (int lane = 0; high && lane < LANES; ++lane) high[block * LANES + lane] = uint8_t(wide[lane] >> 8);
        }
    }
}

}  // namespace mm
