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

// Defined in one_step/, deep/, play/ and sampling/. The table of loops only passes them on.
struct MultisetRows;
struct MultisetSearch;
class Ranking;
struct PartScreen;
struct SmallSet;
struct Masks;
struct MaskedGame;
class EndingTables;
struct HalvedGame;
namespace sampling {
struct Landscape;
struct Heat;
struct Walker;
}  // namespace sampling

// A guess in the form that `Kernel::respond` needs: its pegs, and its `kinds` different colors with the count of each.
// `blacks` and `total` (blacks plus whites) start above zero if earlier slots have been scored already.
struct PreparedGuess {
    PreparedGuess(const Pegs& guess, int slot_count) : slots(slot_count) {
        for (int slot = 0; slot < slots; ++slot) {
            // The guess was just written byte by byte, and reading it back in one wide copy is slower.
            pegs[slot] = guess[slot];
            int kind = 0;
            while (kind < kinds && color[kind] != pegs[slot]) ++kind;
            if (kind == kinds) color[kinds] = pegs[slot], count[kinds++] = 0;
            ++count[kind];
        }
    }

    int slots, kinds = 0, blacks = 0, total = 0;
    Pegs pegs, color, count;
};

// Blocks of guesses, each with a block of secrets. A step leads from one item of its array to the next that is used,
// and is zero to use the same item each time.
struct Pairs {
    int slots;
    size_t blocks;
    const Plane* guesses;
    size_t guess_step;
    const Plane* secrets;
    size_t secret_step;
    const Pegs* lone_secrets = nullptr;  // if `secrets` is null: single codes, each of which fills a block
};

// Some rows of a table of responses, which has a row for each possibility and a lane for each guess.
struct ResponseRows {
    static constexpr size_t MAX_CODES = 255;  // so that a byte can count them
    static constexpr int FEW_RESPONSES = 64;  // with more, a plain increment for each code counts part sizes quicker

    const Plane* of[MAX_CODES];
    size_t count;
    size_t high = 0;  // where responses take two bytes: the block at which a row's high bytes start
    // The number of responses, and the most parts that any guess could make of these rows.
    int responses, most_parts;
    int capacity;  // the codes of a part beyond this many count as overflow; zero if overflow is not wanted
};

struct Kernel {
    const char* name;

    // For each scoring, a function that writes the low byte of each pair's response. It also writes the high bytes,
    // unless `high` is null.
    using Score = void (*)(const Pairs&, Plane* low, Plane* high);
    const Score* score;

    // The response, in blacks and whites, of each code in `count` blocks to one guess. It is twice as quick as `score`.
    void (*respond)(const Board&, const PreparedGuess&, const Plane* blocks, size_t count, Plane* out);

    // Clears the bit of each lane whose response is not `wanted`, and returns how many bits are left.
    size_t (*match)(const Plane* responses, size_t count, PegResponse wanted, uint32_t* lanes);

    // One thread's part of a multiset search. Offers `ranking` every guess that could enter it.
    void (*search_multisets)(MultisetSearch& search, Ranking& ranking);

    // Whether some multiset sorts the codes with the `wanted` response into groups that all fit their room.
    bool (*any_multiset_fits)(PartScreen&, const Plane* responses, PegResponse wanted);

    // Scores the `secrets` of a small set against a block of guesses, in the form of `Score`, and returns a bit for
    // each guess that passes one of the set's tests. It stops early if none does.
    uint32_t (*scan_small_set)(const SmallSet&, const Pegs* secrets, const Plane* guesses, Plane* low, Plane* high);

    // Writes the excess (see simd/part_counter.hpp) of each guess in the blocks from `first` to `end`, and returns the
    // least. In place of an excess above `threshold`, it may give any smaller number that is still above `threshold`.
    int (*excess)(const ResponseRows&, size_t first, size_t end, int threshold, Plane* out);

    // One row of `Families::totals`, for a family of `copies` codes with the occurrences `held`. Unless `sizes` is
    // null, the copies are added to its groups, and must then fit a byte.
    void (*share_pegs)(const Board&, const uint16_t* held, int copies, Plane* shared, Plane* sizes);

    // Returns the set's rough bound, as an excess (see deep/multiset_table.hpp). Also writes the bound of each
    // multiset, unless `out` is null.
    int (*bound_multisets)(const MultisetRows&, Plane* out);

    // Writes the excess of each arrangement of the multiset in `lane`, without overflow, and returns the least. It may
    // stop at an excess of at most `enough`. `pegs` has a plane for each code and slot.
    int (*bound_arrangements)(const MultisetRows&, const Plane* pegs, const Multiset&, size_t lane, int enough,
                              Plane* out);

    // A bit for each lane that is at least `lowest` and at most `highest`.
    uint32_t (*between)(const Plane&, int lowest, int highest);

    // Adds the part sizes of one block of guesses to `sizes`, which is indexed by response and then by lane. With
    // `weights`, one for each row, a size is their sum.
    void (*add_part_sizes)(const ResponseRows&, size_t block, const uint32_t* weights, uint32_t* sizes);

    // For one block of guesses, sums the weights of the codes that follow another in their part, and once more of those
    // that follow `capacity` others. False, with `sums` unfinished, if all sums are above `limit`.
    bool (*weigh_followers)(const ResponseRows&, size_t block, const uint32_t* weights, int32_t limit, int32_t* sums);

    // A turn of random play, in its two forms. Keeps the possibilities that respond to the game's guess as its secret
    // does, and draws the next guess from them.
    void (*random_turn)(const Masks&, MaskedGame&, bool opening);
    void (*halved_turn)(EndingTables&, HalvedGame&, bool opening);

    // Tries `steps` pairs of steps of annealing, and sets the walker's distance. It may stop at a code that fits.
    void (*walk)(const sampling::Landscape&, const sampling::Heat&, int steps, bool until_fit, sampling::Walker&,
                 Stream&);
};

const Kernel& kernel();
std::vector<std::string> usable_kernels();  // the fastest first
bool use_kernel(const std::string& name);

// These write a response for each lane of each block, under any scoring.
void score_pairs(const Board& board, Pairs pairs, Response* out);
void score_secrets(const Board& board, Code guess, const Plane* secrets, size_t blocks, Response* out);
void score_guesses(const Board& board, Code secret, const Plane* guesses, size_t blocks, Response* out);

// The same with the low byte of each response in `low`, and the high byte in `high` unless that is null.
void score_guesses(const Board& board, Code secret, const Plane* guesses, size_t blocks, Plane* low,
                   Plane* high = nullptr);

// Scores each of `count` secrets against one block of guesses, in the form of `Kernel::Score`.
inline void score_block(const Board& board, const Plane* guesses, const Pegs* secrets, size_t count, Plane* low,
                        Plane* high) {
    kernel().score[board.scoring.index()]({board.slots, count, guesses, 0, nullptr, 1, secrets}, low, high);
}

}  // namespace mm
