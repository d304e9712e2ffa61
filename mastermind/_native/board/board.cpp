// Checks the rules, numbers the secrets, and builds the board's lookup tables on first use.
#include "board/board.hpp"

#include <algorithm>
#include <bitset>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace mm {
namespace {

constexpr uint32_t MAX_ENDINGS = 8192;
constexpr Code MAX_WEIGHT_TABLE = 1 << 20;  // entries; beyond this, a weight is found by binary search
constexpr double MAX_MULTISET_BYTES = 4 << 20;

int bits_for(int colors) {
    int bits = 1;
    while (bits < 8 && 1 << bits < colors) ++bits;
    return bits;
}

uint32_t checked_size(int colors, int slots, bool repeats) {
    const double count = count_codes(colors, slots, repeats);
    if (count < 1 || count > MAX_CODES) throw std::invalid_argument("the board is past the limits");
    return uint32_t(count);
}

// ANY with repeats, and LISTED without a list of secrets, both allow exactly the codes of the board.
Guesses simplest(Guesses guesses, bool repeats, bool lists_secrets) {
    return (guesses == Guesses::ANY && repeats) || (guesses == Guesses::LISTED && !lists_secrets) ? Guesses::BOARD
                                                                                                  : guesses;
}

// Appends, in order, every code that begins with `start` and has `slots` more pegs.
void extend(const Board& board, Code start, int slots, int colors, bool repeats, std::bitset<256>& used,
            std::vector<Code>& out) {
    for (int color = 0; color < colors; ++color) {
        if (used[color]) continue;
        Code code = start << board.bits | Code(color);
        if (slots == 1) {
            out.push_back(code);
            continue;
        }
        used[color] = !repeats;
        extend(board, code, slots - 1, colors, repeats, used, out);
        used[color] = false;
    }
}

std::vector<Code> enumerate(const Board& board, int slots, int colors, bool repeats, size_t count) {
    std::vector<Code> codes;
    codes.reserve(count);
    std::bitset<256> used;
    extend(board, 0, slots, colors, repeats, used, codes);
    return codes;
}

void extend_sorted(const Board& board, Code start, int slots, int from, std::vector<Multiset>& out) {
    if (!slots) return out.push_back(board.multiset(start));
    for (int color = from; color < board.colors; ++color)
        extend_sorted(board, start << board.bits | Code(color), slots - 1, color + !board.guesses_repeat(), out);
}

}  // namespace

double count_codes(int colors, int slots, bool repeats) {
    return slots ? colors * count_codes(colors - !repeats, slots - 1, repeats) : 1;
}

double count_multisets(int colors, int slots, bool repeats) {
    double count = 1;
    for (int slot = 0; slot < slots; ++slot) count *= double(repeats ? colors + slot : colors - slot) / (slot + 1);
    return count;
}

Board::Board(int slot_count, int color_count, bool may_repeat, const Scoring& rule, Guesses allowed,
             const std::vector<Pegs>& secrets, std::vector<Pegs> listed_guesses, const std::vector<uint32_t>& weights,
             bool hard_mode)
    : slots(std::clamp(slot_count, 1, rule.max_slots)), colors(std::clamp(color_count, 1, MAX_COLORS)),
      repeats(may_repeat), scoring(rule), scores_pegs(rule.fast_path == FastPath::BLACKS_AND_WHITES),
      bits(bits_for(colors)), responses(rule.count(slots)), hard(hard_mode && allowed != Guesses::POSSIBLE),
      guesses_(simplest(allowed, repeats, !secrets.empty())) {
    if (slots != slot_count || colors != color_count || responses > MAX_RESPONSES)
        throw std::invalid_argument("the board is past the limits");
    for (int blacks = 1; blacks <= slots; ++blacks)
        first_response[blacks] = PegResponse(peg_response(slots, blacks, 0));

    if (guesses_ == Guesses::LISTED) words_ = std::move(listed_guesses);
    if (guesses_ == Guesses::POSSIBLE) words_ = secrets;
    auto check = [&](const std::vector<Pegs>& list) {
        auto is_wrong = [&](const Pegs& pegs) { return *std::max_element(pegs.begin(), pegs.end()) >= colors; };
        if (std::any_of(list.begin(), list.end(), is_wrong) ||
            std::adjacent_find(list.begin(), list.end(), std::greater_equal<>()) != list.end())
            throw std::invalid_argument("a list is not of this board's codes, in order");
    };
    check(secrets), check(words_);
    if (guesses_ == Guesses::LISTED && !std::includes(words_.begin(), words_.end(), secrets.begin(), secrets.end()))
        throw std::invalid_argument("the guesses leave out a secret");
    guess_count = lists_guesses() ? uint32_t(words_.size()) : checked_size(colors, slots, guesses_repeat());
    size = secrets.empty() ? checked_size(colors, slots, repeats) : uint32_t(secrets.size());
    for (const Pegs& pegs : secrets) secrets_.push_back(pack(pegs));
    if (hard_mode && rule.fast_path != FastPath::WORDLE_MARKS)
        throw std::invalid_argument("hard mode needs a mark for each slot");
    weight = size;
    if (!weights.empty()) set_weights(weights);
    has_symmetric_secrets_ = secrets.empty() || (is_weighted() && !lists_guesses() && weights_are_symmetric());
}

void Board::set_weights(const std::vector<uint32_t>& weights) {
    if (weights.size() != secrets_.size() || std::count(weights.begin(), weights.end(), 0u) ||
        std::accumulate(weights.begin(), weights.end(), uint64_t(0)) > MAX_WEIGHT)
        throw std::invalid_argument("not a weight for each secret, within the limit");
    weight_before_.resize(weights.size() + 1);
    std::partial_sum(weights.begin(), weights.end(), weight_before_.begin() + 1);
    weight = weight_before_.back();
    if (secrets_.back() >= MAX_WEIGHT_TABLE) return;
    weight_by_code_.resize(size_t(secrets_.back()) + 1, 1);
    for (size_t rank = 0; rank < size; ++rank) weight_by_code_[size_t(secrets_[rank])] = weights[rank];
}

// Exchanging the first two, and moving each to the next, together give every order: of the colors, and of the slots.
// Where it holds, the search tries 5 openings on 4×6 instead of 1,296.
bool Board::weights_are_symmetric() const {
    return std::all_of(secrets_.begin(), secrets_.end(), [&](Code secret) {
        const Pegs pegs = unpack(secret);
        Pegs images[4] = {pegs, pegs, pegs, pegs};
        std::swap(images[0][0], images[0][1 % slots]);
        std::rotate(images[1].begin(), images[1].begin() + 1, images[1].begin() + slots);
        for (int slot = 0; slot < slots; ++slot) {
            if (pegs[slot] < 2) images[2][slot] = uint8_t((1 - pegs[slot]) % colors);
            images[3][slot] = uint8_t((pegs[slot] + 1) % colors);
        }
        auto is_alike = [&](const Pegs& image) {
            return has(pack(image)) && weight_of(pack(image)) == weight_of(secret);
        };
        return std::all_of(std::begin(images), std::end(images), is_alike);
    });
}

uint32_t Board::listed_weight(Code code) const {
    if (code < weight_by_code_.size()) return weight_by_code_[size_t(code)];
    const uint32_t rank = rank_of(code);
    return rank < size && secrets_[rank] == code ? weight_before_[rank + 1] - weight_before_[rank] : 1;
}

uint32_t Board::rank_at(uint32_t point) const {
    return uint32_t(std::upper_bound(weight_before_.begin(), weight_before_.end(), point) - weight_before_.begin()) - 1;
}

int Board::branching() const {
    return branching_.get([this] {
        int count = 0;
        for (Response response = 0; response < win(); ++response) count += can_occur(response);
        return count;
    });
}

Code Board::find_word(const Pegs& pegs) const {
    Pegs word{};
    std::copy_n(pegs.begin(), slots, word.begin());
    auto place = std::lower_bound(words_.begin(), words_.end(), word);
    return place != words_.end() && *place == word ? Code(place - words_.begin()) : NO_CODE;
}

bool Board::repeats_a_color(Code code) const {
    std::bitset<256> used;
    for (int slot = 0; slot < slots; ++slot) used[peg(code, slot)] = true;
    return used.count() < size_t(slots);
}

bool Board::fits(Code code) const {
    if (lists_guesses()) return code < guess_count;
    for (int slot = slots; slot--; code >>= bits)
        if ((code & ((1u << bits) - 1)) >= Code(colors)) return false;
    return !code;
}

bool Board::allows(Code code) const { return fits(code) && (guesses_repeat() || !repeats_a_color(code)); }

bool Board::has(Code code) const {
    if (!secrets_.empty()) return std::binary_search(secrets_.begin(), secrets_.end(), code);
    return fits(code) && (repeats || !repeats_a_color(code));
}

Code Board::code_at(uint32_t rank) const {
    if (!secrets_.empty()) return secrets_[rank];
    Pegs pegs;
    for (int slot = slots; slot--;) {
        uint32_t choices = uint32_t(repeats ? colors : colors - slot);
        pegs[slot] = uint8_t(rank % choices);
        rank /= choices;
        // Each later peg was an index among the colors other than this one.
        if (!repeats)
            for (int later = slot + 1; later < slots; ++later) pegs[later] += pegs[later] >= pegs[slot];
    }
    return pack(pegs);
}

uint32_t Board::rank_of(Code secret) const {
    if (!secrets_.empty())
        return uint32_t(std::lower_bound(secrets_.begin(), secrets_.end(), secret) - secrets_.begin());
    const Pegs pegs = unpack(secret);
    uint32_t rank = 0;
    for (int slot = 0; slot < slots; ++slot) {
        int place = pegs[slot];
        for (int earlier = 0; !repeats && earlier < slot; ++earlier) place -= pegs[earlier] < pegs[slot];
        rank = rank * uint32_t(repeats ? colors : colors - slot) + uint32_t(place);
    }
    return rank;
}

std::vector<Code> Board::all_secrets() const {
    return secrets_.empty() ? enumerate(*this, slots, colors, repeats, size) : secrets_;
}

Response Board::score(Code guess, Code secret) const {
    return scoring.pair(slots, unpack(guess).data(), unpack(secret).data());
}

std::vector<Plane> Board::transpose(const Code* codes, size_t count, int last) const {
    std::vector<Plane> planes(blocks_for(count) * last);
    transpose(codes, count, last, planes.data());
    return planes;
}

void Board::transpose(const Code* codes, size_t count, int last, Plane* planes) const {
    for (int slot = 0; count % LANES && slot < last; ++slot)
        std::fill_n(planes[count / LANES * last + slot].lane, LANES, NO_COLOR);
    if (lists_guesses()) {
        for (size_t i = 0; i < count; ++i)
            for (int slot = 0; slot < last; ++slot)
                planes[i / LANES * last + slot].lane[i % LANES] = words_[codes[i]][slots - last + slot];
        return;
    }
    const Code mask = (1u << bits) - 1;
    for (size_t start = 0; start < count; start += LANES) {
        size_t lanes = std::min<size_t>(LANES, count - start);
        for (int shift = (last - 1) * bits; shift >= 0; shift -= bits, ++planes)
            for (size_t lane = 0; lane < lanes; ++lane)
                planes->lane[lane] = uint8_t(codes[start + lane] >> shift & mask);
    }
}

const std::vector<Plane>& Board::listed_guesses() const {
    return listed_guesses_.get([this] {
        std::vector<Code> codes(guess_count);
        std::iota(codes.begin(), codes.end(), Code(0));
        return transpose(codes.data(), guess_count, slots);
    });
}

const Endings& Board::endings() const {
    return endings_.get([this] {
        int last = slots;
        uint32_t count = size;
        for (; count > MAX_ENDINGS; --last) count /= uint32_t(repeats ? colors : colors - (slots - last));
        Endings made{last, enumerate(*this, last, repeats ? colors : colors - (slots - last), repeats, count), {}};
        made.planes = transpose(made.codes.data(), count, last);
        return made;
    });
}

void Board::mark_occurrences(Code sorted, Plane* planes, size_t lane, uint8_t mark) const {
    const Pegs pegs = unpack(sorted);
    for (int slot = 0, earlier = 0; slot < slots; ++slot) {
        earlier = slot && pegs[slot] == pegs[slot - 1] ? earlier + 1 : 0;
        planes[occurrence(pegs[slot], earlier)].lane[lane] = mark;
    }
}

const Multisets& Board::multisets() const {
    return multisets_.get([this] {
        Multisets made;
        if (count_multisets(colors, slots, guesses_repeat()) * occurrences() > MAX_MULTISET_BYTES) return made;
        extend_sorted(*this, 0, slots, 0, made.list);
        made.planes.resize(blocks_for(made.list.size()) * occurrences());
        for (size_t index = 0; index < made.list.size(); ++index)
            mark_occurrences(made.list[index].first, &made.planes[index / LANES * occurrences()], index % LANES, 1);
        return made;
    });
}

const Board& Board::with_every_guess() const {
    return *with_every_guess_.get([this] {
        std::vector<Pegs> secrets;
        for (Code secret : secrets_) secrets.push_back(unpack(secret));
        return std::make_unique<const Board>(slots, colors, repeats, scoring, Guesses::BOARD, secrets);
    });
}

// Weights for every code of the board need no list once they are gone, and the symmetries then hold again.
const Board& Board::without_weights() const {
    if (!is_weighted()) return *this;
    return *without_weights_.get([this] {
        std::vector<Pegs> secrets;
        if (lists_guesses() || size < count_codes(colors, slots, repeats))
            for (Code secret : secrets_) secrets.push_back(unpack(secret));
        return std::make_unique<const Board>(slots, colors, repeats, scoring, guesses_, secrets, words_,
                                             std::vector<uint32_t>(), hard);
    });
}

}  // namespace mm
