// The top levels of a deep search, kept as facts, with the lower levels left to questions (see facts.hpp).
//
// A plan takes the same steps as `Decider` and `Search`. But where they would recurse, the plan looks at the facts that
// it has, and asks a question if they are not enough. A question that ran out of time is marked open, and is then split
// one level further: a position into its guesses, or a guess into its parts. So the pieces fit the time allowed on any
// board, and the facts are the whole state of the search. The result does not depend on the order in which facts
// arrive, because totals and the tie rule do not.
#pragma once

#include "deep/facts.hpp"

namespace mm {

class DecisionRound;
struct PositionNode;

class Plan {
public:
    // `opening` is the first guess, or NO_CODE to let the search choose it.
    Plan(Deep& deep, Position start, Code opening, Control& control);
    ~Plan();

    // Throws std::invalid_argument if the fact contradicts itself or is about a position that cannot be reached.
    void learn(const Fact& fact, Control& control);
    void release(const Question& question);  // the question is no longer pending, and may be asked again
    // Up to `count` questions that are not pending yet, and `workers` is the number of idle workers. If there are none
    // and none is pending, the search is done.
    std::vector<Question> ask(size_t count, size_t workers, Control& control);

    std::vector<Fact> facts() const;  // those worth saving: facts that others make needless are left out
    // Bounds on the total of the whole search, as of the last `ask`.
    Cost lower() const { return lower_; }
    Cost upper() const { return upper_; }         // IMPOSSIBLE until a strategy is complete
    int tested_limit() const { return tested_; }  // the limit that is being decided; zero once totals are wanted

private:
    PositionNode& root(int left);
    bool find_limit(DecisionRound& round, Control& control);
    void finish(Bound bound);

    Deep& deep_;
    const Position start_;
    const Code opening_;
    int left_ = 0, tested_ = 0;
    bool has_limit_ = false;  // `find_limit` is done
    Cost lower_ = 0, upper_ = IMPOSSIBLE;
    std::map<int, std::unique_ptr<PositionNode>> roots_;  // by guesses left
};

}  // namespace mm
