// The table of scorings, with the form of scorings.hpp that scores a single pair of codes.
#include "board/scoring.hpp"

#include <algorithm>
#include <stdexcept>

#include "platform/compiler.hpp"

namespace mm {
namespace {

using Vec = uint8_t;

Vec splat(int byte) { return Vec(byte); }
Vec add(Vec a, Vec b) { return Vec(a + b); }
Vec sub(Vec a, Vec b) { return Vec(a - b); }
Vec both(Vec a, Vec b) { return a & b; }
Vec either(Vec a, Vec b) { return a | b; }
Vec equal(Vec a, Vec b) { return Vec(-(a == b)); }
Vec lesser(Vec a, Vec b) { return std::min(a, b); }
Vec sub_or_zero(Vec a, Vec b) { return sub(std::max(a, b), b); }

#include "board/scorings.hpp"

template <class Rule>
Response score_pair(int slots, const uint8_t* guess, const uint8_t* secret) {
    const TwoBytes scored = Rule::score(slots, guess, secret);
    return Response(scored.high << 8 | scored.low);
}

template <class... Rules>
struct Table {
    static constexpr Scoring ROWS[] = {{Rules::KIND, score_pair<Rules>, Rules::count, Rules::can_occur}...};
};
constexpr auto& ROWS = AllScorings<Table>::ROWS;

}  // namespace

const Scoring& Scoring::named(const std::string& name) {
    for (const Scoring& scoring : ROWS)
        if (name == scoring.name) return scoring;
    throw std::invalid_argument("no such scoring");
}

size_t Scoring::index() const { return size_t(this - ROWS); }

}  // namespace mm
