// The round of a plan that looks for the least total. It is the same branch and bound as `Search`, but where `Search`
// would recurse, it looks at the facts, and asks a question if they are not enough.
#pragma once

#include "deep/plan_tree.hpp"

namespace mm {

class TotalRound : public Round {
public:
    using Round::Round;

    // From now on, the round also asks what may turn out to be needless. Guesses that have no total to beat get
    // an estimate as their budget, and the tree of the best guess so far is chosen before its rivals are ruled out.
    void speculate() { speculates_ = true; }

    // Works towards the position's tree, with `given` played first unless it is NO_CODE. True once all its guesses are
    // chosen, or it is proved not to exist.
    bool choose(PositionNode& node, Code given = NO_CODE) {
        if (given != NO_CODE) return choose_parts(node, given);
        if (node.position.size < WORTH_A_QUESTION) {
            refine(node, IMPOSSIBLE);
            return true;
        }
        if (node.choice == NO_CODE && node.bound.lower < IMPOSSIBLE) {
            if (node.open) search_guesses(node, node.bound.exact() ? node.bound.lower + 1 : IMPOSSIBLE, true);
            else ask(node, Question::CHOICES);
        }
        if (node.choice == NO_CODE) return node.bound.lower >= IMPOSSIBLE;
        deep_.engine().store_choice(node.position, node.left, {node.choice, node.bound});
        return choose_parts(node, node.choice);
    }

private:
    bool choose_parts(PositionNode& node, Code guess) {
        Branch& branch = split(node, guess);
        bool done = true;
        for (PositionNode* part : largest_first(branch)) {
            if (add_up(node, branch) >= IMPOSSIBLE) return true;
            done &= choose(*part);
            // Under a limit the largest part is the likeliest to fail, and the others are then wasted.
            if (!done && node.left != UNLIMITED && !part->bound.exact() && part->position.size * 4 > node.position.size)
                break;
        }
        return add_up(node, branch) >= IMPOSSIBLE || done;
    }

    Search search(const PositionNode& node) const { return Search(deep_.engine(), node.position, control_, 1); }

    // The position's estimate (see `Finding::ESTIMATE`). It is IMPOSSIBLE until a worker has computed it.
    Cost request_estimate(PositionNode& node) {
        if (!node.estimate) ask(node, Question::ESTIMATE);
        return node.estimate.value_or(IMPOSSIBLE);
    }

    // How far the bound of a part is expected to rise, in any unit. Empty while that waits for an estimate.
    //
    // If a part's exact total turns out to be below its share, the other parts must rise further. `Search` asks the
    // parts in turn, and so can go by size alone. Here they are all asked at once, and would have to repeat their
    // proofs.
    std::optional<Cost> request_gap(PositionNode& part) {
        if (part.bound.exact()) return 0;
        if (deep_.engine().width) return difficulty_of(part.position.size);  // a lookahead has no quicker estimate
        if (part.position.size < WORTH_A_QUESTION) return 1;
        const Cost estimate = request_estimate(part);
        if (!part.estimate) return {};
        return std::max<Cost>(estimate - part.bound.lower, 1);
    }

    // Sets each part's `wanted`, so that the bounds are to rise by `missing` in all. False while an estimate is
    // pending.
    bool share_out(const std::vector<PositionNode*>& parts, Cost missing) {
        if (is_unbounded(missing)) {
            for (PositionNode* part : parts) part->wanted = IMPOSSIBLE;
            return true;
        }
        Cost all = 0;
        bool is_ready = true;
        for (PositionNode* part : parts) {
            const std::optional<Cost> gap = request_gap(*part);
            is_ready &= gap.has_value();
            all += gap.value_or(0);
        }
        if (!is_ready) return false;
        for (auto part = parts.rbegin(); part != parts.rend() && all; ++part) {
            const Cost own = *request_gap(**part), share = share_of(missing, own, all);
            (*part)->wanted = (*part)->bound.lower + share;
            missing -= share;
            all -= own;
        }
        return true;
    }

    Branch& split(PositionNode& node, Code guess) {
        Branch& branch = node.split(guess, control_);
        for (auto& [response, part] : branch.parts)
            if (!part->bound.lower) part->learn(search(*part).initial_bound(part->left));
        return branch;
    }

    // Adds up the bounds of the parts into the bound of their branch, and returns the sum.
    static Cost add_up(const PositionNode& node, Branch& branch) {
        Bound sum{node.left > 0 ? node.weight : IMPOSSIBLE, 1};
        for (const auto& [response, part] : branch.parts) {
            sum.lower = std::min(sum.lower + part->bound.lower, IMPOSSIBLE);
            sum.worst = sum.exact() && part->bound.exact() ? std::max(sum.worst, 1 + part->bound.worst) : 0;
        }
        branch.learn({sum.lower, sum.lower < IMPOSSIBLE ? sum.worst : 0});
        return sum.lower;
    }

    // The counterpart of `Search::least_total`: works until the total is exact or is proved to reach the budget.
    void refine(PositionNode& node, Cost budget) {
        budget = is_unbounded(budget) ? IMPOSSIBLE : budget;
        if (node.bound.is_enough_for(budget)) return;
        if (node.position.size < WORTH_A_QUESTION) node.learn(search(node).least_total(node.left, budget));
        else if (node.open) search_guesses(node, budget, false);
        else ask(node, budget);
    }

    // The counterpart of `Search::evaluate`. All parts get their shares at once, so that their questions run in
    // parallel, and they get new shares only when all have met the old ones.
    void evaluate(PositionNode& node, Code guess, Cost budget) {
        Branch& branch = split(node, guess);
        const std::vector<PositionNode*> parts = largest_first(branch);
        auto is_busy = [](const PositionNode* part) { return !part->bound.is_enough_for(part->wanted); };
        for (Cost total = add_up(node, branch); !branch.bound.is_enough_for(budget); total = add_up(node, branch)) {
            if (std::none_of(parts.begin(), parts.end(), is_busy) && !share_out(parts, budget - total)) break;
            for (PositionNode* part : parts) {
                part->wanted =
                    std::min(part->wanted, is_unbounded(budget) ? IMPOSSIBLE : part->bound.lower + budget - total);
                refine(*part, part->wanted);
            }
            if (std::any_of(parts.begin(), parts.end(), is_busy)) break;
        }
        add_up(node, branch);
    }

    // The counterpart of `Search::search_guesses`. Open guesses are split, and the others are asked about in batches.
    void search_guesses(PositionNode& node, Cost budget, bool breaks_ties) {
        if (!node.candidates) node.candidates = search(node).candidates(node.left, IMPOSSIBLE);
        const std::vector<Candidate>& candidates = *node.candidates;
        const bool splits_all = node.clues.empty() && candidates.size() <= FEW_OPENINGS;
        if (splits_all)
            for (const Candidate& candidate : candidates) add_up(node, split(node, candidate.guess.code));
        const Candidate* incumbent = nullptr;
        Bound best{budget, 0};
        auto budget_of = [&](const Candidate& candidate) {
            return best.lower + (breaks_ties && incumbent && candidate.precedence() < incumbent->precedence());
        };
        auto bound_of = [&](const Candidate& candidate) {
            const Bound bound = node.status_of(candidate.guess.code).bound;
            return Bound{std::max({bound.lower, candidate.lower_bound, node.bound.lower}), bound.worst};
        };
        auto offer = [&](const Candidate& candidate) {
            const Bound bound = bound_of(candidate);
            if (!bound.exact() || bound.lower >= budget_of(candidate)) return;
            incumbent = &candidate;
            best = bound;
        };
        for (const Candidate& candidate : candidates) offer(candidate);

        std::map<Cost, Wanted> wanted;  // by budget
        bool done = true;
        Cost estimate = IMPOSSIBLE;  // set only once a guess is unfinished, so no guess is ruled out by it
        for (size_t rank = 0; rank < candidates.size(); ++rank) {
            const Candidate& candidate = candidates[rank];
            const Code guess = candidate.guess.code;
            const Cost own_budget = std::min(budget_of(candidate), estimate);
            if (bound_of(candidate).is_enough_for(own_budget)) continue;
            const bool first = own_budget >= IMPOSSIBLE;  // there is no total to beat yet
            if (const Status& status = node.status_of(guess); !status.asked) {
                if (first && breaks_ties) choose_parts(node, guess);
                else if (splits_all || status.open) evaluate(node, guess, own_budget);
                else wanted[own_budget].add(guess, rank);
            }
            offer(candidate);
            if (bound_of(candidate).is_enough_for(budget_of(candidate))) continue;
            done = false;
            if (!first) continue;
            // Without an estimate, the other guesses wait for a total to beat. Under a limit none may ever come, so
            // they wait only for the first guess.
            if (speculates_) estimate = request_estimate(node);
            if (estimate >= IMPOSSIBLE && (node.left == UNLIMITED || rank == 0)) break;
        }
        for (const auto& [each_budget, guesses] : wanted) ask(node, guesses, each_budget);
        if (speculates_ && breaks_ties && incumbent) choose_parts(node, incumbent->guess.code);

        Cost lower = IMPOSSIBLE;
        for (const Candidate& candidate : candidates) lower = std::min(lower, bound_of(candidate).lower);
        node.learn(done && incumbent ? best : Bound{lower, 0});
        if (done && incumbent && breaks_ties) node.choice = incumbent->guess.code;
    }

    bool speculates_ = false;
};

}  // namespace mm
