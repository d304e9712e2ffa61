// The complete search: it lists every code that fits the equations, and so can prove that there is none, or only one.
//
// It decides one feature at a time, true and then false. A literal is a feature or its negation, and every constraint
// limits how many of its literals may be true and how many false. When a constraint has used up either allowance, its
// other literals are decided too. Besides the equations, constraints say that a slot has one color, and that a color's
// occurrences count its pegs. So deciding all features without a conflict gives a code that fits, and each code once.
#pragma once

#include "platform/control.hpp"
#include "sampling/equations.hpp"

namespace mm::sampling {

struct Listing {
    std::vector<Pegs> codes;  // sorted
    bool complete = false;    // whether no other code fits
};

class CompleteSearch {
public:
    // Draws the conclusions that need no search.
    explicit CompleteSearch(const Equations& equations);

    bool is_contradictory() const { return conflict_; }
    bool may_be(int feature, bool value) const { return !is_true_[literal(feature, !value)]; }

    // Searches a copy of this state. It gives up with more than `most` codes, or after about `work` nanoseconds.
    Listing list(size_t most, int64_t work, Control& control) const;

private:
    struct Run;
    struct Room {
        int trues, falses;  // how many more literals of a constraint may have each value
    };

    static int literal(int feature, bool value) { return 2 * feature + !value; }

    void close_constraint(int least, int most);
    void set(int literal);
    void propagate();
    void undo(size_t decided);
    int branch();
    void descend(Run& run);

    const Equations* equations_;
    std::vector<int> literals_, first_literal_{0};     // of each constraint
    std::vector<int> constraints_, first_constraint_;  // of each feature; doubled, plus one where it is negated
    std::vector<Room> room_;
    std::vector<char> is_true_;  // by literal
    std::vector<int> trail_;     // the true literals, in the order in which they were set
    std::vector<int> full_;      // constraints that have used up an allowance, and wait to be propagated
    bool conflict_ = false;
    int64_t work_ = 0;
    std::vector<Room> pulls_;  // for `branch`: by feature
    std::vector<int> pulled_;  // the features whose pulls are not zero
};

}  // namespace mm::sampling
