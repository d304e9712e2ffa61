// Answers a question with an ordinary `Search` or `Decider`. What was proved before a timeout is still returned.
#include "deep/facts.hpp"

#include <cmath>
#include <stdexcept>

namespace mm {
namespace {

constexpr Cost MARGIN = 200;  // a narrow lookahead tends to be about one part in so many above the optimum

// Adds a fact for the position's choice, and for each choice below it in a position that is worth a question.
void add_choices(Engine& engine, const Position& position, const std::vector<Clue>& clues, int left, Control& control,
                 int workers, std::vector<Fact>& facts) {
    std::optional<Best> best;
    if (Decider decider(engine, control, workers); decider.suffices(position, left))
        best = engine.minimizes_total ? Search(engine, position, control, workers).choose(left)
                                      : Best{decider.choose(position, left), {}};
    if (!best) return facts.push_back(fact_of(clues, left, NO_CODE, {IMPOSSIBLE, 0}));
    facts.push_back({clues, left, best->guess, Finding::BEST, best->bound});
    for (const auto& [response, part] : parts_of(position, best->guess, control))
        if (part.size >= WORTH_A_QUESTION)
            add_choices(engine, part, followed_by(clues, {best->guess, response}), after_guess(left), control, workers,
                        facts);
}

// Adds what is known so far about each part of the question's first guess, so that the plan can go on from there.
void add_parts(Engine& engine, const Position& position, const Question& question, Control& control,
               std::vector<Fact>& facts) {
    const Code guess = question.guesses[0];
    const int left = after_guess(question.left);
    for (const auto& [response, part] : parts_of(position, guess, control)) {
        const Bound bound = Search(engine, part, control, 1).initial_bound(left);
        facts.push_back(fact_of(followed_by(question.clues, {guess, response}), left, NO_CODE, bound));
    }
}

}  // namespace

std::vector<Fact> answer(Deep& deep, const Position& start, const Question& question, double seconds, Control& control,
                         int workers) {
    const auto& [clues, left, guesses, budget] = question;
    const Position position = start.narrow(clues, control);
    if (position.size < 3) throw std::invalid_argument("the question is not of this search");
    if (budget == Question::ESTIMATE) {
        Engine lookahead(*start.board, 1, true, deep.engine().memory / 8);
        const Cost total = Search(lookahead, position, control, workers).least_total(UNLIMITED, IMPOSSIBLE).lower;
        return {{clues, left, NO_CODE, Finding::ESTIMATE, {total - total / MARGIN}}};
    }
    std::vector<Fact> facts;
    control.limit_time(seconds);
    try {
        if (budget == Question::DECISION) {
            Decider decider(deep.engine(), control, workers);
            for (Code guess : guesses.empty() ? std::vector<Code>{NO_CODE} : guesses) {
                facts.push_back(decision_of(clues, left, guess, decider.suffices(position, left, guess)));
                if (facts.back().finding == Finding::ENOUGH) break;
            }
        } else if (!guesses.empty()) {
            Search(deep.engine(), position, control, workers)
                .evaluate_each(left, guesses, budget, [&](Code guess, Bound bound) {
                    facts.push_back(fact_of(question.clues, question.left, guess, bound));
                });
        } else if (budget == Question::CHOICES) {
            add_choices(deep.engine(), position, clues, left, control, workers, facts);
        } else {
            const Bound bound = Search(deep.engine(), position, control, workers).least_total(left, budget);
            facts.push_back(fact_of(clues, left, NO_CODE, bound));
        }
    } catch (const TimeUp&) {
        if (!facts.empty()) return facts;
        facts.push_back({clues, left, guesses.empty() ? NO_CODE : guesses[0], Finding::OPEN, {}});
        control.limit_time(INFINITY);
        if (!guesses.empty() && budget != Question::DECISION)
            add_parts(deep.engine(), position, question, control, facts);
    }
    return facts;
}

}  // namespace mm
