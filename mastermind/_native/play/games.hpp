// Many games against random secrets.
//
// A game's stream gives its secret first, so one seed gives every algorithm the same secrets. A
// deterministic algorithm plays by its tree. Random play keeps the possibilities as bits (masks.hpp,
// halves.hpp), or where those do not suit the rules as a `Position`; all draw the same guesses.
#pragma once

#include <vector>

#include "play/tree.hpp"

namespace mm {

// The games numbered from `first`.
struct Series {
    uint64_t seed, first, count;
    bool every_secret;  // game n has secret n, instead of a random one
};

enum Detail { COUNTS, GAMES, TURNS };

struct Record {
    std::vector<uint64_t> by_length;  // games, by their number of guesses
    std::vector<uint64_t> others;     // by the guesses played: the possibilities besides the secret, over all games

    // From GAMES on, for each game.
    std::vector<Code> secrets;
    std::vector<uint16_t> lengths;

    // With TURNS: for each game its turns until one possibility remains, then for each such turn.
    std::vector<uint16_t> turns;
    std::vector<uint32_t> remaining;
    std::vector<int64_t> nanoseconds;
};

// The rank of a game's secret. Sets `stream` to where the game goes on drawing.
uint32_t draw_secret(const Board& board, const Series& series, uint64_t game, Stream& stream);
std::vector<Code> distinct_secrets(const Board& board, const Series& series, Control& control);

Record play_tree(const Board& board, const Nodes& nodes, const Series& series, Detail detail, Control& control,
                 int workers);
Record play_random(const Board& board, Code opening, const Series& series, Detail detail, Control& control,
                   int workers);

}  // namespace mm
