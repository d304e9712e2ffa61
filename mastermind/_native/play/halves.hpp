// Random play on large boards. A code is cut into a prefix and an ending. For each prefix that can still begin the
// secret, a game keeps a mask with a bit for each ending.
//
// The blacks of a code are those of its prefix plus those of its ending. Its key pegs (blacks plus whites) are the
// guess's pegs that the prefix uses up, plus those that the ending finds among the rest. So for each prefix, a clue
// keeps the endings that are in two masks: those with a certain number of blacks, and those that hold a certain number
// of pegs of some multiset. A few such masks serve all prefixes and all games. Prefixes and endings are both in order,
// so counting bits finds the same possibility that a list would have at that index.
//
// This relies on what a response means, so it serves only the scorings that have a `FastPath`. Compared with a list of
// the possibilities, it is about 30 times as quick on 6x10, and 50 times on 9x9.
#pragma once

#include <memory>
#include <vector>

#include "board/position.hpp"
#include "play/masks.hpp"

namespace mm {

// A board's codes, cut in two. Each packed peg has a spare bit above it, which `compare` uses. A multiset is a product
// of a prime for each peg, so the pegs that two multisets share are their greatest common divisor.
struct Halves {
    struct Prefix {
        uint32_t pegs;
        uint32_t multiset;  // an index in `multisets`
    };
    struct Ending {
        uint32_t pegs;
        uint64_t multiset;
    };
    struct Cut {
        uint32_t prefix, ending;  // indices in `prefixes` and `endings`
    };

    // Whether these rules can be played on halves, and more quickly than on lists.
    static bool suit(const Board& board);

    explicit Halves(const Board& board);

    Code code_of(Cut code) const;
    uint64_t multiset_of(Cut code) const {
        return multisets[prefixes[code.prefix].multiset] * endings[code.ending].multiset;
    }

    // Sets the spare bit of each slot in which two halves differ.
    uint32_t compare(uint32_t a, uint32_t b) const { return (a ^ b) + peg_bits; }

    // Where a mask starts in `features`: that of the endings with a color in a slot, and that of the endings with more
    // than so many pegs of a color.
    size_t placing(int color, int slot) const { return size_t(color * back + slot) * blocks; }
    size_t occurrence(int color, int more_than) const { return placing(board.colors + color, more_than); }

    const Board& board;
    const int back, front, bits;  // the slots of an ending and of a prefix, and the bits of a slot
    const bool counts_colors;     // a response tells more than the blacks
    const bool marks_slots;       // a response is Wordle's marks
    uint32_t peg_bits = 0, front_slots = 0, back_slots = 0;  // every bit of the pegs; and the spare bits of each half
    std::vector<Prefix> prefixes;
    std::vector<Ending> endings;
    std::vector<uint64_t> all_prefixes;  // a bit for each
    std::vector<uint64_t> multisets;     // of the prefixes
    uint32_t blocks;                     // in a mask
    uint32_t endings_each;               // the number of endings that may follow one prefix
    std::vector<Plane> all_endings, features;
    std::vector<Plane> followers;  // without repeats, by multiset of a prefix: the endings with none of its colors

    // Prefixes with the same multiset that got the same blacks from every guess keep the same endings. Where that is
    // common they share one mask, which on 9x9 cuts the time to a fifth and the memory to a third.
    bool shares;
};

// One thread's cache of masks of endings. They are built on first use, and all dropped when the cache is full.
//
// A table is a sequence of masks: the endings with no match, with one, and so on. It is identified by the offset of its
// first byte in `bytes`. Unless prefixes share masks, `front` empty masks lie between tables, so that a number of
// matches that no ending can have needs no range check.
class EndingTables {
public:
    static constexpr uint32_t UNUSED = LANES - 1;  // the low bits of an entry, which count the unused pegs

    explicit EndingTables(const Halves& board_halves);

    // Makes room for all that one clue can ask for. Earlier tables and rows may be lost.
    void make_room() {
        if (is_full_) clear();
    }

    // The table that sorts the endings by their blacks against `pegs`, counting only the given slots.
    uint32_t blacks(uint32_t pegs, uint32_t slots) {
        const uint64_t key = BLACKS | pegs | slots;
        Bucket& bucket = find(key);
        return bucket.key ? bucket.start : insert(bucket, key, make_blacks(pegs, slots));
    }

    // A guessed multiset has a row, with an entry for each multiset of a prefix. The entry is the number of guessed
    // pegs that the prefix leaves unused, plus the offset of the mask of the endings that match all those pegs. An
    // offset is a multiple of LANES, so the two do not overlap.
    uint32_t* row(uint64_t guessed) {
        Bucket& bucket = find(ROW | guessed);
        return &rows_[bucket.key ? bucket.start : insert(bucket, ROW | guessed, make_row())];
    }
    uint32_t entry(uint32_t* row, uint64_t guessed, Halves::Prefix prefix) {
        uint32_t& cached = row[prefix.multiset];
        return cached ? cached : cached = make_entry(guessed, prefix.pegs);
    }

    const uint8_t* bytes() const { return as_bytes(planes_.get()); }

    const Halves& halves;

private:
    // Flags in a key; a key without one is a multiset.
    static constexpr uint64_t BLACKS = uint64_t(1) << 63, ROW = uint64_t(1) << 62;

    struct Bucket {
        uint64_t key;
        uint32_t start;
    };

    Bucket& find(uint64_t key) {
        size_t place = size_t(key * GOLDEN >> shift_);
        while (buckets_[place].key != key && buckets_[place].key) place = (place + 1) & (buckets_.size() - 1);
        return buckets_[place];
    }
    uint32_t insert(Bucket& free, uint64_t key, uint32_t start);
    void clear();

    uint32_t make_blacks(uint32_t pegs, uint32_t slots);
    uint32_t make_row();
    uint32_t make_entry(uint64_t unused, uint32_t prefix);
    uint32_t make_table(const size_t* features, int count);

    const size_t table_;  // the planes of one table, including the empty masks after it
    std::vector<Bucket> buckets_;
    int shift_ = 64;
    bool is_full_ = false;
    size_t used_buckets_ = 0, planes_used_ = 0, planes_room_, rows_used_ = 0, rows_room_;
    std::unique_ptr<Plane[]> planes_;
    std::unique_ptr<uint32_t[]> rows_;
};

struct HalvedGame : RandomGame {
    struct Start {
        uint32_t prefix, before;  // `before` counts the possibilities with an earlier prefix
    };
    struct Kept {
        uint32_t mask, count;
    };

    explicit HalvedGame(const Halves& halves);

    bool is_won() const { return (played.prefix == hidden.prefix) & (played.ending == hidden.ending); }

    Halves::Cut hidden{}, played{};  // the secret and the guess, from the first turn on
    uint32_t start_count = 0, mask_count = 0;

    // The arrays are not compacted when a prefix is ruled out, since every later load would wait for the address of
    // that store. Only the memory pages that a game reaches are ever touched.
    std::vector<uint64_t> live;       // a bit for each prefix that can still begin the secret
    std::unique_ptr<Plane[]> left;    // the mask of endings of each prefix
    std::unique_ptr<Start[]> starts;  // for each prefix that was live before the last clue

    // If prefixes share masks: the index of each prefix's mask in `left`; the masks of the previous turn; and what
    // became of each of those, for each number of blacks in the prefix.
    std::unique_ptr<uint32_t[]> owned;
    std::unique_ptr<Plane[]> earlier;
    std::vector<Kept> kept;
};

}  // namespace mm
