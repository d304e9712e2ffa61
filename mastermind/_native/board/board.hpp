// The rules of a game in native form: which codes are secrets, which may be guessed, how they score, and which
// symmetries that leaves. Other code asks the board these questions, and does not work them out for itself.
//
// A code's integer packs its pegs, with the first slot in the highest bits. Where every guess comes from a list, the
// integer is the index in that list instead, so that long words of many letters fit. Both keep the order of the codes.
#pragma once

#include <utility>
#include <vector>

#include "board/code.hpp"
#include "board/scoring.hpp"
#include "platform/checked.hpp"
#include "platform/lazy.hpp"
#include "platform/random.hpp"

namespace mm {

constexpr uint32_t MAX_CODES = 1'000'000'000;
// Of all secrets together. Up to here, rounding never makes a split cost more entropy than no split.
constexpr uint32_t MAX_WEIGHT = 100'000'000;

// The numbers of codes and of multisets with `slots` pegs. A multiset is a code's colors without their order.
double count_codes(int colors, int slots, bool repeats);
double count_multisets(int colors, int slots, bool repeats);

enum class Guesses {
    BOARD,     // every code of the board
    ANY,       // those, and also codes that repeat a color where secrets may not
    POSSIBLE,  // the possibilities of the position
    LISTED,    // the codes of a list
};

// All the endings of a code: the contents of its last `slots` slots, where `slots` is small enough for the list to stay
// in the processor's cache. Without repeats, a peg is an index among the colors that the earlier slots left unused.
struct Endings {
    int slots;
    std::vector<Code> codes;
    std::vector<Plane> planes;
};

using ColorBits = uint64_t;  // a bit for each color; only for boards of at most 64 colors

struct Multiset {
    Code first;       // the first of its arrangements, which is the sorted one
    uint64_t colors;  // its first eight different colors, a byte each
    uint32_t starts;  // a bit for each peg of `first` that is the first of its color, and one past the end
    ColorBits color_bits;
};

// Every multiset that a guess may have, in order; or none, if there are too many to keep. They are in blocks of 32. A
// block has a plane for each of the board's `occurrences`, which holds 1 in the lane of each multiset that has it.
struct Multisets {
    std::vector<Multiset> list;
    std::vector<Plane> planes;
};

class Board {
public:
    // If `secrets` is empty, every code is a secret. Both lists must be sorted, with zeros past the last slot, and
    // `listed_guesses` must include the secrets. `weights` is empty, or has one for each listed secret. Throws
    // std::invalid_argument for a bad list or a board past the limits.
    Board(int slots, int colors, bool repeats, const Scoring& scoring, Guesses guesses = Guesses::BOARD,
          const std::vector<Pegs>& secrets = {}, std::vector<Pegs> listed_guesses = {},
          const std::vector<uint32_t>& weights = {}, bool hard_mode = false);

    const int slots, colors;
    const bool repeats;  // whether a secret may repeat a color
    const Scoring& scoring;
    const bool scores_pegs;               // the scoring is blacks and whites, which the kernels compute
    const int bits;                       // the bits of one peg in a code's integer
    const int responses;                  // their number, including those that cannot occur
    const bool hard;                      // guesses must obey hints (see hints.hpp), which possibilities always do
    uint32_t weight;                      // of all the secrets; without weights, each has the weight 1
    uint32_t size;                        // the number of secrets
    uint32_t guess_count;                 // the number of allowed guesses, before any clue
    PegResponse first_response[32] = {};  // by blacks: the index of the response with no whites

    Response win() const { return Response(responses - 1); }
    bool guesses_repeat() const { return repeats || guesses_ == Guesses::ANY; }
    bool can_occur(int response) const { return scoring.can_occur(slots, colors, guesses_repeat(), response); }
    int branching() const;  // the most parts that a guess can leave, not counting the win

    const std::vector<Code>& listed_secrets() const { return secrets_; }  // empty if every code is a secret

    bool is_weighted() const { return !weight_before_.empty(); }
    uint32_t weight_of(Code code) const { return is_weighted() ? listed_weight(code) : 1; }  // 1 if it is not a secret
    // Whether `a` wins a tie between two possibilities: the heavier does, and then the first.
    bool precedes(Code a, Code b) const { return std::pair(weight_of(b), a) < std::pair(weight_of(a), b); }
    // The rank of a random secret, drawn by weight.
    uint32_t draw(Stream& stream) const { return is_weighted() ? rank_at(stream.below(weight)) : stream.below(size); }

    // Whether every guess comes from a list, so that the guesses are the integers below `guess_count`. That is also the
    // case with a list of secrets and only possible guesses.
    bool lists_guesses() const { return !words_.empty(); }

    // Whether a guess must be one of the possibilities of its position.
    bool only_possible_guesses() const { return guesses_ == Guesses::POSSIBLE; }

    // Whether the same guesses are allowed in every position, and with any guess all other orders of its pegs.
    bool allows_every_arrangement() const { return guesses_ == Guesses::BOARD || guesses_ == Guesses::ANY; }

    // The next seven functions are the only code that decides which symmetries the rules keep. A symmetry renames
    // colors or reorders slots, and what it turns a code or a set into is called the image. A wrong "yes" here makes a
    // search skip a guess that it needs, and so gives a wrong proof; a wrong "no" only costs time.
    //
    // Two conditions do not depend on the rules, and so are elsewhere. A `Position` made from a caller's own list uses
    // no symmetry that is read from the clues. And a lookahead shares totals between images only where it tries every
    // guess (see `Search::key_of`).

    // Whether the image of an allowed guess is allowed in the image of its position. Every other symmetry needs this.
    // It fails with `lists_guesses`, as a list need not contain the image of any guess. It must stay false even for a
    // symmetric list, because the code that applies a symmetry reads the pegs from the bits of a code's integer.
    bool has_symmetric_guesses() const { return !lists_guesses(); }

    // Whether a guess may exchange colors that no possibility holds. Such a color matches nothing, so the exchange
    // changes no response, whatever the possibilities are. No hint names such a color.
    bool can_swap_absent_colors() const { return has_symmetric_guesses(); }

    // Whether a guess may exchange colors that no earlier guess has played. The exchange changes no clue, so it maps
    // the possibilities onto themselves, provided that it maps the secrets onto secrets of the same weight. A list is
    // tested for that only if it has weights. No hint names such a color.
    bool can_swap_unplayed_colors() const { return has_symmetric_guesses() && has_symmetric_secrets_; }

    // Whether a guess may exchange, in one slot alone, colors that no possibility holds in that slot. Where only
    // matches count, such a peg adds nothing to any response.
    bool can_swap_absent_pegs() const {
        return has_symmetric_guesses() && scoring.tells == Tells::MATCHES && guesses_repeat();
    }

    // The same for colors that no earlier guess has played in that slot. The exchange must map the secrets onto
    // themselves, so they must be every code of a board with repeats.
    bool can_swap_unplayed_pegs() const { return can_swap_absent_pegs() && repeats && secrets_.empty(); }

    // Whether slots may be reordered, and colors renamed, in a manner that leaves every earlier guess as it is. That
    // too maps the possibilities onto themselves, provided that the responses also stay as they are. A response that
    // tells slots apart changes with their order, so such a scoring has this symmetry only while no response
    // matters, as before the first clue.
    bool can_reorder_slots(bool responses_matter) const {
        return can_swap_unplayed_colors() && !(responses_matter && scoring.tells == Tells::SLOTS);
    }

    // Whether a set of possibilities has the same least total as each of its images. The image of a strategy is a
    // strategy for the image of the set, with games of the same lengths. The totals are then equal if each code has the
    // weight of its image, and if the allowed guesses depend on the set alone. In hard mode they depend on the clues.
    bool images_have_equal_totals() const { return has_symmetric_guesses() && !hard; }

    uint8_t peg(Code code, int slot) const {
        return lists_guesses() ? words_[code][slot] : uint8_t(code >> (slots - 1 - slot) * bits & ((1u << bits) - 1));
    }
    Pegs unpack(Code code) const {
        Pegs pegs{};
        unpack(code, pegs);
        return pegs;
    }
    void unpack(Code code, Pegs& pegs) const {  // quicker than copying pegs that have only just been written
        if (lists_guesses()) pegs = words_[code];
        else
            for (int slot = slots; slot--; code >>= bits) pegs[slot] = uint8_t(code & ((1u << bits) - 1));
    }
    Code pack(const Pegs& pegs) const {  // NO_CODE if the guesses are a list that lacks these pegs
        if (lists_guesses()) return find_word(pegs);
        Code code = 0;
        for (int slot = 0; slot < slots; ++slot) code = code << bits | pegs[slot];
        return code;
    }

    // An occurrence is a statement "the code has more than k pegs of this color". This function gives each an index.
    // Exactly `slots` of them are true of a code, and blacks plus whites is the number that guess and secret share.
    int occurrence(int color, int more_than) const { return color * (guesses_repeat() ? slots : 1) + more_than; }
    int occurrences() const { return occurrence(colors, 0); }

    bool fits(Code code) const;    // whether the integer stands for a code of this board's slots and colors
    bool allows(Code code) const;  // whether the code is allowed as a first guess
    bool has(Code code) const;     // whether the code is a secret

    Code code_at(uint32_t rank) const;  // the rank of a secret is its index among all secrets, in order
    uint32_t rank_of(Code secret) const;
    std::vector<Code> all_secrets() const;

    Response score(Code guess, Code secret) const;

    ColorBits color_bits(Code code) const {
        ColorBits found = 0;
        for (int slot = 0; slot < slots; ++slot) found |= ColorBits(1) << peg(code, slot) % 64;
        return found;
    }

    Multiset multiset(Code sorted) const {
        Multiset made{sorted, 0, 1, color_bits(sorted)};
        for (int slot = slots; slot--;) {
            const bool starts = !slot || peg(sorted, slot) != peg(sorted, slot - 1);
            made.colors = starts ? made.colors << 8 | peg(sorted, slot) : made.colors;
            made.starts = made.starts << 1 | starts;
        }
        return made;
    }

    // Writes `mark` to one lane of the plane of each occurrence that the sorted code has.
    void mark_occurrences(Code sorted, Plane* planes, size_t lane, uint8_t mark) const;

    // Converts the last `last` slots of `codes` to blocks. Unused lanes hold NO_COLOR.
    std::vector<Plane> transpose(const Code* codes, size_t count, int last) const;
    void transpose(const Code* codes, size_t count, int last, Plane* planes) const;
    const std::vector<Plane>& listed_guesses() const;  // in blocks
    const Endings& endings() const;
    const Multisets& multisets() const;
    const Board& with_every_guess() const;  // the same rules, but with every code of the board allowed as a guess
    const Board& without_weights() const;   // the same rules and the same integers for codes, but with no weights

private:
    Code find_word(const Pegs& pegs) const;
    bool repeats_a_color(Code code) const;
    void set_weights(const std::vector<uint32_t>& weights);
    bool weights_are_symmetric() const;
    uint32_t listed_weight(Code code) const;
    uint32_t rank_at(uint32_t point) const;

    const Guesses guesses_;
    std::vector<Pegs> words_;
    std::vector<Code> secrets_;
    std::vector<uint32_t> weight_before_;   // by rank, and one past the last: the weight of all earlier secrets
    std::vector<uint32_t> weight_by_code_;  // makes random play with weights six times quicker
    bool has_symmetric_secrets_;
    Lazy<std::vector<Plane>> listed_guesses_;
    Lazy<int> branching_;
    Lazy<Endings> endings_;
    Lazy<Multisets> multisets_;
    Lazy<std::unique_ptr<const Board>> with_every_guess_, without_weights_;
};

}  // namespace mm
