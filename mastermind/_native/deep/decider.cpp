// The recursion: `solves` a set calls `find_guess`, which calls `solves_parts` for each guess, which calls `solves` for
// each part. The guesses come from the one-step search for the smallest largest part.
#include "deep/decider.hpp"

#include <tuple>

#include "deep/canonical.hpp"
#include "deep/shortlist.hpp"
#include "one_step/part_screen.hpp"
#include "one_step/rank.hpp"

namespace mm {
namespace {

constexpr int SHALLOW = 3;  // with at most so many guesses left, a set is quick to decide, and often by sizes alone
constexpr size_t FEW_CANDIDATES = 40;  // so few are not worth screening, or sharing among threads
constexpr int SCREENED = 4;            // with more guesses left, the parts are too small for `PartScreen` to reject
constexpr uint64_t PROGRESS_STEPS = 1'000'000;

struct Outrun {};  // thrown to end the search of a guess, once an earlier guess is known to meet the limit

}  // namespace

// The circumstances of one call of the recursion. They affect its time and its progress bar, but not its result.
struct Decider::Task {
    int workers;
    double from = 0, span = 0;                   // its share of the progress bar
    const std::atomic<size_t>* found = nullptr;  // among threads: the first guess that is known to meet the limit
    size_t index = 0;                            // and the guess that this thread is trying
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
    return left > 0 && solves_parts(set, secrets, given, left, task);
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
    return find_guess(plain(position), left, {workers_, 0, reports_ * 1.});
}

std::vector<Code> Decider::candidates(const Position& position, int left) {
    if (position.size > capacity(left)) return {};
    std::vector<Code> guesses = ordered_guesses(plain(position), left);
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
std::vector<Code> Decider::ordered_guesses(const Position& position, int left) const {
    std::vector<Code> guesses = allowed_guesses(position, left);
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

// A cache entry holds what is known of a set's shortest worst case: it is at least `lower`, and at most `worst`.
bool Decider::solves(const Position& position, int left, const Task& task) {
    if (!limit_matters(left, position.size)) return true;
    if (position.size > capacity(left)) return false;
    if (task.found && *task.found < task.index) throw Outrun();

    const bool exact = tries_every_guess(position, left);
    Fingerprint key = exact && position.size >= WORTH_CANONICAL_FORM && has_canonical_forms(board_)
                          ? canonical_fingerprint(board_, position.codes)
                          : fingerprint_of(position);
    key = for_decision(key, exact);
    Bound known = engine_.cache.find(key).value_or(Bound{1, 0});
    if (left < known.lower) return false;
    if (known.worst && known.worst <= left) return true;

    control_.check();
    bool found = true;
    if (left <= SHALLOW) found = !guesses_within(position, capacity(left - 1), 1).empty();
    if (found && left > 2) found = find_guess(position, left, task) != NO_CODE;
    if (found) known.worst = left;
    else known.lower = left + 1;
    engine_.cache.store(key, known);
    return found;
}

// Whether `left` guesses are enough with `guess` first. The largest part is the likeliest to fail, so it goes first.
bool Decider::solves_parts(const Position& position, Secrets& secrets, Code guess, int left, const Task& task) {
    return secrets.respond(guess, [&](const auto* responses) {
        std::vector<uint32_t> sizes(size_t(board_.responses));
        for (uint32_t i = 0; i < position.size; ++i) ++sizes[responses[i]];
        sizes[board_.win()] = 0;
        for (;;) {
            const auto largest = std::max_element(sizes.begin(), sizes.end());
            if (!limit_matters(left - 1, *largest)) return true;
            const Response response = Response(largest - sizes.begin());
            std::vector<Code> codes(std::exchange(*largest, 0));
            for (size_t i = 0, kept = 0; kept < codes.size(); ++i)
                codes[kept] = position.codes[i], kept += responses[i] == response;
            if (!solves(Position::part_of(position, Clue{guess, response}, std::move(codes)), left - 1, task))
                return false;
        }
    });
}

// Threads take the guesses in order, and the first that meets the limit is the result, whichever thread finds it.
Code Decider::find_guess(const Position& position, int left, const Task& task) {
    Secrets secrets(board_, position.codes.data(), position.size);
    Task first = task;
    first.span /= FEW_CANDIDATES;
    if (const Code guess = favorite(position); solves_parts(position, secrets, guess, left, first)) return guess;

    const std::vector<Code> guesses = ordered_guesses(position, left);
    const bool is_shared = task.workers > 1 && guesses.size() > FEW_CANDIDATES && left > SHALLOW;
    std::atomic<size_t> next{0}, found{guesses.size()};
    auto work = [&](Secrets& own) {
        for (size_t index; (index = next++) < found;) {
            Task inner = is_shared ? Task{1, 0, 0, &found, index} : task;
            const double step = (task.span - first.span) / double(guesses.size());
            inner.from = task.from + first.span + step * double(index);
            inner.span = guesses.size() > FEW_CANDIDATES ? 0 : step;
            if (task.span) control_.report(uint64_t(inner.from * PROGRESS_STEPS), PROGRESS_STEPS);
            if (!solves_parts(position, own, guesses[index], left, inner)) continue;
            for (size_t known = found; index < known && !found.compare_exchange_weak(known, index);) {}
        }
    };
    if (!is_shared) work(secrets);
    else
        control_.parallel(task.workers, [&] {
            Secrets own(board_, position.codes.data(), position.size);
            try {
                work(own);
            } catch (const Outrun&) {}
        });
    return found < guesses.size() ? guesses[found] : NO_CODE;
}

}  // namespace mm
