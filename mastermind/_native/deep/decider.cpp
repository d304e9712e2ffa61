// The recursion: `solves` a set calls `search` and so `first_to_meet`, which calls `failing_part` for each guess, which
// calls `solves` for each part. The guesses come from the one-step search for the smallest largest part, or are the few
// that knots leave (see knots.hpp).
#include "deep/decider.hpp"

#include <tuple>

#include "deep/canonical.hpp"
#include "deep/shortlist.hpp"
#include "one_step/part_screen.hpp"
#include "one_step/rank.hpp"

namespace mm {
namespace {

constexpr int SHALLOW = 3;  // with at most so many guesses left, a set is quick to decide, and often by sizes alone
constexpr size_t FEW_CANDIDATES = threshold(40, 4);  // so few are not worth screening, or sharing among threads
constexpr int SCREENED = 4;  // with more guesses left, the parts are too small for `PartScreen` to reject
constexpr uint64_t PROGRESS_STEPS = 1'000'000;

// Where knots are used.
constexpr size_t FEW_VIABLE = threshold(512, 40);  // if knots leave at most so many guesses, only those are scored
constexpr size_t WORTH_A_KNOT = threshold(16, 1);  // guesses still to try; with no more, a failure is not shrunk
constexpr uint32_t MAX_SHRUNK = 64;                // codes; a larger part is not shrunk
constexpr uint32_t LOOSE = threshold(3, 1);        // nor is one, unless the capacity is this many times its size
constexpr int SHRINKING = 8;                       // searches that may go to shrinking, for each other search
constexpr uint32_t SLOW_PACE = 3;  // codes for each guess left; up to this, `splits_enough` is asked at any depth

struct Exhausted {};  // thrown to end the shrinking of a knot, once it has no credit left
struct Outrun {};     // thrown to end the search of a guess, once an earlier guess is known to meet the limit

}  // namespace

// The circumstances of one call of the recursion. They affect its time and its progress bar, but not its result.
struct Decider::Task {
    int workers;
    double from = 0, span = 0;                   // its share of the progress bar
    const std::atomic<size_t>* found = nullptr;  // among threads: the first guess that is known to meet the limit
    size_t index = 0;                            // and the guess that this thread is trying
    bool is_shrinking = false;                   // the call is part of `knot_in`
};

Decider::Decider(Engine& engine, Control& control, int workers, bool reports)
    : engine_(engine), board_(engine.board.without_weights()), control_(control), workers_(workers),
      branching_(board_.branching()), reports_(reports) {}

bool Decider::suffices(const Position& position, int left, Code given) {
    if (position.size > MAX_DECIDED || !limit_matters(left, position.size + 1)) return true;
    const Position set = plain(position);
    const Task task{workers_, 0, reports_ * 1.};
    if (given == NO_CODE) return solves(set, left, task);
    Secrets secrets(board_, set.codes.data(), set.size);
    return left > 0 && !failing_part(set, secrets, given, left, task);
}

// Limits are tried from above. Only the last is then refuted, and a limit with room to spare is quick to meet.
int Decider::least(const Position& position, Code given) {
    int left = start_of_least(position, given);
    while (left > 1 && suffices(position, left - 1, given)) --left;
    return left;
}

// The worst case if the favorite is always played.
int Decider::start_of_least(const Position& position, Code given) {
    if (position.size > MAX_DECIDED) return 1;
    control_.check();
    int worst = 0;  // of the parts
    for (const auto& [response, part] : parts_of(position, given == NO_CODE ? favorite(position) : given, control_))
        if (limit_matters(worst, part.size)) worst = std::max(worst, start_of_least(part, NO_CODE));
    return 1 + worst;
}

Code Decider::choose(const Position& position, int left) {
    if (position.size > capacity(left)) return NO_CODE;
    const Position set = plain(position);
    return find_guess(set, left, {workers_, 0, reports_ * 1.}, viable_guesses(set, left));
}

std::vector<Code> Decider::candidates(const Position& position, int left) {
    if (position.size > capacity(left)) return {};
    const Position set = plain(position);
    std::vector<Code> guesses = in_order(set, left, allowed_guesses(set, left));
    const Code first = favorite(position);
    guesses.erase(std::remove(guesses.begin(), guesses.end(), first), guesses.end());
    guesses.insert(guesses.begin(), first);
    return guesses;
}

// The guess to try first, because it is found quickly and gives a low total: that of `entropy` without weights, or the
// heavier of two possibilities.
Code Decider::favorite(const Position& position) const {
    static const Measure& entropy = Measure::named("entropy");
    if (position.size > 2) return best_guesses(plain(position), entropy, 1, control_)[0].code;
    const std::vector<Code> codes = position.first(2, control_);
    return engine_.board.precedes(codes.back(), codes.front()) ? codes.back() : codes.front();
}

// The position with its codes listed, on the board without weights.
Position Decider::plain(const Position& position) const {
    Position listed = Position::part_of(position, std::vector<Clue>(), position.first(position.size, control_));
    listed.board = &board_;
    return listed;
}

// The last guess but one has to tell all codes apart, and a lookahead finds such a guess if there is one.
bool Decider::tries_every_guess(const Position& position, int left) const {
    return left <= 2 || position.size <= exact_size(engine_.board, engine_.width);
}

// The most codes that `left` guesses can solve: one with the first guess, and the rest in its parts.
uint32_t Decider::capacity(int left) const {
    uint64_t codes = 0;
    for (; left > 0 && codes < MAX_DECIDED; --left) codes = 1 + codes * uint64_t(branching_);
    return uint32_t(std::min<uint64_t>(codes, MAX_DECIDED));
}

// The best guess, or all guesses, that split the set into parts of at most `largest_part` codes.
std::vector<Ranked> Decider::guesses_within(const Position& position, uint32_t largest_part, size_t most) const {
    static const Measure& minmax = Measure::named("minmax");
    Ranking ranking(most, std::min(largest_part, position.size - 1));
    rank_guesses(position, minmax, NO_CODE, ranking, control_, 1);
    return ranking.best();
}

// The guesses that may meet the limit by their part sizes, or else a lookahead's shortlist. There may be repeats.
std::vector<Code> Decider::allowed_guesses(const Position& position, int left) const {
    std::vector<Code> guesses;
    if (tries_every_guess(position, left)) {
        for (const Ranked& guess : guesses_within(position, capacity(left - 1), Ranking::ALL))
            guesses.push_back(guess.code);
        return guesses;
    }
    Position weighted = position;
    weighted.board = &engine_.board;
    std::sort(weighted.codes.begin(), weighted.codes.end());
    for (const Guess& guess : shortlist(weighted, engine_.width, control_)) guesses.push_back(guess.code);
    return guesses;
}

// A guess fails by its hardest part, so guesses are ordered by the sum of their cubed part sizes, and then by the tie
// rule. A guess is left out only if it fails, or if a symmetry turns it into an earlier code. So the first guess that
// meets the limit is the same, whichever of them are left out.
std::vector<Code> Decider::in_order(const Position& position, int left, std::vector<Code> guesses) const {
    std::optional<Symmetry> symmetry;
    std::optional<PartScreen> screen;
    if (guesses.size() > (left < SCREENED ? FEW_CANDIDATES : 1) && tries_every_guess(position, left)) {
        if (board_.has_symmetric_guesses()) symmetry.emplace(position.symmetry()).find_relabelings();
        if (left > 2 && left <= SCREENED && PartScreen::suits(position))
            screen.emplace(position, capacity(left - 2), control_);
    }
    auto is_repeated = [&](Code guess) { return symmetry && !symmetry->is_first(board_.unpack(guess)); };
    auto fails = [&](Code guess, Response response) { return screen && screen->rejects(guess, response); };

    std::vector<std::tuple<uint64_t, bool, Code>> order;
    Secrets secrets(board_, position.codes.data(), position.size);
    std::vector<uint32_t> sizes(size_t(board_.responses));
    Response largest = 0;  // the response of the previous guess's largest part, which is usually that of the next too
    WorkMeter meter(control_);
    for (Code guess : guesses) {
        meter.spend(2 * position.size + sizes.size() + 50);
        // The quicker test goes first, and the screen's time grows with the set.
        if (left < SCREENED ? fails(guess, largest) || is_repeated(guess) : is_repeated(guess) || fails(guess, largest))
            continue;
        secrets.count_parts(guess, sizes.data());
        const Response tested = largest;
        largest = Response(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
        if (sizes[largest] == position.size || (largest != tested && fails(guess, largest))) continue;
        uint64_t cubes = 0;
        for (uint64_t size : sizes) cubes += size * size * size;
        order.emplace_back(cubes, !sizes.back(), guess);
    }
    std::sort(order.begin(), order.end());
    order.erase(std::unique(order.begin(), order.end()), order.end());
    guesses.clear();
    for (const auto& entry : order) guesses.push_back(std::get<2>(entry));
    return guesses;
}

bool Decider::solves(const Position& position, int left, const Task& task) {
    if (!limit_matters(left, position.size)) return true;
    if (position.size > capacity(left)) return false;
    if (task.found && *task.found < task.index) throw Outrun();

    const bool exact = tries_every_guess(position, left);
    Fingerprint key = exact && position.size >= WORTH_CANONICAL_FORM && has_canonical_forms(board_)
                          ? canonical_fingerprint(board_, position.codes)
                          : fingerprint_of(position);
    key = for_decision(key, exact);
    Depths known = engine_.find_depths(key);
    if (left <= known.too_few) return false;
    if (known.enough && *known.enough <= left) return true;

    control_.check();
    if (task.is_shrinking && !engine_.knots.spend()) throw Exhausted();
    if (!task.is_shrinking && Knots::suit(board_)) engine_.knots.earn(SHRINKING);
    const bool found = search(position, left, task);
    if (found) known.enough = left;
    else known.too_few = left;
    engine_.store_depths(key, known);
    return found;
}

// Any guess that meets the limit will do here. So if knots leave few, the favorite is not worth a scan of all guesses.
bool Decider::search(const Position& position, int left, const Task& task) {
    if (left <= 2) return splits_enough(position, left);
    const std::optional<GuessSet> viable = viable_guesses(position, left);
    const bool are_few = viable && viable->is_reduced() && viable->size() <= FEW_VIABLE;
    const bool is_slow = viable && position.size <= SLOW_PACE * uint32_t(left);
    const bool tests_sizes = left <= SHALLOW ? !are_few : is_slow;
    if (tests_sizes && !splits_enough(position, left)) return false;
    if (!are_few) return find_guess(position, left, task, viable) != NO_CODE;
    return first_to_meet(position, left, task, in_order(position, left, viable->list()), viable) != NO_CODE;
}

// Whether some guess has parts that are small enough. They must fit the capacity. Also, the guesses before the last
// must set aside all codes but one, even if each gets the response of its largest part of this set. So some guess must
// leave its share of them outside that part. With two guesses left, this test is exact.
bool Decider::splits_enough(const Position& position, int left) const {
    const uint32_t share = (position.size - 2) / uint32_t(left - 1) + 1;
    return !guesses_within(position, std::min(capacity(left - 1), position.size - share), 1).empty();
}

// A part of `guess` for which the guesses after it are too few, if there is one. The largest part is the likeliest to
// fail, so it goes first.
std::optional<Position> Decider::failing_part(const Position& position, Secrets& secrets, Code guess, int left,
                                              const Task& task) {
    return secrets.respond(guess, [&](const auto* responses) -> std::optional<Position> {
        std::vector<uint32_t> sizes(size_t(board_.responses));
        for (uint32_t i = 0; i < position.size; ++i) ++sizes[responses[i]];
        sizes[board_.win()] = 0;
        for (;;) {
            const auto largest = std::max_element(sizes.begin(), sizes.end());
            if (!limit_matters(left - 1, *largest)) return {};
            const Response response = Response(largest - sizes.begin());
            std::vector<Code> codes(std::exchange(*largest, 0));
            for (size_t i = 0, kept = 0; kept < codes.size(); ++i) {
                codes[kept] = position.codes[i];
                kept += responses[i] == response;
            }
            Position part = Position::part_of(position, Clue{guess, response}, std::move(codes));
            if (!solves(part, left - 1, task)) return part;
        }
    });
}

// The favorite if it meets the limit, and else the first of the ordered guesses that does.
Code Decider::find_guess(const Position& position, int left, const Task& task, const std::optional<GuessSet>& viable) {
    Secrets secrets(board_, position.codes.data(), position.size);
    Task first = task;
    first.span /= FEW_CANDIDATES;
    if (const Code guess = favorite(position); !failing_part(position, secrets, guess, left, first)) return guess;

    std::vector<Code> guesses = allowed_guesses(position, left);
    auto is_ruled_out = [&](Code guess) { return viable && !viable->has(guess); };
    guesses.erase(std::remove_if(guesses.begin(), guesses.end(), is_ruled_out), guesses.end());
    Task rest = task;
    rest.from += first.span;
    rest.span -= first.span;
    return first_to_meet(position, left, rest, in_order(position, left, std::move(guesses)), viable);
}

// Threads take the guesses in order, and the first that meets the limit is the result, whichever thread finds it.
Code Decider::first_to_meet(const Position& position, int left, const Task& task, const std::vector<Code>& guesses,
                            const std::optional<GuessSet>& viable) {
    const bool is_shared = task.workers > 1 && guesses.size() > FEW_CANDIDATES && left > SHALLOW;
    std::atomic<size_t> next{0}, found{guesses.size()};
    auto work = [&] {
        Secrets secrets(board_, position.codes.data(), position.size);
        std::optional<GuessSet> own = viable;  // less those that this thread's new knots rule out
        for (size_t index; (index = next++) < found;) {
            if (own && !own->has(guesses[index])) continue;
            Task inner = is_shared ? Task{1, 0, 0, &found, index} : task;
            const double step = task.span / double(guesses.size());
            inner.is_shrinking = task.is_shrinking;
            inner.from = task.from + step * double(index);
            inner.span = guesses.size() > FEW_CANDIDATES ? 0 : step;
            if (task.span) control_.report(uint64_t(inner.from * PROGRESS_STEPS), PROGRESS_STEPS);
            const std::optional<Position> part = failing_part(position, secrets, guesses[index], left, inner);
            if (!part) {
                for (size_t known = found; index < known && !found.compare_exchange_weak(known, index);) {}
            } else if (own && guesses.size() - index > WORTH_A_KNOT && is_worth_shrinking(*part, left - 1)) {
                inner.span = 0;
                inner.workers = 1;  // `Exhausted` on a helper thread would stop the whole job
                inner.is_shrinking = true;
                const Position knot = knot_in(*part, left - 1, inner);
                own->remove(engine_.knots.add(knot, left - 1, control_));
            }
        }
    };
    if (!is_shared) work();
    else
        control_.parallel(task.workers, [&] {
            try {
                work();
            } catch (const Outrun&) {}
        });
    return found < guesses.size() ? guesses[found] : NO_CODE;
}

// Nothing where knots are not used. A failure of a shortlist proves no knot.
std::optional<GuessSet> Decider::viable_guesses(const Position& position, int left) const {
    if (left <= 2 || !Knots::suit(board_) || !tries_every_guess(position, left)) return {};
    return engine_.knots.viable_guesses(position, left);
}

// Near the capacity, a set fails because of its size. Its subsets are then slow to decide, and make poor knots.
bool Decider::is_worth_shrinking(const Position& position, int left) const {
    return position.size <= MAX_SHRUNK && LOOSE * position.size <= capacity(left) && engine_.knots.has_credit();
}

// A subset for which `left` guesses are too few, as they are for the position. The codes that are least alike are
// dropped first: half of them at a time, then a quarter, and at last one by one.
Position Decider::knot_in(const Position& position, int left, const Task& task) {
    Position knot = Position::of_list(board_, most_alike_first(position), position.played);
    knot.hints = position.hints;
    try {
        for (uint32_t step = knot.size / 2; step > 0; step /= 2)
            for (uint32_t end = knot.size; end >= step; end -= step) {
                Position rest = knot;
                rest.codes.erase(rest.codes.begin() + (end - step), rest.codes.begin() + end);
                rest.size -= step;
                if (!solves(rest, left, task)) knot = std::move(rest);
                else if (step > 1) break;
            }
    } catch (const Exhausted&) {
        // Any subset that has failed is a knot.
    }
    return knot;
}

}  // namespace mm
