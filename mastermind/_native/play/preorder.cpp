// The reader takes the next guess, sorts the possibilities by their response to it, and recurses into each part.
#include "play/preorder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace mm {
namespace {

using Scored = std::pair<Response, Code>;  // a possibility, with its response to the last guess

class PreorderReader {
public:
    PreorderReader(const Board& board, const std::string& pegs, Control& control)
        : board_(board), pegs_(pegs), meter_(control) {}

    void read(Scored* begin, Scored* end, int depth, const Hints& hints, Nodes& out) {
        const Response before = begin->first;
        const Code guess = next_guess(hints);
        for (Scored* each = begin; each != end; ++each, meter_.spend(50))
            each->first = board_.score(guess, each->second);
        std::sort(begin, end, [](const Scored& a, const Scored& b) { return a.first < b.first; });
        const bool wins = end[-1].first == board_.win();
        if (depth >= MAX_DEPTH || (!wins && board_.only_possible_guesses())) refuse();
        out.push_back({guess, uint32_t(end - begin), 1, 0, before, wins, uint16_t(depth)});
        for (end -= wins; begin != end;) {
            Scored* next = std::find_if(begin, end, [&](const Scored& each) { return each.first != begin->first; });
            Hints more = hints;
            if (board_.hard) more.add(board_.slots, board_.unpack(guess), begin->first);
            read(std::exchange(begin, next), next, depth + 1, more, out);
        }
    }

    void finish() const {
        if (place_ != pegs_.size()) refuse();
    }

private:
    Code next_guess(const Hints& hints) {
        if (pegs_.size() - place_ < size_t(board_.slots)) refuse();
        Pegs pegs{};
        for (int slot = 0; slot < board_.slots; ++slot)
            if ((pegs[slot] = uint8_t(pegs_[place_++])) >= board_.colors) refuse();
        const Code guess = board_.pack(pegs);
        if (!board_.allows(guess) || !hints.allow(pegs)) refuse();
        return guess;
    }

    [[noreturn]] static void refuse() { throw std::invalid_argument("a subtree does not fit its position"); }

    const Board& board_;
    const std::string& pegs_;
    WorkMeter meter_;
    size_t place_ = 0;
};

}  // namespace

std::string preorder(const Board& board, const Nodes& nodes) {
    std::string pegs;
    pegs.reserve(nodes.size() * board.slots);
    for (const Node& node : nodes)
        pegs.append(reinterpret_cast<const char*>(board.unpack(node.guess).data()), board.slots);
    return pegs;
}

Nodes from_preorder(const Position& position, const std::string& pegs, Control& control) {
    const Response last = position.clues.empty() ? 0 : position.clues.back().response;
    std::vector<Scored> possibilities;
    for (Code code : position.first(position.size, control)) possibilities.emplace_back(last, code);
    Nodes nodes;
    PreorderReader reader(*position.board, pegs, control);
    reader.read(possibilities.data(), possibilities.data() + possibilities.size(), position.played, position.hints,
                nodes);
    reader.finish();
    link(nodes, control);
    return nodes;
}

}  // namespace mm
