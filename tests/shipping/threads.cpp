// Runs every kind of job on several threads, for ThreadSanitizer. Each must give the same result as on one thread.
#include <cstdio>
#include <future>

#include "board/arrays.hpp"
#include "deep/plan.hpp"
#include "one_step/one_step.hpp"
#include "play/games.hpp"

using namespace mm;

namespace {

constexpr int THREADS = 4;

using Job = std::function<uint64_t(Control&, int workers)>;

int go_on(void*, uint64_t, uint64_t) { return 0; }
int give_up(void*, uint64_t, uint64_t) { return -1; }
// Serves as a cost function, and as a measure that is not convex.
int jagged(void*, const uint32_t*, size_t, uint32_t, double* out, size_t results) {
    for (size_t i = 0; i < results; ++i) out[i] = double(i) * double(i + i % 7);
    return 0;
}

std::unique_ptr<Chooser> one_step(const Board& board, const OneStepOptions& options) {
    return std::make_unique<OneStep>(board, options);
}

uint64_t total_of(const Nodes& nodes) {
    uint64_t total = 0;
    for (const Node& node : nodes) total += node.wins * (node.depth + 1);
    return total;
}

// Every run of the job shares the chooser, and so the cache of a deep search.
Job tree(const Board& board, std::shared_ptr<Chooser> chooser) {
    return [&board, chooser](Control& control, int workers) {
        return total_of(grow(Position::whole(board), *chooser, NO_CODE, nullptr, control, workers));
    };
}

Job deep_tree(const Board& board, int width, int max_guesses = UNLIMITED, size_t memory = USUAL_MEMORY) {
    return tree(board, std::make_shared<Deep>(board, width, true, max_guesses, memory));
}

Job move(const Board& board, Clue clue, std::shared_ptr<Chooser> chooser) {
    return [&board, clue, chooser](Control& control, int workers) {
        return chooser->choose(Position::whole(board).narrow({clue}, control), control, workers).guess;
    };
}

Job games(const Board& board, uint64_t count, const char* measure = nullptr) {
    return [&board, count, measure](Control& control, int workers) {
        const Series series{1, 0, count, false};
        Nodes nodes;
        if (measure) nodes = grow(Position::whole(board), *one_step(board, {measure}), NO_CODE, nullptr, control, 1);
        const Record record = measure ? play_tree(board, nodes, series, TIMES, control, workers)
                                      : play_random(board, NO_CODE, series, TIMES, control, workers);
        uint64_t hash = 0;
        for (uint32_t remaining : record.remaining) hash = mix(hash + remaining);
        return hash;
    };
}

Job scores(const Board& board, size_t pairs) {
    return [&board, pairs](Control& control, int workers) {
        const char pegs[MAX_SLOTS] = {1};
        const CodeArray codes{pegs, 1, false, {0, 0, 1}};
        std::vector<uint8_t> out(pairs);
        score_arrays(board, codes, codes, 1, pairs, std::vector<int>(board.responses, 1), out.data(), 1, control,
                     workers);
        return uint64_t(std::count(out.begin(), out.end(), 1));
    };
}

// Two callers start at once, as Python threads may, so that they also compete to make the board's tables.
void compare(const char* name, const Job& job) {
    auto run = [&](int workers) {
        Control control(go_on, nullptr);
        return job(control, workers);
    };
    auto rival = std::async(std::launch::async, run, 2);
    const uint64_t result = run(THREADS);
    std::printf("%s: %s\n", name, result == rival.get() && result == run(1) ? "ok" : "results differ");
}

// Ends a job that is far too long, once by its callback and once by a deadline.
void interrupt(const char* name, const Job& job) {
    int ended = 0;
    try {
        Control control(give_up, nullptr);
        job(control, THREADS);
    } catch (const Stopped&) {
        ++ended;
    }
    Control control(go_on, nullptr);
    control.limit_time(0.5);
    try {
        job(control, THREADS);
    } catch (const TimeUp&) {}
    ended += control.seconds_left() <= 0;
    std::printf("%s: %s\n", name, ended == 2 ? "ok" : "not stopped");
}

}  // namespace

int main() {
    const Scoring &pegs = Scoring::named("pegs"), &slots = Scoring::named("slots");
    const Board classic(4, 6, true, pegs), small(4, 5, true, pegs), five(5, 5, true, pegs), sparse(2, 18, true, pegs),
        super(5, 8, true, pegs), marked(4, 10, true, slots), large(7, 7, true, pegs), huge(8, 10, true, pegs),
        hard(4, 10, true, pegs), possible(5, 6, true, Scoring::named("blacks"), Guesses::POSSIBLE);
    std::vector<Pegs> words;
    for (uint32_t rank = 0; rank < marked.size; rank += 7) words.push_back(marked.unpack(marked.code_at(rank)));
    const Board listed(4, 10, true, slots, Guesses::LISTED, words, words);
    std::vector<uint32_t> weights;
    for (const Pegs& word : words) weights.push_back(1 + 500 * word[0]);
    const Board weighted(4, 10, true, slots, Guesses::LISTED, words, words, weights, true);
    const Board weighted_pegs(4, 10, true, pegs, Guesses::BOARD, words, {}, weights);
    std::vector<Pegs> rhymes;  // families of words that differ in their first letter
    for (uint8_t first = 0; first < 10; ++first)
        for (uint8_t ending = 0; ending < 6; ++ending)
            rhymes.push_back({first, uint8_t(ending / 2), uint8_t(ending % 2), 0});
    const Board families(4, 10, true, slots, Guesses::LISTED, rhymes, rhymes, {}, true);
    std::vector<double> factors(14, 1);
    factors.back() = 2;
    const std::vector<Code> pool = classic.all_secrets();

    for (const std::string& measure : BuiltIn::names())
        compare(measure.c_str(), tree(classic, one_step(classic, {measure})));
    compare("pool", tree(classic, one_step(classic, {"minmax", {}, false, {}, false, 0, &pool})));
    compare("word list", tree(listed, one_step(listed, {"entropy"})));
    compare("weights in hard mode", tree(weighted, one_step(weighted, {"entropy"})));
    compare("possible guesses", tree(possible, one_step(possible, {"entropy"})));
    compare("long move", move(large, {large.pack({0, 0, 1, 1, 2, 2, 3}), 10}, one_step(large, {"entropy"})));
    compare("cost function", move(super, {super.pack({0, 0, 1, 1, 2}), 1}, one_step(super, {"", {jagged}, true})));
    compare("own measure", tree(classic, one_step(classic, {"jagged", {jagged}})));
    compare("factors", tree(classic, one_step(classic, {"entropy", {}, false, factors})));
    compare("sample", tree(classic, one_step(classic, {"entropy", {}, false, {}, false, 30})));
    compare("weights under pegs", tree(weighted_pegs, one_step(weighted_pegs, {"entropy"})));
    compare("scores", scores(classic, 500'000));

    compare("optimal", deep_tree(classic, 0));
    compare("optimal with a limit", deep_tree(small, 0, LEAST));
    compare("optimal with a full cache", deep_tree(small, 0, UNLIMITED, 100'000));
    compare("optimal with small splits", deep_tree(sparse, 0));
    compare("lookahead", deep_tree(classic, 4));
    compare("shallowest", tree(five, std::make_shared<Deep>(five, 0, false, LEAST, USUAL_MEMORY)));
    compare("knots", tree(families, std::make_shared<Deep>(families, 0, false, LEAST, USUAL_MEMORY)));

    compare("games by a tree", games(classic, 200'000, "minmax"));
    compare("random play by masks", games(classic, 50'000));
    compare("random play by halves", games(super, 5'000));
    compare("random play by lists", games(listed, 2'000));

    interrupt("stopped move", move(huge, {huge.pack({0, 1, 2, 3, 4, 5, 6, 7}), 4}, one_step(huge, {"entropy"})));
    interrupt("stopped tree", tree(large, one_step(large, {"entropy"})));
    interrupt("stopped optimal", deep_tree(hard, 0));
    interrupt("stopped games", games(large, 1'000'000));
}
