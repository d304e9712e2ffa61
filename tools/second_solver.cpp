// A plain exact solver for standard boards, which checks the library's proofs. It shares no code with the library.
//
//     c++ -std=c++17 -O3 -march=native tools/second_solver.cpp -o second_solver
//     ./second_solver total SLOTS COLORS [LIMIT] [OPENING]   the least total within LIMIT guesses, or "none"
//     ./second_solver worst SLOTS COLORS [OPENING]           the shortest worst case
//     ./second_solver worst SLOTS COLORS LIMIT [OPENING]     "yes" if LIMIT guesses suffice, or "no"
//
// The total of a set of possibilities is its size, plus the totals of the parts that the best guess leaves. And d
// guesses suffice for a set if some guess leaves only parts for which d - 1 suffice. The search tries every code as a
// guess, except where one of these rules applies:
//
// 1. Progress. A guess that leaves the whole set as one part is wasted.
// 2. Capacity. Suppose that no guess leaves more than b parts of a set. That then holds for its subsets too, so d
//    guesses find at most capacity(d) = 1 + b + ... + b^(d-1) of its codes. A total is the sum, over d = 0, 1, ..., of
//    the codes that d guesses have not found. So the total of n codes is at least the sum of max(0, n - capacity(d)).
// 3. Budgets. A guess is dropped once the lower bounds of its parts show that it cannot beat the best total so far.
// 4. Symmetry. Reordering the slots and renaming the colors of both guess and secret changes no response. If such a
//    change maps the set onto itself, a guess and its image are equally good. Each change is tested on the set itself.
// 5. Multisets. The number t of pegs, black and white, depends only on the guess's colors and not on their order. The
//    codes with t pegs fall into at most t + 1 parts. If they are too many for that, every order of the colors fails.
// 6. Small sets. Only one of n codes is found at once, so their total is at least 2n - 1. That takes a possibility
//    that tells all the others apart. If there is none, a possibility that reaches 2n is the best guess.
// 7. Caches. An answer depends only on the set and the guesses left. Those are the key, which is compared in full.
#pragma GCC optimize("no-loop-unroll-and-jam")  // that pass stops GCC from vectorizing `bound_guesses`
#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <unordered_map>
#include <vector>

using std::vector;
using Code = char16_t;       // the pegs, as the digits of a number in base `colors`
using Set = std::u16string;  // codes in increasing order; a string, because the standard library can hash that
constexpr int kMaxSlots = 10, kMaxColors = 20, kMaxCodes = 32768, kMaxResponses = 66;
constexpr int kNoLimit = 1000, kInfinity = 10'000'000;
constexpr int kBlock = 128;  // guesses that are counted together

int slots, colors, codes, win;     // `win` is the last response
int row_length;                    // `codes`, rounded up to whole blocks
vector<vector<uint8_t>> peg;       // [slot][code]
vector<int> multiset;              // [code]
vector<vector<Code>> orders;       // [multiset]: its codes
vector<vector<uint8_t>> shared;    // [multiset][multiset]: the number t of black and white pegs
vector<vector<uint8_t>> response;  // [code][code], in either order: t (t + 1) / 2 + black pegs
vector<vector<Code>> symmetries;   // [symmetry][code]: the code's image

void make_responses() {
    std::map<vector<int>, int> ids;  // a multiset is a count for each color
    row_length = (codes + kBlock - 1) / kBlock * kBlock;
    peg.assign(slots, vector<uint8_t>(codes));
    for (int code = 0; code < codes; ++code) {
        vector<int> counts(colors);
        for (int slot = slots - 1, rest = code; slot >= 0; --slot, rest /= colors)
            ++counts[peg[slot][code] = rest % colors];
        multiset.push_back(ids.emplace(counts, ids.size()).first->second);
        orders.resize(ids.size());
        orders[multiset[code]].push_back(code);
    }
    shared.assign(ids.size(), vector<uint8_t>(ids.size()));
    for (auto& [a, i] : ids)
        for (auto& [b, j] : ids)
            for (int color = 0; color < colors; ++color) shared[i][j] += std::min(a[color], b[color]);
    for (int secret = 0; secret < codes; ++secret) {
        vector<uint8_t> row(codes);
        row.reserve(row_length);
        std::transform(multiset.begin(), multiset.end(), row.begin(),
                       [t = shared[multiset[secret]].data()](int m) { return t[m] * (t[m] + 1) / 2; });
        for (auto& slot : peg)
            std::transform(row.begin(), row.end(), slot.begin(), row.begin(),
                           [color = slot[secret]](uint8_t sum, uint8_t other) { return sum + (color == other); });
        row.resize(row_length, row[0]);  // the padding repeats the first guess
        response.push_back(std::move(row));
    }
    win = response[0][0];
}

// Lists the changes that swap up to two pairs of slots and up to one pair of colors. Omitting others only costs time.
void make_symmetries() {
    vector<int> order(slots);
    std::iota(order.begin(), order.end(), 0);
    do {
        int moved = 0, swapped = 0;
        for (int i = 0; i < slots; ++i) moved += order[i] != i, swapped += order[i] != i && order[order[i]] == i;
        if (moved > 4 || moved != swapped) continue;
        for (int a = 0; a < colors; ++a)
            for (int b = a ? a + 1 : !moved; b < colors; ++b) {  // a = b = 0 swaps only slots
                vector<Code>& image = symmetries.emplace_back(codes);
                for (int slot : order)
                    for (int code = 0; code < codes; ++code) {
                        int color = peg[slot][code];
                        image[code] = image[code] * colors + (color == a ? b : color == b ? a : color);
                    }
            }
    } while (std::next_permutation(order.begin(), order.end()));
}

// Keeps the first guess of each class of symmetric guesses (rule 4).
vector<Code> without_symmetric(const Set& set, const vector<Code>& guesses) {
    if (guesses.size() < 2) return guesses;
    vector<bool> possible(codes), seen(codes);
    for (Code code : set) possible[code] = true;
    vector<const Code*> valid;
    for (auto& image : symmetries)
        if (std::all_of(set.begin(), set.end(), [&](Code code) { return possible[image[code]]; }))
            valid.push_back(image.data());
    vector<Code> kept, reached;
    for (Code guess : guesses) {
        if (seen[guess]) continue;
        kept.push_back(guess);
        reached = {guess};
        for (size_t i = 0; i < reached.size(); ++i)
            for (const Code* image : valid)
                if (Code next = image[reached[i]]; !seen[next]) seen[next] = true, reached.push_back(next);
    }
    return kept;
}

// The parts that a guess leaves, largest first. The code that it finds is in none of them.
vector<Set> split(const Set& set, Code guess) {
    vector<Set> parts(win);
    for (Code secret : set)
        if (secret != guess) parts[response[guess][secret]] += secret;
    parts.erase(std::remove(parts.begin(), parts.end(), Set()), parts.end());
    std::sort(parts.begin(), parts.end(), [](auto& a, auto& b) { return a.size() > b.size(); });
    return parts;
}

int capacity(int guesses, int branching) {
    int most = 0;
    while (guesses-- > 0 && most < codes) most = 1 + branching * most;
    return most;
}

// What is known about a set, with some number of guesses left (rule 7). A full cache starts again empty.
template <class Value>
struct Cache {
    std::unordered_map<Set, Value> values;
    size_t bytes = 0;
    static Set key(const Set& set, int left) { return (set + Code(left)).substr(); }  // no spare capacity
    const Value* find(const Set& set, int left) const {
        auto found = values.find(key(set, left));
        return found == values.end() ? nullptr : &found->second;
    }
    Value store(const Set& set, int left, Value value) {
        if (bytes > 350'000'000) values.clear(), bytes = 0;
        if (values.insert_or_assign(key(set, left), value).second) bytes += 100 + 2 * set.size();
        return value;
    }
};

// Returns the b of rule 2 for the set, and gives each guess a lower bound on its total. `Size` must hold the set's
// size. Narrow types and blocks of guesses let the compiler vectorize the loops.
template <class Size>
int bound_guesses(const Set& set, vector<int>& bounds) {
    static vector<std::array<Size, kBlock>> sizes(row_length / kBlock * win);  // [block of guesses and response][guess]
    Size branching = 0;
    for (int block = 0; block < row_length / kBlock; ++block) {
        std::array<Size, kBlock> parts = {};
        for (uint8_t r = 0; r < win; ++r) {
            std::array<Size, kBlock> size = {};
            for (Code secret : set) {
                const uint8_t* row = &response[secret][block * kBlock];
                for (int i = 0; i < kBlock; ++i) size[i] += row[i] == r;
            }
            for (int i = 0; i < kBlock; ++i) parts[i] += size[i] > 0;
            sizes[block * win + r] = size;
        }
        for (Size count : parts) branching = std::max(branching, count);
    }
    bounds.assign(row_length, set.size());
    for (int block = 0; block < row_length / kBlock; ++block)
        for (int found = 0; found < int(set.size()); found = 1 + branching * found) {
            std::array<Size, kBlock> unfound = {};
            for (int r = 0; r < win; ++r)
                for (int i = 0; i < kBlock; ++i) unfound[i] += std::max(sizes[block * win + r][i], Size(found)) - found;
            for (int i = 0; i < kBlock; ++i) bounds[block * kBlock + i] += unfound[i];
        }
    return branching;
}

// The guesses that rule 5 allows, if no part may have more than `largest` codes.
vector<Code> fitting_guesses(const Set& set, int largest) {
    vector<uint16_t> held(shared.size());  // [multiset]: how many codes of the set have it
    for (Code code : set) ++held[multiset[code]];
    vector<uint8_t> fits(shared.size(), true);
    for (uint8_t t = 0; t <= slots && (t + 1) * largest < int(set.size()); ++t) {
        vector<uint16_t> count(shared.size());
        for (size_t own = 0; own < held.size(); ++own)
            if (uint16_t many = held[own])
                for (size_t m = 0; m < count.size(); ++m) count[m] += (shared[own][m] == t) * many;
        for (size_t m = 0; m < count.size(); ++m) fits[m] &= count[m] <= (t + 1) * largest;
    }
    vector<Code> guesses;
    for (size_t m = 0; m < fits.size(); ++m)
        if (fits[m]) guesses.insert(guesses.end(), orders[m].begin(), orders[m].end());
    std::sort(guesses.begin(), guesses.end());
    return guesses;
}

bool suffices(const Set& set, int left, int branching);

bool suffices_after(const Set& set, Code guess, int left, int branching) {
    vector<Set> parts = split(set, guess);
    return std::all_of(parts.begin(), parts.end(), [&](Set& part) { return suffices(part, left - 1, branching); });
}

// Whether `left` guesses can find every code of the set. `branching` is the b of rule 2 for any superset.
bool suffices(const Set& set, int left, int branching) {
    static Cache<bool> cache;
    int size = set.size();
    if (size <= left) return true;  // guess each code in turn
    if (size > capacity(left, branching)) return false;
    if (auto known = cache.find(set, left)) return *known;
    if (vector<int> unused; left >= 4 && size > 255 && size < codes) branching = bound_guesses<uint16_t>(set, unused);
    int largest = std::min(size - 1, capacity(left - 1, branching));  // rules 1 and 2

    vector<std::pair<int64_t, Code>> ranked;  // even splits first; the order affects only the time
    for (Code guess : without_symmetric(set, fitting_guesses(set, largest))) {
        int count[kMaxResponses] = {};
        if (std::any_of(set.begin(), set.end(), [&](Code code) { return ++count[response[code][guess]] > largest; }))
            continue;
        int64_t cubes = 0;
        for (int r = 0; r < win; ++r) cubes += int64_t(count[r]) * count[r] * count[r];
        ranked.emplace_back(cubes, guess);
    }
    std::sort(ranked.begin(), ranked.end());
    for (auto [cubes, guess] : ranked)
        if (suffices_after(set, guess, left, branching)) return cache.store(set, left, true);
    return cache.store(set, left, false);
}

// Both searches for a total return the exact value if it is below `budget`, and else a lower bound of `budget` or more.
int total(const Set& set, int left, int budget);

int total_after(const Set& set, Code guess, int left, int budget, int branching) {
    vector<Set> parts = split(set, guess);
    if (!parts.empty() && parts[0].size() == set.size()) return kInfinity;  // rule 1
    if (left != kNoLimit) --left;
    vector<int> bounds(parts.size());
    for (size_t i = 0; i < parts.size(); ++i)
        for (int found = 0; found < int(parts[i].size()); found = 1 + branching * found)
            bounds[i] += parts[i].size() - found;
    int sum = std::accumulate(bounds.begin(), bounds.end(), int(set.size()));
    for (bool solve : {false, true})  // a budget of 0 first asks each part for a quick lower bound
        for (size_t step = 0; step < parts.size() && sum < budget; ++step) {
            size_t i = solve ? parts.size() - 1 - step : step;  // bound the large parts first, but solve them last
            int others = sum - bounds[i];
            bounds[i] = std::max(bounds[i], total(parts[i], left, solve ? budget - others : 0));
            sum = others + bounds[i];
        }
    return std::min(sum, kInfinity);
}

int total(const Set& set, int left, int budget) {
    static Cache<std::pair<int, bool>> cache;  // a lower bound, and whether it is exact
    int size = set.size();
    if (size <= 2) return size <= left ? 2 * size - 1 : kInfinity;
    if (auto known = cache.find(set, left); known && (known->second || known->first >= budget)) return known->first;
    if (left != kNoLimit && budget > 0 && !suffices(set, left, win)) return kInfinity;
    if (size <= win + 2 && left >= 3) {  // rule 6
        int most = 0;
        for (Code guess : set) {
            std::bitset<kMaxResponses> seen;
            for (Code secret : set) seen[response[secret][guess]] = true;
            most = std::max(most, int(seen.count()));
        }
        if (most >= size - 1) return 3 * size - 1 - most;
    }

    vector<int> bounds;
    int branching = size < 256 ? bound_guesses<uint8_t>(set, bounds) : bound_guesses<uint16_t>(set, bounds);
    int best = kInfinity;  // `best` is the least result of any guess so far
    vector<Code> guesses;
    for (int guess = 0; guess < codes; ++guess)
        if (bounds[guess] < budget) guesses.push_back(guess);
        else best = std::min(best, bounds[guess]);
    guesses = without_symmetric(set, guesses);
    std::stable_sort(guesses.begin(), guesses.end(), [&](Code a, Code b) { return bounds[a] < bounds[b]; });
    for (Code guess : guesses)
        if (bounds[guess] < best)
            best = std::min(best, total_after(set, guess, left, std::min(best, budget), branching));
    return cache.store(set, left, {best, best < budget}).first;
}

int refuse(const char* message) { return std::cerr << message << '\n', 2; }

int main(int argc, char** argv) {
    vector<std::string> words(argv + 1, argv + argc);
    auto is_number = [](auto& word) { return word.size() <= 2 && word.find_first_not_of("0123456789") == word.npos; };
    std::string letters;
    if (words.size() > 3 && !is_number(words.back())) letters = words.back(), words.pop_back();
    if (words.size() < 3 || words.size() > 4 || (words[0] != "total" && words[0] != "worst") ||
        !std::all_of(words.begin() + 1, words.end(), is_number))
        return refuse("usage: second_solver total|worst SLOTS COLORS [LIMIT] [OPENING]");
    slots = std::atoi(argv[2]), colors = std::atoi(argv[3]);
    if (slots < 1 || slots > kMaxSlots || colors < 2 || colors > kMaxColors || std::pow(colors, slots) > kMaxCodes)
        return refuse("a board needs 1 to 10 slots, 2 to 20 colors and at most 32768 codes");
    codes = std::lround(std::pow(colors, slots));
    int limit = words.size() == 4 ? std::atoi(argv[4]) : kNoLimit, opening = 0;
    if (limit < 1) return refuse("the limit must be at least 1");
    for (char letter : letters) {
        if (int(letters.size()) != slots || letter < 'a' || letter >= 'a' + colors)
            return refuse("the opening is not a code of this board");
        opening = opening * colors + letter - 'a';
    }
    bool opened = !letters.empty();

    make_responses();
    make_symmetries();
    Set all(codes, 0);
    std::iota(all.begin(), all.end(), 0);
    int branching = 0;
    for (Code guess : without_symmetric(all, {all.begin(), all.end()}))
        branching = std::max(branching, int(split(all, guess).size()));
    auto enough = [&](int left) {
        return opened ? suffices_after(all, opening, left, branching) : suffices(all, left, branching);
    };
    if (words[0] == "total") {
        int least = opened ? total_after(all, opening, limit, kInfinity, branching) : total(all, limit, kInfinity);
        std::cout << (least < kInfinity ? std::to_string(least) : "none") << '\n';
    } else if (limit != kNoLimit) {
        std::cout << (enough(limit) ? "yes" : "no") << '\n';
    } else {
        int left = 1;
        while (!enough(left)) ++left;
        std::cout << left << '\n';
    }
}
