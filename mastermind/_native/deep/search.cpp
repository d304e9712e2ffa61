#include "deep/search.hpp"

#include <numeric>

#include "deep/likeness.hpp"
#include "deep/shortlist.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

// Numbers of possibilities.
constexpr uint32_t WORTH_LIKENESS = 8, WORTH_THREADS = 40;
constexpr uint32_t SMALL_SET = 64;
constexpr uint32_t CLOSE_FLOORS = 20;  // up to here, a survey is seldom below the true total

}  // namespace

Cost weight_of(uint32_t size) { return 1 + 16 * std::max<Cost>(Cost(size) - CLOSE_FLOORS, 0); }

// Rounds upwards more often than not: a share that is too small only leaves more to the larger parts.
Cost share_of(Cost missing, Cost weight, Cost weights) {
    if (is_boundless(missing) || weight == weights) return missing;
    return std::min(missing, Cost(double(missing) * double(weight) / double(weights) + 0.7));
}

// The best guess of one set so far. Where ties count, an option that would win one gets a budget that is
// one higher; with a `record` that is every option, since the ties are then broken elsewhere.
class Search::Leader {
public:
    using Record = std::function<void(Code, Known)>;

    Leader(Cost budget, bool breaks_ties, const Record* record = nullptr)
        : total_(is_boundless(budget) ? IMPOSSIBLE : budget), breaks_ties_(breaks_ties), record_(record) {}

    Known known() const { return {total_, worst_}; }
    std::optional<Best> best() const {
        return option_ ? std::optional<Best>({option_->guess.code, known()}) : std::nullopt;
    }

    Cost budget() const { return total_ + (breaks_ties_ && option_); }  // of any option
    Cost budget(const Option& option) {
        if (!breaks_ties_) return total_;
        std::lock_guard<std::mutex> lock(mutex_);
        return total_ + wins_tie(option);
    }

    void offer(const Option& option, Known known) {
        if (!known.exact() && !record_) return;
        std::lock_guard<std::mutex> lock(mutex_);
        if (record_) (*record_)(option.guess.code, known);
        if (known.exact() && known.lower < total_ + wins_tie(option))
            total_ = known.lower, worst_ = known.worst, option_ = option;
    }

private:
    bool wins_tie(const Option& option) const {
        return breaks_ties_ && option_ && (record_ || option.precedence() < option_->precedence());
    }

    std::atomic<Cost> total_;
    int worst_ = 0;
    const bool breaks_ties_;
    const Record* record_;
    std::optional<Option> option_;
    std::mutex mutex_;
};

struct Search::Part {
    Set set;
    Known known;
    Fingerprint key;
};

// One thread's room for the parts of one set, guess after guess.
class Search::Splitter {
public:
    explicit Splitter(const Set& whole)
        : set(whole), tally_(set.scout->board, set.size), items_(set.size), places_(tally_.sizes.size()) {}

    const Set& set;
    const Scout* narrowed = nullptr;  // a scout of just this set, for its parts
    std::vector<Part> parts;          // those of more than two codes, largest first

    // Returns the guess's floor by sizes, which for the smaller parts is exact, and their worst case.
    MM_NOINLINE Known split(Guess guess, int left) {
        const Scout* scout = narrowed ? narrowed : set.scout;
        tally_.count(guess, set);
        parts.clear();
        Known known{set.size, 1};
        Item* place = items_.data();
        for (Response response : tally_) {
            const uint32_t size = tally_.sizes[response];
            places_[response] = place;
            if (response != scout->board.win()) {
                const Cost floor = floor_by_size(size, scout->branching, left);
                known.lower += floor;
                if (size > 2) parts.push_back({{scout, place, size}, {floor, 0}, {}});
                else known.worst = std::max(known.worst, 1 + int(size));
            }
            place += size;
        }
        for (uint32_t i = 0; i < set.size; ++i) *places_[tally_.responses[i]]++ = narrowed ? i : set.items[i];
        std::sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) { return a.set.size > b.set.size; });
        return known;
    }

private:
    Tally tally_;
    std::vector<Item> items_;
    std::vector<Item*> places_;
};

Search::Search(Engine& engine, const Position& position, Control& control, int workers)
    : engine_(engine), board_(engine.board), position_(position), start_{position, nullptr, 0}, control_(control),
      finds_likenesses_(has_likenesses(board_)), exact_size_(exact_size(board_, engine.width)), idle_(workers - 1),
      items_(position.size) {
    std::iota(items_.begin(), items_.end(), Item(0));
    std::vector<Code> codes = position.first(position.size, control);
    if (position.given) std::sort(codes.begin(), codes.end());
    scout_ = walking_scout(board_, std::move(codes), engine.table_bytes, has_few_guesses(board_) ? ~0u : exact_size_);
}

void Search::prepare() {
    if (auto narrowed = scout_->narrow(whole(), start_, 0, control_)) scout_ = std::move(narrowed);
}

Known Search::bound(int left) { return recall(whole(), key_of(whole()), start_, left); }

Known Search::least(int left, Cost budget) { return least(whole(), key_of(whole()), start_, left, budget); }

std::optional<Best> Search::choose(int left, Code given) {
    const uint32_t size = whole().size;
    if (floor_by_size(size, scout_->branching, left) >= IMPOSSIBLE) return {};
    if (auto best = engine_.recall(position_, left, given)) return best;
    if (given != NO_CODE) {
        std::optional<Best> best;
        attempt_each(left, {given}, IMPOSSIBLE, [&](Code, Known known) {
            if (known.exact()) best = {given, known};
        });
        return best;
    }
    if (size <= 2) return Best{scout_->codes[0], {2 * Cost(size) - 1, int(size)}};
    if (size <= uint32_t(board_.responses))
        if (Best best = best_possible(board_, scout_->codes, control_); best.known.exact() && best.known.worst <= left)
            return best;

    prepare();
    const Fingerprint key = key_of(whole());
    const Known known = recall(whole(), key, start_, left);
    Leader leader(known.exact() ? known.lower + 1 : IMPOSSIBLE, true);
    if (known.lower < IMPOSSIBLE) race(whole(), start_, left, known.lower, leader);
    engine_.memo.store(binds(left, size) ? under_limit(key, left) : key, leader.known());
    return leader.best();
}

std::vector<Option> Search::options(int left, Cost budget) {
    prepare();
    return options(whole(), start_, left, budget);
}

std::vector<Option> Search::options(const Set& set, const Path& path, int left, Cost budget) const {
    const std::vector<Guess> guesses = set.size <= exact_size_
                                           ? set.scout->guesses(set, path, budget, control_)
                                           : shortlist(set.scout->position_of(set, path), engine_.width, control_);
    return weigh(set, left, guesses, budget, control_);
}

void Search::attempt_each(int left, const std::vector<Code>& guesses, Cost budget,
                          const std::function<void(Code, Known)>& record) {
    prepare();
    std::vector<Option> options;
    for (Code guess : guesses) options.push_back({{guess}, false, 0, 0, 0});
    Leader leader(budget, true, &record);
    run(whole(), start_, left, 0, options, leader);
}

// A shortlist breaks ties by code, so sets that are alike need not have the same total under one.
Fingerprint Search::key_of(const Set& set) const {
    const Code* codes = set.scout->codes.data();
    if (finds_likenesses_ && set.size >= WORTH_LIKENESS && set.size <= exact_size_)
        return likeness(board_, codes, set.items, set.size);
    Fingerprint key;
    for (uint32_t i = 0; i < set.size; ++i) key += Fingerprint::of(codes[set.items[i]]);
    return key;
}

// A limit only takes strategies away. So a floor without it is a floor under it, and a best strategy
// without it that keeps to it is the best under it.
Known Search::recall(const Set& set, const Fingerprint& key, const Path& path, int left) {
    const Cost floor = floor_by_size(set.size, set.scout->branching, left);
    if (floor >= IMPOSSIBLE) return {IMPOSSIBLE, 0};
    if (set.size <= 2) return {floor, int(set.size)};
    std::optional<Known> known = engine_.memo.find(key);
    if (!known) {
        known = set.scout->survey(set, path, control_);
        known->lower = std::max(known->lower, floor);
        engine_.memo.store(key, *known);
    }
    if (!binds(left, set.size) || (known->exact() && known->worst <= left)) return *known;
    const std::optional<Known> limited = engine_.memo.find(under_limit(key, left));
    return limited && limited->lower >= known->lower ? *limited : Known{known->lower, 0};
}

Known Search::least(const Set& set, const Fingerprint& key, const Path& path, int left, Cost budget) {
    Known known = recall(set, key, path, left);
    if (known.settles(budget)) return known;
    const bool limited = binds(left, set.size);
    if (limited && !is_boundless(budget)) {
        const Known free = least(set, key, path, UNLIMITED, budget);
        if (free.lower >= budget) return {free.lower, 0};
        if (free.worst <= left) return free;
        known.lower = std::max(known.lower, free.lower);
    }
    const std::unique_ptr<Scout> narrowed = set.scout->narrow(set, path, 0, control_);
    Leader leader(budget, false);
    const Set searched = narrowed ? Set{narrowed.get(), items_.data(), set.size} : set;
    race(searched, path, limited ? left : UNLIMITED, known.lower, leader);
    engine_.memo.store(limited ? under_limit(key, left) : key, leader.known());
    return leader.known();
}

void Search::race(const Set& set, const Path& path, int left, Cost lower, Leader& leader) {
    control_.check();
    // A loose budget lets nearly every guess through. Where weighing them would take longer than the rest,
    // the best by sizes tighten it first.
    const bool slow_to_weigh = set.size <= SMALL_SET || board_.guess_count > MANY_GUESSES;
    Cost tried = 0;
    if (slow_to_weigh && set.size <= exact_size_ && leader.budget() > lower + 2) {
        run(set, path, left, lower, options(set, path, left, tried = lower + 1), leader);
        if (leader.budget() <= tried) return;
    }
    std::vector<Option> rest = options(set, path, left, leader.budget());
    auto is_done = [&](const Option& option) { return option.floor < tried; };
    rest.erase(std::remove_if(rest.begin(), rest.end(), is_done), rest.end());
    run(set, path, left, lower, rest, leader);
}

// `lower` is a floor under the total of every option.
void Search::run(const Set& set, const Path& path, int left, Cost lower, const std::vector<Option>& options,
                 Leader& leader) {
    if (options.empty()) return;
    std::unique_ptr<Scout> narrowed;
    std::atomic<size_t> next{0};
    auto run_next = [&](Splitter& splitter) {
        const size_t index = next++;
        if (index >= options.size()) return false;
        if (!path.before) control_.report(index, options.size());
        const Option& option = options[index];
        splitter.narrowed = narrowed.get();
        if (Cost budget = leader.budget(option); std::max(option.floor, lower) < budget)
            leader.offer(option, attempt(splitter, path, left, option.guess, budget));
        return true;
    };

    // The first option is the likeliest to lower the budget, so nobody runs ahead of it.
    Splitter own(set);
    run_next(own);
    const Cost budget = leader.budget();
    if (lower >= budget) return;
    auto is_alive = [&](const Option& option) { return option.floor < budget; };
    narrowed = set.scout->narrow(set, path, size_t(std::count_if(options.begin(), options.end(), is_alive)), control_);
    do {
        if (set.size < WORTH_THREADS || next + 2 > options.size() || idle_ <= 0) continue;
        share(options.size() - next - 1, [&] {
            Splitter splitter(set);
            while (run_next(splitter)) {}
        });
    } while (run_next(own));
}

// Runs `work` here and on the idle workers. All but the last to finish become idle again, and so free
// to be taken deeper down by whoever is still busy.
void Search::share(size_t wanted, const std::function<void()>& work) {
    int helpers = idle_.exchange(0);
    if (size_t(helpers) > wanted) idle_ += helpers - int(wanted), helpers = int(wanted);
    std::atomic<int> busy{helpers + 1};
    control_.parallel(helpers + 1, [&] {
        work();
        if (--busy > 0) ++idle_;
    });
}

// The total with `guess` played first. The parts' floors are raised until they add up to the budget,
// as then the true totals must too, or until all are exact. The last steps towards a part's true total
// are by far the dearest to prove, so each part is asked only for its share of what is missing.
Known Search::attempt(Splitter& splitter, const Path& path, int left, Guess guess, Cost budget) {
    const Path next{path.root, &path, guess.code};
    left = after_guess(left);
    auto [total, worst] = splitter.split(guess, left);
    auto learn = [&total = total](Part& part, Known known) {
        known.lower = std::max(known.lower, part.known.lower);
        total += known.lower - part.known.lower;
        part.known = known;
    };
    std::vector<Part>& parts = splitter.parts;
    budget = std::min(budget, IMPOSSIBLE);
    for (Part& part : parts) {
        if (total >= budget) return {std::min(total, IMPOSSIBLE), 0};
        part.key = key_of(part.set);
        learn(part, recall(part.set, part.key, next, left));
    }
    // Small parts are quick to settle. But with no total to beat, only a limit can fail, and large parts first.
    if (!is_boundless(budget)) std::reverse(parts.begin(), parts.end());
    while (total < budget) {
        Cost weights = 0;
        for (const Part& part : parts) weights += part.known.exact() ? 0 : weight_of(part.set.size);
        if (!weights) {
            for (const Part& part : parts) worst = std::max(worst, 1 + part.known.worst);
            return {total, worst};
        }
        for (Part& part : parts) {
            if (part.known.exact() || total >= budget) continue;
            const Cost weight = weight_of(part.set.size), share = share_of(budget - total, weight, weights);
            weights -= weight;
            if (share) learn(part, least(part.set, part.key, next, left, part.known.lower + share));
        }
    }
    return {std::min(total, IMPOSSIBLE), 0};
}

}  // namespace mm
