// The rules of a game in the engine's terms: which codes are secrets, which may be guessed, and how
// they score.
//
// A code's integer packs its pegs, the first slot highest. Where every guess comes from a list, it is
// the place in that list instead, so that long words of many letters fit.
#pragma once

#include <vector>

#include "board/code.hpp"
#include "board/scoring.hpp"
#include "platform/lazy.hpp"

namespace mm {

constexpr uint32_t MAX_CODES = 1'000'000'000;

// The number of multisets of `slots` pegs.
double count_multisets(int colors, int slots, bool repeats);

enum class Guesses {
    BOARD,     // every code of the board
    ANY,       // and those that repeat a color
    POSSIBLE,  // the possibilities of the position
    LISTED,
};

// Every way to fill the last slots, as few slots as keep the list in the cache. Without repeats the
// pegs count among the colors that the earlier slots left over.
struct Endings {
    int slots;
    std::vector<Code> codes;
    std::vector<Plane> planes;
};

struct Multiset {
    Code first;       // of its arrangements: the sorted one
    uint64_t colors;  // the first eight different ones, a byte each
    uint32_t starts;  // a bit for each peg of `first` that is the first of its color, and one past the end
};

// Every multiset of colors that a guess may have, in order; or none, if there are too many. A block has a plane for
// each of the board's `holdings`, with a one for each multiset that has it.
struct Multisets {
    std::vector<Multiset> list;
    std::vector<Plane> planes;
};

class Board {
public:
    // Without `secrets`, every code is one. Both lists are sorted, with zeros past the last slot, and
    // `listed_guesses` holds the secrets too.
    Board(int slots, int colors, bool repeats, const Scoring& scoring, Guesses guesses = Guesses::BOARD,
          const std::vector<Pegs>& secrets = {}, std::vector<Pegs> listed_guesses = {});

    const int slots, colors;
    const bool repeats;  // in a secret
    const Scoring& scoring;
    const bool scores_pegs;               // so the kernels can score it
    const int bits;                       // of a packed peg
    const int responses;                  // counting those that cannot occur
    uint32_t size;                        // secrets
    uint32_t guess_count;                 // before any clue
    PegResponse first_response[32] = {};  // of each number of blacks

    Response win() const { return Response(responses - 1); }
    bool guesses_repeat() const { return repeats || guesses_ == Guesses::ANY; }
    bool can_occur(Response response) const { return scoring.can_occur(slots, colors, guesses_repeat(), response); }
    int branching() const;  // no guess leaves more parts, the win aside

    const std::vector<Code>& listed_secrets() const { return secrets_; }  // empty if every code is one
    bool lists_guesses() const { return !words_.empty(); }  // then they are the integers below `guess_count`

    // Whether a guess must be one of the possibilities of its position.
    bool only_possible_guesses() const { return guesses_ == Guesses::POSSIBLE; }

    // Whether the same guesses are allowed in every position, and with any guess all other orders of its pegs.
    bool allows_every_arrangement() const { return guesses_ == Guesses::BOARD || guesses_ == Guesses::ANY; }

    // The next five functions are the only code that decides which symmetries the rules keep. A symmetry renames colors
    // or reorders slots, and what it turns a code or a set into is called the image. A wrong "yes" here makes a search
    // skip a guess that it needs, and so gives a wrong proof; a wrong "no" only costs time.

    // Whether the image of an allowed guess is allowed in the image of its position. Every other symmetry needs this.
    // It holds for whole boards and for "only possible guesses", but a list need not contain the image of any guess.
    bool has_symmetric_guesses() const { return !lists_guesses(); }

    // Whether a guess may exchange colors that no possibility holds. Such a color matches nothing, so the exchange
    // changes no response, whatever the possibilities are.
    bool can_swap_absent_colors() const { return has_symmetric_guesses(); }

    // Whether a guess may exchange colors that no earlier guess has played. The exchange changes no clue, so it maps
    // the possibilities onto themselves, provided that it maps the secrets onto themselves. For a list it need not.
    bool can_swap_unplayed_colors() const { return has_symmetric_guesses() && secrets_.empty(); }

    // Whether slots may be reordered, and colors renamed, in a manner that leaves every earlier guess as it is. The
    // argument is the previous one, if the responses also stay as they are. A response that tells slots apart is
    // reordered with the slots, so such a scoring has this symmetry only before the first clue.
    bool can_reorder_slots(bool has_clues) const {
        return can_swap_unplayed_colors() && !(has_clues && scoring.tells_slots);
    }

    // Whether a set of possibilities has the same least total as each of its images. The image of a strategy is a
    // strategy for the image of the set, with games of the same lengths. The totals are then equal because every secret
    // counts once, and because the allowed guesses depend on the set alone, not on the clues that led to it.
    bool images_have_equal_totals() const { return has_symmetric_guesses(); }

    uint8_t peg(Code code, int slot) const {
        return lists_guesses() ? words_[code][slot] : uint8_t(code >> (slots - 1 - slot) * bits & ((1u << bits) - 1));
    }
    Pegs unpack(Code code) const {
        if (lists_guesses()) return words_[code];
        Pegs pegs{};
        for (int slot = slots; slot--; code >>= bits) pegs[slot] = uint8_t(code & ((1u << bits) - 1));
        return pegs;
    }
    Code pack(const Pegs& pegs) const {  // NO_CODE for pegs that a list of guesses lacks
        if (lists_guesses()) return find_word(pegs);
        Code code = 0;
        for (int slot = 0; slot < slots; ++slot) code = code << bits | pegs[slot];
        return code;
    }

    // Numbers the facts "holds more than so many pegs of this color". Each code has `slots` of them, and
    // blacks plus whites is the number that two codes share.
    int holding(int color, int more_than) const { return color * (guesses_repeat() ? slots : 1) + more_than; }
    int holdings() const { return holding(colors, 0); }

    bool fits(Code code) const;    // it stands for pegs, and each is a color
    bool allows(Code code) const;  // as a first guess
    bool has(Code code) const;     // as a secret

    Code code_at(uint32_t rank) const;  // among the secrets
    uint32_t rank_of(Code secret) const;
    std::vector<Code> all_secrets() const;
    std::vector<Code> all_guesses() const;  // that may open a game, in order

    Response score(Code guess, Code secret) const;
    // Scores one guess against `count` blocks of secrets.
    void score_blocks(Code guess, const Plane* blocks, size_t count, Response* out) const;

    Multiset multiset(Code sorted) const {
        Multiset made{sorted, 0, 1};
        for (int slot = slots; slot--;) {
            const bool starts = !slot || peg(sorted, slot) != peg(sorted, slot - 1);
            made.colors = starts ? made.colors << 8 | peg(sorted, slot) : made.colors;
            made.starts = made.starts << 1 | starts;
        }
        return made;
    }

    // Sets a multiset's lane in the planes of its holdings.
    void mark_holdings(Code sorted, Plane* planes, size_t lane, uint8_t mark) const;

    // The last `last` slots of `codes`, in blocks. Spare lanes hold NO_COLOR.
    std::vector<Plane> transpose(const Code* codes, size_t count, int last) const;
    void transpose(const Code* codes, size_t count, int last, Plane* planes) const;
    const std::vector<Plane>& listed_guesses() const;  // in blocks
    const Endings& endings() const;
    const Multisets& multisets() const;

private:
    Code find_word(const Pegs& pegs) const;
    bool repeats_a_color(Code code) const;

    const Guesses guesses_;
    std::vector<Pegs> words_;
    std::vector<Code> secrets_;
    Lazy<std::vector<Plane>> listed_guesses_;
    Lazy<Endings> endings_;
    Lazy<Multisets> multisets_;
};

}  // namespace mm
