// The recursion: `least_total` of a set calls `search_guesses`, which calls `evaluate` for each candidate, which calls
// `least_total` for each part. Threads share only the cache and each set's `Incumbent`.
#include "deep/search.hpp"

#include <numeric>

#include "deep/canonical.hpp"
#include "deep/shortlist.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

// Sizes of a set, in possibilities, at which the search changes its method.
constexpr uint32_t WORTH_THREADS = threshold(40, 6), WORTH_SHARING = threshold(24, 6);
constexpr uint32_t SMALL_SET = threshold(64, 12);
constexpr uint32_t TIGHT_BOUNDS = threshold(20, 3);  // up to this size, the quick bound is usually the true total

}  // namespace

Cost difficulty_of(uint32_t size) { return 1 + 16 * std::max<Cost>(Cost(size) - TIGHT_BOUNDS, 0); }

// Rounds upwards more often than not: a share that is too small only leaves more to the larger parts.
Cost share_of(Cost missing, Cost own, Cost all) {
    if (is_unbounded(missing) || own == all) return missing;
    return std::min(missing, Cost(double(missing) * double(own) / double(all) + 0.7));
}

// The best guess found so far for one set, and the budget that this leaves for the others. With `breaks_ties`, a
// candidate that would win a tie gets a budget that is one higher, so the result does not depend on the order in which
// threads finish. With a `record`, every candidate gets that budget, since the caller breaks the ties.
class Search::Incumbent {
public:
    using Record = std::function<void(Code, Bound)>;

    Incumbent(Cost budget, bool breaks_ties, const Record* record = nullptr)
        : total_(is_unbounded(budget) ? IMPOSSIBLE : budget), breaks_ties_(breaks_ties), record_(record) {}

    Bound bound() const { return {total_, worst_}; }
    std::optional<Best> best() const {
        return candidate_ ? std::optional<Best>({candidate_->guess.code, bound()}) : std::nullopt;
    }

    Cost budget() const { return total_ + (breaks_ties_ && candidate_); }  // the highest for any candidate
    Cost budget(const Candidate& candidate) {
        if (!breaks_ties_) return total_;
        std::lock_guard<std::mutex> lock(mutex_);
        return total_ + wins_tie(candidate);
    }

    void offer(const Candidate& candidate, Bound bound) {
        verify(!bound.exact() || bound.lower >= candidate.lower_bound, "a guess has a total below its bound");
        if (!bound.exact() && !record_) return;
        std::lock_guard<std::mutex> lock(mutex_);
        if (record_) (*record_)(candidate.guess.code, bound);
        if (!bound.exact() || bound.lower >= total_ + wins_tie(candidate)) return;
        total_ = bound.lower;
        worst_ = bound.worst;
        candidate_ = candidate;
    }

private:
    bool wins_tie(const Candidate& candidate) const {
        return breaks_ties_ && candidate_ && (record_ || candidate.precedence() < candidate_->precedence());
    }

    std::atomic<Cost> total_;
    int worst_ = 0;
    const bool breaks_ties_;
    const Record* record_;
    std::optional<Candidate> candidate_;
    std::mutex mutex_;
};

struct Search::Part {
    Set set;
    Response response;
    Bound bound;
    Fingerprint key;
};

// One thread's buffers for splitting one set by guess after guess.
class Search::Splitter {
public:
    explicit Splitter(const Set& whole)
        : set(whole), partition_(set), items_(set.size), places_(partition_.sizes.size()) {}

    const Set& set;
    std::vector<Part> parts;  // those of more than two codes, largest first

    // Fills `parts`. Returns the guess's lower bound from its part sizes, and the worst case of the parts of one or two
    // codes, whose totals are exact.
    MM_NOINLINE Bound split(Guess guess, int left) {
        const GuessSource& source = *set.source;
        partition_.count(guess);
        Item* place = items_.data();
        for (Response response : partition_) {
            places_[response] = place;
            place += partition_.sizes[response];
        }
        for (uint32_t i = 0; i < set.size; ++i) *places_[partition_.responses[i]]++ = set.items[i];

        parts.clear();
        Bound bound{source.weight(set), 1};
        for (Response response : partition_) {
            if (response == source.board.win()) continue;
            const uint32_t size = partition_.sizes[response];
            const Set part{&source, places_[response] - size, size};
            const Cost lower_bound = source.lower_bound_by_weight(part, left);
            bound.lower += lower_bound;
            if (size > 2) parts.push_back({part, response, {lower_bound, 0}, {}});
            else bound.worst = std::max(bound.worst, 1 + int(size));
        }
        std::sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) {  // one order, so one count of work
            return a.set.size != b.set.size ? a.set.size > b.set.size : a.response < b.response;
        });
        return bound;
    }

private:
    Partition partition_;
    std::vector<Item> items_;
    std::vector<Item*> places_;
};

Search::Search(Engine& engine, const Position& position, Control& control, int workers)
    : engine_(engine), board_(engine.board), position_(position), start_{position, nullptr, {}}, control_(control),
      uses_canonical_forms_(has_canonical_forms(board_)), exact_size_(exact_size(board_, engine.width)),
      idle_(workers - 1), items_(position.size) {
    std::iota(items_.begin(), items_.end(), Item(0));
    std::vector<Code> codes = position.first(position.size, control);
    if (position.from_list || board_.is_weighted())
        std::sort(codes.begin(), codes.end(), [&](Code a, Code b) { return board_.precedes(a, b); });
    source_ = make_walker(board_, std::move(codes), engine.table_bytes, has_few_guesses(board_) ? ~0u : exact_size_);
}

// Changes to a table for the whole position, if one fits and pays.
void Search::prepare() {
    if (auto specialized = source_->specialize(whole(), start_, whole().size <= exact_size_, control_))
        source_ = std::move(specialized);
}

Bound Search::initial_bound(int left) { return cached_bound(whole(), key_of(whole(), start_), start_, left); }

Bound Search::least_total(int left, Cost budget) {
    return least_total(whole(), key_of(whole(), start_), start_, left, budget);
}

std::optional<Best> Search::choose(int left, Code given) {
    const uint32_t size = whole().size;
    if (lower_bound_by_size(size, source_->branching, left) >= IMPOSSIBLE) return {};
    if (auto best = engine_.find_choice(position_, left, given)) return best;
    if (given != NO_CODE) {
        std::optional<Best> best;
        evaluate_each(left, {given}, IMPOSSIBLE, [&](Code, Bound bound) {
            if (bound.exact()) best = {given, bound};
        });
        return best;
    }
    if (size <= 2) return Best{source_->codes[0], {source_->lower_bound_by_weight(whole(), left), int(size)}};
    if (size <= uint32_t(board_.responses))
        if (Best best = best_possible(board_, source_->codes, control_); best.bound.exact() && best.bound.worst <= left)
            return best;

    prepare();
    const Fingerprint key = key_of(whole(), start_);
    const Bound bound = cached_bound(whole(), key, start_, left);
    Incumbent incumbent(bound.exact() ? bound.lower + 1 : IMPOSSIBLE, true);
    if (bound.lower < IMPOSSIBLE) search_guesses(whole(), start_, left, bound.lower, incumbent);
    engine_.cache.store(limit_matters(left, size) ? under_limit(key, left) : key, incumbent.bound());
    return incumbent.best();
}

Cost Search::total_with(Code guess) {
    const Set set = whole();
    Splitter splitter(set);
    return evaluate(splitter, start_, UNLIMITED, {guess}, IMPOSSIBLE).lower;
}

std::vector<Candidate> Search::candidates(int left, Cost budget) {
    prepare();
    return candidates(whole(), start_, left, budget);
}

std::vector<Candidate> Search::candidates(const Set& set, const Path& path, int left, Cost budget) const {
    const std::vector<Guess> guesses = set.size <= exact_size_
                                           ? set.source->guesses(set, path, budget, control_)
                                           : shortlist(set.source->position_of(set, path), engine_.width, control_);
    return make_candidates(set, left, guesses, budget, control_);
}

void Search::evaluate_each(int left, const std::vector<Code>& guesses, Cost budget,
                           const std::function<void(Code, Bound)>& record) {
    prepare();
    std::vector<Candidate> candidates;
    for (Code guess : guesses) candidates.push_back({{guess}, 0, 0, 0});
    Incumbent incumbent(budget, true, &record);
    try_candidates(whole(), start_, left, 0, candidates, incumbent);
}

// The cache key of a set. A shortlist breaks ties by code, so under a shortlist two images of a set need not have the
// same total, and the canonical form is used only where every guess is tried.
Fingerprint Search::key_of(const Set& set, const Path& path) const {
    const Code* codes = set.source->codes.data();
    if (uses_canonical_forms_ && set.size >= WORTH_CANONICAL_FORM && set.size <= exact_size_)
        return canonical_fingerprint(set);
    Fingerprint key;
    for (uint32_t i = 0; i < set.size; ++i) key += Fingerprint::of(codes[set.items[i]]);
    return board_.hard ? under_hints(key, hints_of(board_, path)) : key;
}

// The best bound that needs no search: from the cache, or else the quick bound, which is then cached.
//
// A limit only takes strategies away. So a lower bound without the limit also holds under it, and a best strategy
// without the limit is also the best under it if it meets the limit.
Bound Search::cached_bound(const Set& set, const Fingerprint& key, const Path& path, int left) {
    const Cost lower_bound = set.source->lower_bound_by_weight(set, left);
    if (lower_bound >= IMPOSSIBLE) return {IMPOSSIBLE, 0};
    if (set.size <= 2) return {lower_bound, int(set.size)};
    std::optional<Bound> bound = engine_.cache.find(key);
    if (!bound) {
        bound = set.source->quick_bound(set, path, control_);
        bound->lower = std::max(bound->lower, lower_bound);
        // Without weights, a guess that makes this bound exact is as good as one on the shortlist. With them it can be
        // better, and a lookahead's total must be one that it can reach.
        if (board_.is_weighted() && set.size > exact_size_) bound->worst = 0;
        engine_.cache.store(key, *bound);
    }
    if (!limit_matters(left, set.size) || (bound->exact() && bound->worst <= left)) return *bound;
    const std::optional<Bound> limited = engine_.cache.find(under_limit(key, left));
    return limited && limited->lower >= bound->lower ? *limited : Bound{bound->lower, 0};
}

// Under a limit, the set is first solved without it: that result is shared by all limits, and often answers the
// question.
Bound Search::least_total(const Set& set, const Fingerprint& key, const Path& path, int left, Cost budget) {
    Bound bound = cached_bound(set, key, path, left);
    if (bound.is_enough_for(budget)) return bound;
    const bool limited = limit_matters(left, set.size);
    if (limited && !is_unbounded(budget)) {
        const Bound free = least_total(set, key, path, UNLIMITED, budget);
        if (free.lower >= budget) return {free.lower, 0};
        if (free.worst <= left) return free;
        bound.lower = std::max(bound.lower, free.lower);
    }
    if (is_refuted(set, path, left)) return {IMPOSSIBLE, 0};
    const std::unique_ptr<GuessSource> specialized =
        set.source->specialize(set, path, set.size <= exact_size_, control_);
    Incumbent incumbent(budget, false);
    const Set searched = specialized ? Set{specialized.get(), items_.data(), set.size} : set;
    search_guesses(searched, path, limited ? left : UNLIMITED, bound.lower, incumbent);
    verify(incumbent.bound().lower >= bound.lower, "a set has a total below its bound");
    const Fingerprint own_key = limited ? under_limit(key, left) : key;
    engine_.cache.store(own_key, incumbent.bound());
    if (set.size >= WORTH_SHARING) engine_.share(own_key, incumbent.bound());
    return incumbent.bound();
}

// Whether no strategy meets the limit. `Decider` shows that far sooner than a search that adds up totals.
bool Search::is_refuted(const Set& set, const Path& path, int left) const {
    return limit_matters(left, set.size) &&
           !Decider(engine_, control_, 1).suffices(set.source->position_of(set, path), left);
}

// Finds the best guess of a set, in `incumbent`. `lower` is a lower bound on the set's total.
void Search::search_guesses(const Set& set, const Path& path, int left, Cost lower, Incumbent& incumbent) {
    control_.check();
    // A loose budget lets nearly every guess through. Where making them all candidates would take longer than the
    // search, the guesses with the least lower bound are tried first, to tighten the budget.
    const bool slow_to_list = set.size <= SMALL_SET || board_.guess_count > MANY_GUESSES;
    std::vector<Code> tried;
    if (slow_to_list && set.size <= exact_size_ && incumbent.budget() > lower + 2) {
        const std::vector<Candidate> first = candidates(set, path, left, lower + 1);
        try_candidates(set, path, left, lower, first, incumbent);
        if (incumbent.budget() <= lower + 1) return;
        for (const Candidate& candidate : first) tried.push_back(candidate.guess.code);
        std::sort(tried.begin(), tried.end());
    }
    std::vector<Candidate> rest = candidates(set, path, left, incumbent.budget());
    auto is_done = [&](const Candidate& candidate) {
        return std::binary_search(tried.begin(), tried.end(), candidate.guess.code);
    };
    rest.erase(std::remove_if(rest.begin(), rest.end(), is_done), rest.end());
    try_candidates(set, path, left, lower, rest, incumbent);
}

// Evaluates each candidate that can still beat the incumbent. `lower` is a lower bound on the total of every candidate.
void Search::try_candidates(const Set& set, const Path& path, int left, Cost lower,
                            const std::vector<Candidate>& candidates, Incumbent& incumbent) {
    if (candidates.empty()) return;
    std::atomic<size_t> next{0};
    auto run_next = [&](Splitter& splitter) {
        const size_t index = next++;
        if (index >= candidates.size()) return false;
        if (!path.before) control_.report(index, candidates.size());
        const Candidate& candidate = candidates[index];
        if (Cost budget = incumbent.budget(candidate); std::max(candidate.lower_bound, lower) < budget)
            incumbent.offer(candidate, evaluate(splitter, path, left, candidate.guess, budget));
        return true;
    };

    // The first candidate is the likeliest to lower the budget, so other threads start only after it is done.
    Splitter own(set);
    run_next(own);
    if (lower >= incumbent.budget()) return;
    do {
        if (set.size < WORTH_THREADS || next + 2 > candidates.size() || idle_ <= 0) continue;
        run_on_idle_threads(candidates.size() - next - 1, [&] {
            Splitter splitter(set);
            while (run_next(splitter)) {}
        });
    } while (run_next(own));
}

// Runs `work` on this thread and on up to `wanted` more. Each thread that finishes, except the last, counts as idle
// again, so a thread that is still busy can start a helper deeper in the search.
void Search::run_on_idle_threads(size_t wanted, const std::function<void()>& work) {
    int helpers = idle_.exchange(0);
    if (size_t(helpers) > wanted) {
        idle_ += helpers - int(wanted);
        helpers = int(wanted);
    }
    std::atomic<int> busy{helpers + 1};
    control_.parallel(helpers + 1, [&] {
        work();
        if (--busy > 0) ++idle_;
    });
}

// The total with `guess` played first. The lower bounds of the parts are raised until they add up to the budget, which
// rules out the guess, or until all are exact. The last steps towards a part's true total are by far the most expensive
// to prove, so each part is asked only for its share of what is missing.
Bound Search::evaluate(Splitter& splitter, const Path& path, int left, Guess guess, Cost budget) {
    auto path_to = [&](const Part& part) { return Path{path.root, &path, {guess.code, part.response}}; };
    left = after_guess(left);
    control_.count_work(20 * size_t(splitter.set.size));
    auto [total, worst] = splitter.split(guess, left);
    auto learn = [&total = total](Part& part, Bound bound) {
        verify(!bound.exact() || bound.lower >= part.bound.lower, "a part has a total below its bound");
        bound.lower = std::max(bound.lower, part.bound.lower);
        total += bound.lower - part.bound.lower;
        part.bound = bound;
    };
    std::vector<Part>& parts = splitter.parts;
    budget = std::min(budget, IMPOSSIBLE);
    for (Part& part : parts)
        if (total < budget) learn(part, {part.set.source->rough_bound(part.set), 0});
    for (Part& part : parts) {
        if (total >= budget) return {std::min(total, IMPOSSIBLE), 0};
        part.key = key_of(part.set, path_to(part));
        learn(part, cached_bound(part.set, part.key, path_to(part), left));
    }
    // With no total to beat, only the limit can rule out the guess, and large parts are the likeliest to break it.
    auto breaks_limit = [&](const Part& part) {
        return !part.bound.exact() && is_refuted(part.set, path_to(part), left);
    };
    if (is_unbounded(budget) && std::any_of(parts.begin(), parts.end(), breaks_limit)) return {IMPOSSIBLE, 0};
    std::reverse(parts.begin(), parts.end());  // small parts are quick to solve
    while (total < budget) {
        Cost all = 0;
        for (const Part& part : parts) all += part.bound.exact() ? 0 : difficulty_of(part.set.size);
        if (!all) {
            for (const Part& part : parts) worst = std::max(worst, 1 + part.bound.worst);
            return {total, worst};
        }
        for (Part& part : parts) {
            if (part.bound.exact() || total >= budget) continue;
            const Cost own = difficulty_of(part.set.size), share = share_of(budget - total, own, all);
            all -= own;
            if (share) learn(part, least_total(part.set, part.key, path_to(part), left, part.bound.lower + share));
        }
    }
    return {std::min(total, IMPOSSIBLE), 0};
}

}  // namespace mm
