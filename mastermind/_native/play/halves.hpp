// Random play on large boards: for each prefix that can still begin the secret, a bit for each ending.
//
// The blacks of a code are those of its prefix plus those of its ending. Its key pegs in all are the
// guess's pegs that the prefix uses up, plus those that the ending finds among the rest. So a clue keeps
// the endings that lie in two masks: one of those with so many blacks, and one of those that hold so
// many pegs of some multiset. Few masks serve all prefixes and all games. Prefixes and endings are both
// in order, so counting bits finds the very possibility that a list would have at that place.
//
// Against a list of the possibilities, that is some 30 times as quick on 6x10, and 50 times on 9x9.
#pragma once

#include <memory>
#include <numeric>
#include <vector>

#include "board/position.hpp"
#include "play/masks.hpp"

namespace mm {

// A board's codes, cut in two. Each peg has a spare bit above it, into which a difference carries. A
// multiset is a product of primes, one for each color: what two share is their greatest common divisor.
struct Halves {
    struct Prefix {
        uint32_t pegs;
        uint32_t multiset;  // its place in `multisets`
    };
    struct Ending {
        uint32_t pegs;
        uint64_t multiset;
    };
    struct Cut {
        uint32_t prefix, ending;  // their places
    };

    // Whether these rules can be played so, and more quickly than on lists.
    static bool suit(const Board& board);

    explicit Halves(const Board& board);

    uint64_t multiset_of(Cut code) const {
        return multisets[prefixes[code.prefix].multiset] * endings[code.ending].multiset;
    }

    // Sets the spare bit of each slot in which two halves differ.
    uint32_t compare(uint32_t a, uint32_t b) const { return (a ^ b) + peg_bits; }

    // Where masks start in `facts`: the endings with a color in a slot, and with more than so many of it.
    size_t placing(int color, int slot) const { return size_t(color * back + slot) * blocks; }
    size_t holding(int color, int more_than) const { return placing(board.colors + color, more_than); }

    const Board& board;
    const int back, front, bits;  // the slots of an ending and of a prefix, and the bits of a slot
    const bool counts_colors;     // a response tells more than the blacks
    const bool marks_slots;       // a response is Wordle's marks
    uint32_t peg_bits = 0, front_slots = 0, back_slots = 0;  // the slots as their spare bits
    std::vector<Prefix> prefixes;
    std::vector<Ending> endings;
    std::vector<uint64_t> all_prefixes;  // a bit for each
    std::vector<uint64_t> multisets;     // of the prefixes
    uint32_t blocks;                     // in a mask
    uint32_t endings_each;               // that may follow one prefix
    std::vector<Plane> everyone, facts;
    std::vector<Plane> followers;  // without repeats, a mask for each multiset: the endings of other colors

    // Prefixes of one multiset that got the same blacks from every guess keep the same endings. Where
    // that is common they share one mask, which takes a fifth of the time and a third of the memory on 9x9.
    bool shares;
};

// One thread's masks of endings. They are made on first use, and forgotten when they fill their room.
//
// A table is a row of masks: the endings with no match, with one, and so on. It is known by its first
// byte's place in `bytes`. Unless prefixes share, tables lie `front` empty masks apart, so that a number
// of matches that no ending has needs no test.
class EndingTables {
public:
    static constexpr uint32_t UNUSED = LANES - 1;  // the bits of an entry that count pegs

    explicit EndingTables(const Halves& board_halves);

    // Makes room for all that one clue can ask for. Earlier tables and rows may be lost.
    void make_room() {
        if (is_full_) forget();
    }

    // The table of blacks against some slots of an ending.
    uint32_t blacks(uint32_t pegs, uint32_t slots) {
        const uint64_t key = BLACKS | pegs | slots;
        Known& known = find(key);
        return known.key ? known.start : remember(known, key, make_blacks(pegs, slots));
    }

    // A guessed multiset has a row, with an entry for each multiset of a prefix. That is the number of pegs
    // that the prefix leaves unused, plus the start of the mask of endings that match them all.
    uint32_t* row(uint64_t guessed) {
        Known& known = find(ROW | guessed);
        return &rows_[known.key ? known.start : remember(known, ROW | guessed, make_row())];
    }
    uint32_t entry(uint32_t* row, uint64_t guessed, Halves::Prefix prefix) {
        uint32_t& known = row[prefix.multiset];
        return known ? known : known = make_entry(guessed, prefix.pegs);
    }

    const uint8_t* bytes() const { return as_bytes(planes_.get()); }

    const Halves& halves;

private:
    static constexpr uint64_t BLACKS = uint64_t(1) << 63, ROW = uint64_t(1) << 62;  // else a key is a multiset

    struct Known {
        uint64_t key;
        uint32_t start;
    };

    Known& find(uint64_t key) {
        size_t place = size_t(key * GOLDEN >> shift_);
        while (known_[place].key != key && known_[place].key) place = (place + 1) & (known_.size() - 1);
        return known_[place];
    }
    uint32_t remember(Known& free, uint64_t key, uint32_t start);
    void forget();

    uint32_t make_blacks(uint32_t pegs, uint32_t slots);
    uint32_t make_row();
    uint32_t make_entry(uint64_t unused, uint32_t prefix);
    uint32_t make_table(const size_t* facts, int count);

    const size_t table_;  // planes, with the empty ones after it
    std::vector<Known> known_;
    int shift_ = 64;
    bool is_full_ = false;
    size_t known_count_ = 0, planes_used_ = 0, planes_room_, rows_used_ = 0, rows_room_;
    std::unique_ptr<Plane[]> planes_;
    std::unique_ptr<uint32_t[]> rows_;
};

struct HalvedGame : RandomGame {
    struct Start {
        uint32_t prefix, before;  // the possibilities with an earlier prefix
    };
    struct Kept {
        uint32_t mask, count;
    };

    explicit HalvedGame(const Halves& halves);

    bool is_won() const { return (played.prefix == hidden.prefix) & (played.ending == hidden.ending); }

    Halves::Cut hidden{}, played{};  // the secret and the guess, from the first turn on
    uint32_t start_count = 0, mask_count = 0;

    // Nothing is moved up when a prefix dies, since every later load would wait for that store's address.
    // Only the pages that a game reaches are ever touched.
    std::vector<uint64_t> live;       // a bit for each prefix
    std::unique_ptr<Plane[]> left;    // its endings
    std::unique_ptr<Start[]> starts;  // of those that were live before the last clue

    // If prefixes share: which mask of `left` each has, the masks of the turn before, and what became of
    // each of those for each number of blacks.
    std::unique_ptr<uint32_t[]> owned;
    std::unique_ptr<Plane[]> earlier;
    std::vector<Kept> kept;
};

}  // namespace mm
