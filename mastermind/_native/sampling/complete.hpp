// The complete search: it lists every code that fits the equations, and so can prove that there is none, or only one.
//
// It decides one feature at a time, true and then false. Every constraint is an equation, and so limits how many of its
// literals may be true and how many false. When it has used up either allowance, its other literals are decided too.
// Besides the clues, constraints say that a slot has one color, and that a color has as many occurrences as pegs. An
// occurrence implies the one before it. So deciding all features without a conflict gives a code that fits, and each
// code once.
//
// When few codes are left, the search tries each of them instead. It checks all equations at once: each is multiplied
// by a random 64-bit factor, and they are added up into one. A code's value of that sum is its hash, which takes two
// additions for each peg. The chance that a code does not fit, yet has the hash of those that do, is below 2⁻⁵⁹.
#pragma once

#include "platform/control.hpp"
#include "sampling/equations.hpp"

namespace mm::sampling {

struct Listing {
    std::vector<Pegs> codes;  // sorted, unless there are more than were wanted
    bool complete = false;    // whether no other code fits
};

class CompleteSearch {
public:
    // Draws the conclusions that need no search.
    explicit CompleteSearch(const Equations& equations);

    bool is_contradictory() const { return conflict_; }
    bool holds(int literal) const { return is_true_[literal]; }
    bool may_be(int feature, bool value) const { return !holds(literal(feature, !value)); }
    const std::vector<int>& facts() const { return trail_; }

    // If the conclusions from a literal contradict each other, makes its negation a fact.
    void probe(int literal);

    // Searches a copy of this state. It gives up with more than `most` codes, or after about `work` nanoseconds.
    Listing list(size_t most, int64_t work, Control& control) const;

private:
    struct Run;
    struct Constraint {
        int room[2];    // how many more of its literals may be true, and how many false
        uint32_t open;  // for a clue's equation: a bit for each literal that is not decided
    };
    struct Use {  // of a feature in a constraint
        int constraint, is_negated;
        uint32_t bit;
    };

    bool is_open(int each) const { return !(is_true_[each] | is_true_[each ^ 1]); }
    void close_constraint(int sum);
    void set(int literal);
    void propagate();
    template <class Visit>
    void suppose(int literal, Visit visit);
    int branch();
    void try_codes(Run& run, int left, uint32_t available, uint64_t hash, int owed);
    bool try_all_codes(Run& run);
    void descend(Run& run);

    Features features_;
    int clues_;  // the constraints that come from clues, which are first. Those of the slots follow.
    std::vector<Constraint> constraints_;
    std::vector<Constraint> saved_;                 // as they were before each literal that is being supposed
    std::vector<int> literals_, first_literal_{0};  // by constraint
    std::vector<Use> uses_;
    std::vector<int> first_use_;    // by feature
    std::vector<uint8_t> is_true_;  // by literal
    std::vector<uint64_t> hashes_;  // by feature: what it adds to the hash of a code
    uint64_t fitting_hash_ = 0;
    std::vector<int> trail_;  // the true literals, in the order in which they were set
    std::vector<int> full_;   // constraints that have used up an allowance, and wait to be propagated
    bool conflict_ = false;
    int64_t work_ = 0;
    std::vector<int> pulls_;   // for `branch`: by literal
    std::vector<int> pulled_;  // the features whose pulls are not zero
};

}  // namespace mm::sampling
