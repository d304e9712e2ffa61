// A tree holds the guess that an algorithm plays in every position that it can reach.
//
// It is one array of nodes in preorder, with children in order of response. A subtree is then a slice that refers to
// nothing outside itself, so threads and other machines can build subtrees, which are joined by copying.
#pragma once

#include <vector>

#include "one_step/chooser.hpp"

namespace mm {

struct Node {
    Code guess;
    uint32_t size;        // possibilities before the guess
    uint32_t span;        // nodes in the subtree, this one included
    float seconds;        // spent on choosing the guess
    Response response;    // to the parent's guess
    uint16_t wins : 1;    // the guess is one of the possibilities
    uint16_t depth : 15;  // guesses before this one, counted from the opening
};

using Nodes = std::vector<Node>;

constexpr int MAX_DEPTH = 2000;  // no game is longer, on any board, if each guess splits its position

// Builds the tree below `position`. `opening` is its first guess, or NO_CODE for the chooser's own. If `wanted` is not
// null, only the branches that lead to those secrets are built.
Nodes grow(const Position& position, Chooser& chooser, Code opening, const std::vector<Code>* wanted, Control& control,
           int workers);

// The index of the child of `parent` for `response`, or zero.
inline size_t child(const Nodes& nodes, size_t parent, Response response) {
    size_t index = parent + 1, end = parent + nodes[parent].span;
    while (index < end && nodes[index].response != response) index += nodes[index].span;
    return index < end ? index : 0;
}

// Sets each `span` from the depths. Throws unless the nodes are one tree.
void link(Nodes& nodes, Control& control);

// Sets `wins` and `size` from the guesses and responses alone, and returns how many secrets the tree
// solves. Throws if no secret leads to some node, or if the rules forbid a guess.
uint32_t replay(const Board& board, Nodes& nodes, Control& control);

}  // namespace mm
