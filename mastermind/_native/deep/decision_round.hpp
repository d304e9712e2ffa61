// The round of a plan that decides whether the guesses left are enough. It is the same search as `Decider`, but where
// `Decider` would recurse, it looks at the facts, and asks a question if they are not enough.
//
// Only one part of a guess is asked about at a time, because the largest usually rules out the guess. Workers are kept
// busy with the different guesses of a position.
#pragma once

#include "deep/plan_tree.hpp"

namespace mm {

class DecisionRound : public Round {
public:
    using Round::Round;

    // Works towards a decision for the position, with `guess` played first unless it is NO_CODE.
    const Status& decide(PositionNode& node, Code guess = NO_CODE) {
        if (guess != NO_CODE) return decide_parts(node, guess);
        if (node.is_decided()) return node;
        if (const uint32_t size = node.position.size; size < WORTH_A_QUESTION || size > MAX_DECIDED)
            node.decide(decider().suffices(node.position, node.left));
        else if (node.open) find_guess(node);
        else ask(node, Question::DECISION);
        return node;
    }

    // Works towards the tree of `shallowest`, for a position that meets its limit. True once all guesses are chosen.
    bool choose(PositionNode& node, Code guess = NO_CODE) {
        if (guess == NO_CODE) {
            if (node.position.size < WORTH_A_QUESTION) return true;
            if (node.choice == NO_CODE && node.open) find_guess(node);
            else if (node.choice == NO_CODE) ask(node, Question::CHOICES);
            if (node.choice == NO_CODE) return node.is_refuted();
            guess = node.choice;
            deep_.engine().store_choice(node.position, node.left, {guess, {}});
        }
        bool done = true;
        for (PositionNode* part : largest_first(node.split(guess, control_))) done &= choose(*part);
        return done;
    }

private:
    Decider decider() const { return Decider(deep_.engine(), control_, 1); }

    // The counterpart of `Decider::failing_part`.
    const Status& decide_parts(PositionNode& node, Code guess) {
        Branch& branch = node.branches[guess];
        if (node.left < 1) branch.decide(false);
        if (branch.is_decided()) return branch;
        for (PositionNode* part : largest_first(node.split(guess, control_))) {
            if (decide(*part).is_enough()) continue;
            if (part->is_refuted()) branch.decide(false);
            return branch;
        }
        branch.decide(true);
        return branch;
    }

    // The counterpart of `Decider::find_guess`. Open guesses are split, and the others are asked about in batches.
    void find_guess(PositionNode& node) {
        if (node.guesses.empty()) node.guesses = decider().candidates(node.position, node.left);
        const bool splits_all = node.clues.empty() && node.guesses.size() <= FEW_OPENINGS;
        Wanted wanted;
        bool all_fail = true;  // so far
        for (size_t rank = 0; rank < node.guesses.size(); ++rank) {
            const Code guess = node.guesses[rank];
            const Status* status = &node.status_of(guess);
            if (!status->asked && (splits_all || status->open)) status = &decide_parts(node, guess);
            if (status->is_enough()) {
                node.decide(true);
                if (all_fail && !deep_.engine().minimizes_total) node.choice = guess;
                all_fail = false;
                break;
            }
            if (status->is_refuted()) continue;
            all_fail = false;
            if (!status->asked && !status->open && !splits_all) wanted.add(guess, rank);
        }
        if (all_fail) node.decide(false);
        ask(node, wanted, Question::DECISION);
    }
};

}  // namespace mm
