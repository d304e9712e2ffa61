// Plays many games against random secrets.
//
// The first draw from a game's random stream is its secret, so one seed gives every algorithm the same secrets. A
// deterministic algorithm plays by its tree. Random play keeps the possibilities as bits (masks.hpp, halves.hpp), or as
// a `Position` where those do not suit the rules. All three keep the possibilities in order, and so draw the same
// guesses.
#pragma once

#include <vector>

#include "play/tree.hpp"

namespace mm {

// The `count` games that are numbered from `first`.
struct Series {
    uint64_t seed, first, count;
    bool every_secret;                // game n has secret n, instead of a random one
    const uint32_t* ranks = nullptr;  // or these are the ranks of the `count` secrets
};

// How much to record. Each level adds to the counts and to GAMES.
enum Detail { COUNTS, GAMES, TIMES, MOVES };

struct Record {
    std::vector<uint64_t> by_length;  // games, by their number of guesses
    std::vector<uint64_t> others;     // by guesses played: the possibilities other than the secret, summed over games

    // With GAMES or more: the secret and the number of guesses of each game.
    std::vector<Code> secrets;
    std::vector<uint16_t> lengths;

    // The rest have an entry for each move of each game, the winning move included.
    std::vector<uint32_t> remaining;   // with TIMES or MOVES: the possibilities after the move
    std::vector<int64_t> nanoseconds;  // with TIMES: its time, or zero if the secret was already known
    std::vector<Code> guesses;         // with MOVES
    std::vector<Response> responses;   // with MOVES
};

// The rank of a game's secret. Sets `stream` to the game's random stream, just after that draw.
uint32_t draw_secret(const Board& board, const Series& series, uint64_t game, Stream& stream);
// The secrets of the games, in order and each once.
std::vector<Code> distinct_secrets(const Board& board, const Series& series, Control& control);

Record play_tree(const Board& board, const Nodes& nodes, const Series& series, Detail detail, Control& control,
                 int workers);
Record play_random(const Board& board, Code opening, const Series& series, Detail detail, Control& control,
                   int workers);

}  // namespace mm
