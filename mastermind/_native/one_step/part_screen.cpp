// Sorts the possibilities by family, and tests a part by its number of codes in each family.
#include "one_step/part_screen.hpp"

#include "board/kernel.hpp"

namespace mm {
namespace {

constexpr size_t MAX_SCREENED_MULTISETS = 4096;  // with more, a search that skips symmetric multisets is quicker

std::vector<Code> by_family(const Position& position, const Families& families) {
    std::vector<uint32_t> starts{0};
    for (const Families::Family& family : families.list) starts.push_back(starts.back() + family.size);
    std::vector<Code> codes(position.size);
    for (size_t i = 0; i < codes.size(); ++i) codes[starts[families.places[i] >> 8]++] = position.codes[i];
    return codes;
}

}  // namespace

bool PartScreen::suits(const Position& position) {
    if (!MultisetSearch::suits(position)) return false;
    const size_t multisets = position.board->multisets().list.size();
    return multisets && multisets <= MAX_SCREENED_MULTISETS;
}

PartScreen::PartScreen(const Position& position, uint32_t largest_part, Control& control)
    : slots(position.board->slots), blocks(blocks_for(position.board->multisets().list.size())),
      families(position, {}, false, control), totals(families.totals(*position.board, nullptr, control)),
      secrets(*position.board, by_family(position, families).data(), position.size), part(position.size / LANES + 1),
      shares(families.list.size()) {
    for (int total = 0; total <= slots; ++total)
        room[total] = uint8_t(std::min<uint64_t>(uint64_t(largest_part) * most_parts(total, slots, true), 255));
}

bool PartScreen::rejects(Code guess, Response response) {
    const Plane* const responses = reinterpret_cast<const Plane*>(secrets.respond_by_pegs(guess));
    return !kernel().any_multiset_fits(*this, responses, PegResponse(response));
}

}  // namespace mm
