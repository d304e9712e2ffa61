// The plan is a tree that alternates between positions (`PositionNode`) and guesses (`Branch`). Each call of `ask`
// walks it from the root, and derives every bound from the facts.
#include "deep/plan.hpp"

#include <stdexcept>

namespace mm {
namespace {

constexpr size_t FEW_OPENINGS = 64;  // with at most this many first guesses, each is split into its parts at once
constexpr size_t BATCHES = 12, MIN_BATCH = 8, MAX_BATCH = 512;  // guesses of one position in a question

}  // namespace

// What is known of a position, or of a position with one guess played first. `open` means that a question about it ran
// out of time, and `asked` that one is pending.
struct Status {
    Bound bound;
    bool open = false, asked = false;

    void learn(Bound more) {
        if (!bound.exact() && (more.exact() || more.lower > bound.lower)) bound = more;
    }
};

struct Plan::Branch : Status {
    std::map<Response, std::unique_ptr<PositionNode>> parts;
    bool split = false;  // `parts` has been filled
};

struct Plan::PositionNode : Status {
    PositionNode(Position reached, std::vector<Clue> path, int guesses_left)
        : position(std::move(reached)), clues(std::move(path)), left(guesses_left) {}

    const Position position;
    const std::vector<Clue> clues;
    const int left;
    const Cost weight = position.weight();
    Code choice = NO_CODE;
    bool has_initial_bound = false;
    Cost wanted = 0;  // its budget: its lower bound plus its share of what its branch is missing
    std::optional<std::vector<Candidate>> candidates;
    std::map<Code, Branch> branches;

    Branch& split(Code guess, Control& control) {
        Branch& branch = branches[guess];
        if (!branch.split)
            for (auto& [response, part] : parts_of(position, guess, control))
                branch.parts[response] = std::make_unique<PositionNode>(
                    std::move(part), followed_by(clues, {guess, response}), after_guess(left));
        branch.split = true;
        return branch;
    }

    void add_facts(std::vector<Fact>& facts) const {
        auto add = [&](const Status& status, Code guess) {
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
                if (part->position.size >= WORTH_A_QUESTION) part->add_facts(facts);
        }
    }
};

// One walk over the plan, which derives what follows from the facts, and collects the questions to ask.
class Plan::Round {
public:
    Round(Deep& deep, size_t count, Control& control) : deep_(deep), count_(count), control_(control) {}

    std::vector<Question> questions;

    // Works towards the position's tree. True once all its guesses are chosen, or it is proved not to exist.
    bool choose(PositionNode& node) {
        if (node.position.size < WORTH_A_QUESTION) return refine(node, IMPOSSIBLE), true;
        if (node.choice == NO_CODE && node.bound.lower < IMPOSSIBLE) {
            if (node.open) search_guesses(node, node.bound.exact() ? node.bound.lower + 1 : IMPOSSIBLE, true);
            else ask(node, Question::CHOICES);
        }
        if (node.choice == NO_CODE) return node.bound.lower >= IMPOSSIBLE;
        deep_.engine().store_choice(node.position, node.left, {node.choice, node.bound});
        return choose_parts(node, node.choice);
    }

    // The same with `guess` played first.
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

private:
    Search search(const PositionNode& node) const { return Search(deep_.engine(), node.position, control_, 1); }
    bool is_full() const { return questions.size() >= count_; }

    void ask(PositionNode& node, Cost budget) {
        if (node.asked || is_full()) return;
        node.asked = true;
        questions.push_back({node.clues, node.left, {}, budget});
    }

    void ask(PositionNode& node, const std::vector<Code>& guesses, Cost budget) {
        const size_t batch = std::clamp(node.candidates->size() / BATCHES, MIN_BATCH, MAX_BATCH);
        for (size_t first = 0; first < guesses.size() && !is_full(); first += batch) {
            const auto begin = guesses.begin() + std::ptrdiff_t(first);
            const auto end = begin + std::ptrdiff_t(std::min(batch, guesses.size() - first));
            questions.push_back({node.clues, node.left, {begin, end}, budget});
            for (Code guess : questions.back().guesses) node.branches[guess].asked = true;
        }
    }

    static std::vector<PositionNode*> largest_first(const Branch& branch) {
        std::vector<PositionNode*> parts;
        for (const auto& [response, part] : branch.parts) parts.push_back(part.get());
        std::stable_sort(parts.begin(), parts.end(),
                         [](PositionNode* a, PositionNode* b) { return a->position.size > b->position.size; });
        return parts;
    }

    Branch& split(PositionNode& node, Code guess) {
        Branch& branch = node.split(guess, control_);
        for (auto& [response, part] : branch.parts) {
            deep_.check_size(part->position);
            if (!part->has_initial_bound && !part->bound.exact()) part->learn(search(*part).initial_bound(part->left));
            part->has_initial_bound = true;
        }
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
            if (std::none_of(parts.begin(), parts.end(), is_busy)) {
                Cost missing = budget - total, all = 0;
                for (const PositionNode* part : parts)
                    all += part->bound.exact() ? 0 : difficulty_of(part->position.size);
                for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
                    if ((*part)->bound.exact()) continue;
                    const Cost own = difficulty_of((*part)->position.size), share = share_of(missing, own, all);
                    (*part)->wanted = is_unbounded(missing) ? IMPOSSIBLE : (*part)->bound.lower + share;
                    missing -= is_unbounded(missing) ? 0 : share, all -= own;
                }
            }
            for (PositionNode* part : parts) {
                part->wanted =
                    std::min(part->wanted, is_unbounded(budget) ? IMPOSSIBLE : part->bound.lower + budget - total);
                refine(*part, part->wanted);
            }
            if (std::any_of(parts.begin(), parts.end(), is_busy)) return void(add_up(node, branch));
        }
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
            const auto branch = node.branches.find(candidate.guess.code);
            Bound bound = branch == node.branches.end() ? Bound() : branch->second.bound;
            return Bound{std::max({bound.lower, candidate.lower_bound, node.bound.lower}), bound.worst};
        };
        auto offer = [&](const Candidate& candidate) {
            if (Bound bound = bound_of(candidate); bound.exact() && bound.lower < budget_of(candidate))
                incumbent = &candidate, best = bound;
        };
        for (const Candidate& candidate : candidates) offer(candidate);

        std::map<Cost, std::vector<Code>> wanted;  // by budget
        bool done = true;
        for (const Candidate& candidate : candidates) {
            const Code guess = candidate.guess.code;
            if (bound_of(candidate).is_enough_for(budget_of(candidate))) continue;
            const bool first = best.lower >= IMPOSSIBLE;  // there is no total to beat yet
            const auto branch = node.branches.find(guess);
            const bool exists = branch != node.branches.end();
            if (!exists || !branch->second.asked) {
                if (first && breaks_ties) choose_parts(node, guess);
                else if (splits_all || (exists && branch->second.open)) evaluate(node, guess, budget_of(candidate));
                else wanted[budget_of(candidate)].push_back(guess);
            }
            offer(candidate);
            if (bound_of(candidate).is_enough_for(budget_of(candidate))) continue;
            done = false;
            // The other guesses wait for a total to beat. Under a limit none may ever come, so they wait only for the
            // first guess.
            if (first && (node.left == UNLIMITED || &candidate == &candidates[0])) break;
        }
        for (const auto& [each_budget, guesses] : wanted) ask(node, guesses, each_budget);

        Cost lower = IMPOSSIBLE;
        for (const Candidate& candidate : candidates) lower = std::min(lower, bound_of(candidate).lower);
        node.learn(done && incumbent ? best : Bound{lower, 0});
        if (done && incumbent && breaks_ties) node.choice = incumbent->guess.code;
    }

    Deep& deep_;
    const size_t count_;
    Control& control_;
};

Plan::Plan(Deep& deep, Position start, Code opening)
    : deep_(deep), start_(std::move(start)), opening_(opening), left_(deep.known_left(start_, opening).value_or(1)) {
    if (opening == NO_CODE) deep.check_size(start_);
}

Plan::~Plan() = default;

Plan::PositionNode& Plan::root(int left) {
    std::unique_ptr<PositionNode>& node = roots_[left];
    if (!node) node = std::make_unique<PositionNode>(start_, std::vector<Clue>(), left), node->open = true;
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
    const bool exact = finding == Finding::EXACTLY || finding == Finding::BEST;
    if (exact != bound.exact() || (exact && (bound.lower < node->position.size || bound.lower >= IMPOSSIBLE)) ||
        (finding == Finding::BEST && guess == NO_CODE))
        throw std::invalid_argument("a fact contradicts itself");
    Status& status = guess == NO_CODE ? static_cast<Status&>(*node) : node->branches[guess];
    status.learn(bound);
    status.open |= finding == Finding::OPEN;
    if (finding == Finding::BEST) node->learn(bound), node->choice = guess;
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

std::vector<Question> Plan::ask(size_t count, Control& control) {
    Round round(deep_, count, control);
    for (;; left_ = deep_.next_left(left_)) {
        PositionNode& node = root(left_);
        const bool done = opening_ == NO_CODE ? round.choose(node) : round.choose_parts(node, opening_);
        const Bound bound = opening_ == NO_CODE ? node.bound : node.branches[opening_].bound;
        if (bound.lower >= IMPOSSIBLE) continue;
        lower_ = bound.lower, upper_ = bound.exact() ? bound.lower : IMPOSSIBLE;
        for (const auto& [guess, branch] : node.branches)
            if (opening_ == NO_CODE && branch.bound.exact()) upper_ = std::min(upper_, branch.bound.lower);
        if (done) deep_.store_left(start_, opening_, left_);
        if (done && opening_ != NO_CODE) deep_.engine().store_choice(start_, left_, {opening_, bound}, opening_);
        return std::move(round.questions);
    }
}

std::vector<Fact> Plan::facts() const {
    std::vector<Fact> facts;
    for (const auto& [left, node] : roots_) node->add_facts(facts);
    return facts;
}

}  // namespace mm
