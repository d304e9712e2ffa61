#include "deep/plan.hpp"

#include <stdexcept>

namespace mm {
namespace {

constexpr size_t FEW_OPENINGS = 64;                             // each is then worth splitting at once
constexpr size_t BATCHES = 12, MIN_BATCH = 8, MAX_BATCH = 512;  // guesses of one position in a question

// What is known of a position, or of a position with its first guess.
struct Standing {
    Known known;
    bool open = false, asked = false;

    void learn(Known more) {
        if (!known.exact() && (more.exact() || more.lower > known.lower)) known = more;
    }
};

}  // namespace

struct Plan::Branch : Standing {
    std::map<Response, std::unique_ptr<Node>> parts;
    bool split = false;  // `parts` has them all
};

struct Plan::Node : Standing {
    Node(Position reached, std::vector<Clue> path, int guesses_left)
        : position(std::move(reached)), clues(std::move(path)), left(guesses_left) {}

    const Position position;
    const std::vector<Clue> clues;
    const int left;
    Code choice = NO_CODE;
    bool surveyed = false;
    Cost wanted = 0;  // its share of what its branch is missing, as a budget
    std::optional<std::vector<Option>> options;
    std::map<Code, Branch> branches;

    Branch& split(Code guess, Control& control) {
        Branch& branch = branches[guess];
        if (!branch.split)
            for (auto& [response, part] : parts_of(position, guess, control))
                branch.parts[response] =
                    std::make_unique<Node>(std::move(part), followed_by(clues, {guess, response}), after_guess(left));
        branch.split = true;
        return branch;
    }

    void add_facts(std::vector<Fact>& facts) const {
        auto add = [&](const Standing& standing, Code guess) {
            if (standing.open && !standing.known.exact())
                facts.push_back({clues, left, guess, Finding::OPEN, standing.known});
            else if (standing.known.lower) facts.push_back(fact_of(clues, left, guess, standing.known));
        };
        if (choice != NO_CODE) facts.push_back({clues, left, choice, Finding::BEST, known});
        else add(*this, NO_CODE);
        for (const auto& [guess, branch] : branches) {
            if (choice == NO_CODE || clues.empty()) add(branch, guess);
            else if (guess != choice) continue;
            for (const auto& [response, part] : branch.parts)
                if (part->position.size >= WORTH_A_QUESTION) part->add_facts(facts);
        }
    }
};

// One walk over the plan, which draws what follows from the facts, and collects what is to be asked.
class Plan::Round {
public:
    Round(Deep& deep, size_t count, Control& control) : deep_(deep), count_(count), control_(control) {}

    std::vector<Question> questions;

    // Whether the position's tree is all chosen, or known not to exist.
    bool choose(Node& node) {
        if (node.position.size < WORTH_A_QUESTION) return refine(node, IMPOSSIBLE), true;
        if (node.choice == NO_CODE && node.known.lower < IMPOSSIBLE) {
            if (node.open) race(node, node.known.exact() ? node.known.lower + 1 : IMPOSSIBLE, true);
            else ask(node, Question::CHOICES);
        }
        if (node.choice == NO_CODE) return node.known.lower >= IMPOSSIBLE;
        deep_.engine().remember(node.position, node.left, {node.choice, node.known});
        return choose_parts(node, node.choice);
    }

    // The same with `guess` played first.
    bool choose_parts(Node& node, Code guess) {
        Branch& branch = split(node, guess);
        bool done = true;
        for (Node* part : largest_first(branch)) {
            if (add_up(node, branch) >= IMPOSSIBLE) return true;
            done &= choose(*part);
            // Under a limit the largest part is the likeliest to fail, and the others are then wasted.
            if (!done && node.left != UNLIMITED && !part->known.exact() && part->position.size * 4 > node.position.size)
                break;
        }
        return add_up(node, branch) >= IMPOSSIBLE || done;
    }

private:
    Search search(const Node& node) const { return Search(deep_.engine(), node.position, control_, 1); }
    bool is_full() const { return questions.size() >= count_; }

    void ask(Node& node, Cost budget) {
        if (node.asked || is_full()) return;
        node.asked = true;
        questions.push_back({node.clues, node.left, {}, budget});
    }

    void ask(Node& node, const std::vector<Code>& guesses, Cost budget) {
        const size_t batch = std::clamp(node.options->size() / BATCHES, MIN_BATCH, MAX_BATCH);
        for (size_t first = 0; first < guesses.size() && !is_full(); first += batch) {
            const auto begin = guesses.begin() + std::ptrdiff_t(first);
            questions.push_back({node.clues,
                                 node.left,
                                 {begin, begin + std::ptrdiff_t(std::min(batch, guesses.size() - first))},
                                 budget});
            for (Code guess : questions.back().guesses) node.branches[guess].asked = true;
        }
    }

    static std::vector<Node*> largest_first(const Branch& branch) {
        std::vector<Node*> parts;
        for (const auto& [response, part] : branch.parts) parts.push_back(part.get());
        std::stable_sort(parts.begin(), parts.end(),
                         [](Node* a, Node* b) { return a->position.size > b->position.size; });
        return parts;
    }

    Branch& split(Node& node, Code guess) {
        Branch& branch = node.split(guess, control_);
        for (auto& [response, part] : branch.parts) {
            deep_.check_size(part->position);
            if (!part->surveyed && !part->known.exact()) part->learn(search(*part).bound(part->left));
            part->surveyed = true;
        }
        return branch;
    }

    // Draws what the parts say of their branch, and returns its floor.
    static Cost add_up(const Node& node, Branch& branch) {
        Known sum{node.left > 0 ? node.position.size : IMPOSSIBLE, 1};
        for (const auto& [response, part] : branch.parts) {
            sum.lower = std::min(sum.lower + part->known.lower, IMPOSSIBLE);
            sum.worst = sum.exact() && part->known.exact() ? std::max(sum.worst, 1 + part->known.worst) : 0;
        }
        branch.learn({sum.lower, sum.lower < IMPOSSIBLE ? sum.worst : 0});
        return sum.lower;
    }

    // As `Search::least`.
    void refine(Node& node, Cost budget) {
        budget = is_boundless(budget) ? IMPOSSIBLE : budget;
        if (node.known.settles(budget)) return;
        if (node.position.size < WORTH_A_QUESTION) node.learn(search(node).least(node.left, budget));
        else if (node.open) race(node, budget, false);
        else ask(node, budget);
    }

    // The parts get their shares as in `Search::attempt`, but all at once, and new ones only when all are met.
    void attempt(Node& node, Code guess, Cost budget) {
        Branch& branch = split(node, guess);
        const std::vector<Node*> parts = largest_first(branch);
        auto is_busy = [](const Node* part) { return !part->known.settles(part->wanted); };
        for (Cost total = add_up(node, branch); !branch.known.settles(budget); total = add_up(node, branch)) {
            if (std::none_of(parts.begin(), parts.end(), is_busy)) {
                Cost missing = budget - total, weights = 0;
                for (const Node* part : parts) weights += part->known.exact() ? 0 : weight_of(part->position.size);
                for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
                    if ((*part)->known.exact()) continue;
                    const Cost weight = weight_of((*part)->position.size), share = share_of(missing, weight, weights);
                    (*part)->wanted = is_boundless(missing) ? IMPOSSIBLE : (*part)->known.lower + share;
                    missing -= is_boundless(missing) ? 0 : share, weights -= weight;
                }
            }
            for (Node* part : parts) {
                part->wanted =
                    std::min(part->wanted, is_boundless(budget) ? IMPOSSIBLE : part->known.lower + budget - total);
                refine(*part, part->wanted);
            }
            if (std::any_of(parts.begin(), parts.end(), is_busy)) return void(add_up(node, branch));
        }
    }

    // As `Search::race`, with the guesses that are not open asked about in batches.
    void race(Node& node, Cost budget, bool breaks_ties) {
        if (!node.options) node.options = search(node).options(node.left, IMPOSSIBLE);
        const std::vector<Option>& options = *node.options;
        const bool splits_all = node.clues.empty() && options.size() <= FEW_OPENINGS;
        if (splits_all)
            for (const Option& option : options) add_up(node, split(node, option.guess.code));
        const Option* leader = nullptr;
        Known best{budget, 0};
        auto budget_of = [&](const Option& option) {
            return best.lower + (breaks_ties && leader && option.precedence() < leader->precedence());
        };
        auto known_of = [&](const Option& option) {
            const auto branch = node.branches.find(option.guess.code);
            Known known = branch == node.branches.end() ? Known() : branch->second.known;
            return Known{std::max({known.lower, option.floor, node.known.lower}), known.worst};
        };
        auto offer = [&](const Option& option) {
            if (Known known = known_of(option); known.exact() && known.lower < budget_of(option))
                leader = &option, best = known;
        };
        for (const Option& option : options) offer(option);

        std::map<Cost, std::vector<Code>> wanted;  // by budget
        bool done = true;
        for (const Option& option : options) {
            const Code guess = option.guess.code;
            if (known_of(option).settles(budget_of(option))) continue;
            const bool first = best.lower >= IMPOSSIBLE;  // there is no total to beat yet
            const auto branch = node.branches.find(guess);
            const bool exists = branch != node.branches.end();
            if (!exists || !branch->second.asked) {
                if (first && breaks_ties) choose_parts(node, guess);
                else if (splits_all || (exists && branch->second.open)) attempt(node, guess, budget_of(option));
                else wanted[budget_of(option)].push_back(guess);
            }
            offer(option);
            if (known_of(option).settles(budget_of(option))) continue;
            done = false;
            // The others wait for a total to beat. Under a limit none may come, so they wait only for the first.
            if (first && (node.left == UNLIMITED || &option == &options[0])) break;
        }
        for (const auto& [each_budget, guesses] : wanted) ask(node, guesses, each_budget);

        Cost lower = IMPOSSIBLE;
        for (const Option& option : options) lower = std::min(lower, known_of(option).lower);
        node.learn(done && leader ? best : Known{lower, 0});
        if (done && leader && breaks_ties) node.choice = leader->guess.code;
    }

    Deep& deep_;
    const size_t count_;
    Control& control_;
};

Plan::Plan(Deep& deep, Position start, Code opening)
    : deep_(deep), start_(std::move(start)), opening_(opening), left_(deep.first_left(start_, opening)) {
    if (opening == NO_CODE) deep.check_size(start_);
}

Plan::~Plan() = default;

Plan::Node& Plan::root(int left) {
    std::unique_ptr<Node>& node = roots_[left];
    if (!node) node = std::make_unique<Node>(start_, std::vector<Clue>(), left), node->open = true;
    return *node;
}

void Plan::learn(const Fact& fact, Control& control) {
    const auto& [clues, left, guess, finding, known] = fact;
    Node* node = &root(left == UNLIMITED ? left : left + int(clues.size()));
    for (const Clue& clue : clues) {
        auto& parts = node->split(clue.guess, control).parts;
        if (!parts.count(clue.response))
            throw std::invalid_argument("a fact is about a position that cannot be reached");
        node = parts[clue.response].get();
    }
    const bool exact = finding == Finding::EXACTLY || finding == Finding::BEST;
    if (exact != known.exact() || (exact && (known.lower < node->position.size || known.lower >= IMPOSSIBLE)) ||
        (finding == Finding::BEST && guess == NO_CODE))
        throw std::invalid_argument("a fact contradicts itself");
    Standing& standing = guess == NO_CODE ? static_cast<Standing&>(*node) : node->branches[guess];
    standing.learn(known);
    standing.open |= finding == Finding::OPEN;
    if (finding == Finding::BEST) node->learn(known), node->choice = guess;
}

void Plan::release(const Question& question) {
    Node* node = &root(question.left == UNLIMITED ? UNLIMITED : question.left + int(question.clues.size()));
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
        Node& node = root(left_);
        const bool done = opening_ == NO_CODE ? round.choose(node) : round.choose_parts(node, opening_);
        const Known known = opening_ == NO_CODE ? node.known : node.branches[opening_].known;
        if (known.lower >= IMPOSSIBLE) continue;
        lower_ = known.lower, upper_ = known.exact() ? known.lower : IMPOSSIBLE;
        for (const auto& [guess, branch] : node.branches)
            if (opening_ == NO_CODE && branch.known.exact()) upper_ = std::min(upper_, branch.known.lower);
        if (done) deep_.remember_left(start_, opening_, left_);
        if (done && opening_ != NO_CODE) deep_.engine().remember(start_, left_, {opening_, known}, opening_);
        return std::move(round.questions);
    }
}

std::vector<Fact> Plan::facts() const {
    std::vector<Fact> facts;
    for (const auto& [left, node] : roots_) node->add_facts(facts);
    return facts;
}

}  // namespace mm
