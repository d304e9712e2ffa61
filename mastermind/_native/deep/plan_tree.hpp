// The tree that a `Plan` keeps, which alternates between positions (`PositionNode`) and guesses (`Branch`), and what
// its two kinds of round share. A round is one walk over the tree: it derives what follows from the facts, and collects
// the questions to ask.
#pragma once

#include "deep/facts.hpp"

namespace mm {

constexpr size_t FEW_OPENINGS = 64;  // with at most this many first guesses, each is split into its parts at once

struct PositionNode;

// What is known of a position, or of a position with one guess played first. `open` means that a question about it ran
// out of time, and `asked` that one is pending.
struct Status {
    Bound bound;
    bool open = false, asked = false;
    bool enough = false;  // `Decider` has found that the guesses left are enough

    bool is_refuted() const { return bound.lower >= IMPOSSIBLE; }
    bool is_enough() const { return !is_refuted() && (enough || bound.exact()); }
    bool is_decided() const { return is_refuted() || is_enough(); }
    void decide(bool suffices) {
        if (suffices) enough = true;
        else learn({IMPOSSIBLE, 0});
    }
    void learn(Bound more) {
        if (!bound.exact() && (more.exact() || more.lower > bound.lower)) bound = more;
    }
};

struct Branch : Status {
    std::map<Response, std::unique_ptr<PositionNode>> parts;
    bool split = false;  // `parts` has been filled
};

struct PositionNode : Status {
    PositionNode(Position reached, std::vector<Clue> path, int guesses_left)
        : position(std::move(reached)), clues(std::move(path)), left(guesses_left) {}

    const Position position;
    const std::vector<Clue> clues;
    const int left;
    const Cost weight = position.weight();
    Code choice = NO_CODE;
    std::optional<Cost> estimate;  // see `Finding::ESTIMATE`
    Cost wanted = 0;               // its budget: its lower bound plus its share of what its branch is missing
    std::optional<std::vector<Candidate>> candidates;  // for the least total
    std::vector<Code> guesses;                         // for a decision
    std::map<Code, Branch> branches;

    const Status& status_of(Code guess) const {  // without making a branch
        static const Status unknown;
        const auto branch = branches.find(guess);
        return branch == branches.end() ? unknown : branch->second;
    }

    Branch& split(Code guess, Control& control) {
        Branch& branch = branches[guess];
        if (!branch.split)
            for (auto& [response, part] : parts_of(position, guess, control))
                branch.parts[response] = std::make_unique<PositionNode>(
                    std::move(part), followed_by(clues, {guess, response}), after_guess(left));
        branch.split = true;
        return branch;
    }

    // Only `shallowest` keeps the fact that a limit is enough. For the others, finding the least total takes far longer
    // than finding that again, and their checkpoints then need no further kind of fact.
    void add_facts(std::vector<Fact>& facts, bool keeps_enough) const {
        auto add = [&](const Status& status, Code guess) {
            if (keeps_enough && status.enough) facts.push_back(decision_of(clues, left, guess, true));
            if (status.open && !status.bound.exact())
                facts.push_back({clues, left, guess, Finding::OPEN, status.bound});
            else if (status.bound.lower) facts.push_back(fact_of(clues, left, guess, status.bound));
        };
        if (choice != NO_CODE) facts.push_back({clues, left, choice, Finding::BEST, bound});
        else add(*this, NO_CODE);
        for (const auto& [guess, branch] : branches) {
            if (choice == NO_CODE || clues.empty()) add(branch, guess);
            else if (guess != choice) continue;
            for (const auto& [response, part] : branch.parts)
                if (part->position.size >= WORTH_A_QUESTION) part->add_facts(facts, keeps_enough);
        }
    }
};

class Round {
public:
    Round(Deep& deep, size_t count, size_t workers, std::vector<Question>& questions, Control& control)
        : deep_(deep), control_(control), count_(count), workers_(std::max<size_t>(workers, 1)), questions_(questions) {
    }

protected:
    bool is_full() const { return questions_.size() >= count_; }

    void ask(PositionNode& node, Cost budget) {
        if (node.asked || is_full()) return;
        node.asked = true;
        questions_.push_back({node.clues, node.left, {}, budget});
    }

    // Some of a position's guesses, to be asked about with one budget.
    struct Wanted {
        size_t first_rank = 0;  // of the first of them, among all the position's guesses
        std::vector<Code> guesses;

        void add(Code guess, size_t rank) {
            if (guesses.empty()) first_rank = rank;
            guesses.push_back(guess);
        }
    };

    // The guesses of low rank are the most promising, and so the slowest to rule out. So batches start small, and grow.
    // No worker gets much more than an equal share.
    void ask(PositionNode& node, const Wanted& wanted, Cost budget) {
        for (size_t next = 0; next < wanted.guesses.size() && !is_full();) {
            const size_t batch =
                1 + std::min({(wanted.first_rank + next) / BATCH_GROWTH, wanted.guesses.size() / workers_, MAX_BATCH});
            Question question{node.clues, node.left, {}, budget};
            for (; next < wanted.guesses.size() && question.guesses.size() < batch; ++next) {
                question.guesses.push_back(wanted.guesses[next]);
                node.branches[wanted.guesses[next]].asked = true;
            }
            questions_.push_back(std::move(question));
        }
    }

    static std::vector<PositionNode*> largest_first(const Branch& branch) {
        std::vector<PositionNode*> parts;
        for (const auto& [response, part] : branch.parts) parts.push_back(part.get());
        std::stable_sort(parts.begin(), parts.end(),
                         [](PositionNode* a, PositionNode* b) { return a->position.size > b->position.size; });
        return parts;
    }

    Deep& deep_;
    Control& control_;

private:
    static constexpr size_t BATCH_GROWTH = 4, MAX_BATCH = 512;  // see `ask`

    const size_t count_, workers_;
    std::vector<Question>& questions_;
};

}  // namespace mm
