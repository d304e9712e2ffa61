// Each call of `ask` walks the plan's tree from the root, and derives every bound from the facts. Under a limit, a
// `DecisionRound` goes first, and a `TotalRound` starts only once the limit is known to be enough.
#include "deep/plan.hpp"

#include <stdexcept>

#include "deep/decision_round.hpp"
#include "deep/total_round.hpp"

namespace mm {

Plan::Plan(Deep& deep, Position start, Code opening, Control& control)
    : deep_(deep), start_(std::move(start)), opening_(opening) {
    deep.check_size(start_, opening, control);
}

Plan::~Plan() = default;

PositionNode& Plan::root(int left) {
    std::unique_ptr<PositionNode>& node = roots_[left];
    if (!node) node = std::make_unique<PositionNode>(start_, std::vector<Clue>(), left);
    node->open = true;
    return *node;
}

void Plan::learn(const Fact& fact, Control& control) {
    const auto& [clues, left, guess, finding, bound] = fact;
    PositionNode* node = &root(left == UNLIMITED ? left : left + int(clues.size()));
    for (const Clue& clue : clues) {
        auto& parts = node->split(clue.guess, control).parts;
        if (!parts.count(clue.response))
            throw std::invalid_argument("a fact is about a position that cannot be reached");
        node = parts[clue.response].get();
    }
    if (finding == Finding::ESTIMATE) {
        node->estimate = bound.lower;
        return;
    }
    const bool exact = finding == Finding::EXACTLY || (finding == Finding::BEST && deep_.engine().minimizes_total);
    if (exact != bound.exact() || (exact && (bound.lower < node->position.size || bound.lower >= IMPOSSIBLE)) ||
        (finding == Finding::BEST && guess == NO_CODE))
        throw std::invalid_argument("a fact contradicts itself");
    Status& status = guess == NO_CODE ? static_cast<Status&>(*node) : node->branches[guess];
    status.learn(bound);
    status.open |= finding == Finding::OPEN;
    status.enough |= finding == Finding::ENOUGH;
    if (finding == Finding::BEST) {
        node->learn(bound);
        node->enough = true;
        node->choice = guess;
    }
}

void Plan::release(const Question& question) {
    PositionNode* node = &root(question.left == UNLIMITED ? UNLIMITED : question.left + int(question.clues.size()));
    for (const Clue& clue : question.clues) {
        auto& parts = node->branches[clue.guess].parts;
        if (!parts.count(clue.response)) throw std::invalid_argument("the question is not of this plan");
        node = parts[clue.response].get();
    }
    if (question.guesses.empty()) node->asked = false;
    for (Code guess : question.guesses) node->branches[guess].asked = false;
}

// Works towards the first limit to build a tree for, as `Deep::solve` does, and sets `left_` to it. False while that
// waits for answers.
bool Plan::find_limit(DecisionRound& round, Control& control) {
    if (const std::optional<int> known = deep_.known_left(start_, opening_)) {
        left_ = tested_ = *known;
        if (left_ == UNLIMITED) return true;
        const Status& status = round.decide(root(left_), opening_);
        if (status.is_refuted()) left_ = deep_.next_left(left_);
        return status.is_decided();
    }
    if (!left_) left_ = Decider(deep_.engine(), control, 1).start_of_least(start_, opening_);
    for (; left_ > 1; --left_) {
        tested_ = left_ - 1;
        const Status& status = round.decide(root(tested_), opening_);
        if (!status.is_enough()) return status.is_refuted();
    }
    return true;
}

std::vector<Question> Plan::ask(size_t count, size_t workers, Control& control) {
    std::vector<Question> questions;
    DecisionRound decisions(deep_, count, workers, questions, control);
    has_limit_ = has_limit_ || find_limit(decisions, control);
    if (!has_limit_) return questions;
    if (!deep_.engine().minimizes_total) {
        tested_ = left_;
        if (decisions.choose(root(left_), opening_)) finish({});
        return questions;
    }
    TotalRound round(deep_, count, workers, questions, control);
    for (tested_ = 0;; left_ = deep_.next_left(left_)) {
        PositionNode& node = root(left_);
        bool done = round.choose(node, opening_);
        // A worker would be idle, so a second walk asks what would otherwise wait. A lookahead has no quicker estimate.
        if (!done && questions.size() < workers && !deep_.engine().width) {
            round.speculate();
            done = round.choose(node, opening_);
        }
        const Bound bound = opening_ == NO_CODE ? node.bound : node.branches[opening_].bound;
        if (bound.lower >= IMPOSSIBLE) continue;
        lower_ = bound.lower;
        upper_ = bound.exact() ? bound.lower : IMPOSSIBLE;
        for (const auto& [guess, branch] : node.branches)
            if (opening_ == NO_CODE && branch.bound.exact()) upper_ = std::min(upper_, branch.bound.lower);
        if (done) finish(bound);
        return questions;
    }
}

// Tells the chooser what the rounds have not, so that it builds the tree without a long search.
void Plan::finish(Bound bound) {
    deep_.store_left(start_, opening_, left_);
    if (opening_ != NO_CODE) deep_.engine().store_choice(start_, left_, {opening_, bound}, opening_);
}

std::vector<Fact> Plan::facts() const {
    std::vector<Fact> facts;
    for (const auto& [left, node] : roots_) node->add_facts(facts, !deep_.engine().minimizes_total);
    return facts;
}

}  // namespace mm
