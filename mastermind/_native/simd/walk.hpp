// The random walk of sampling/annealing.hpp. Part of loops.hpp.
//
// The walker's sum in each equation has a lane. Either kind of step makes two features false and two true, so it
// subtracts two rows and adds two. A WIDTH of zero means that the number of planes in a row is known only at run time.

using sampling::Heat;
using sampling::Landscape;
using sampling::Walker;

MM_INLINE int misses(const Vec& sums) {
    const Vec met = splat(Landscape::MET);
    const Vec miss = sub(greater(sums, met), lesser(sums, met));
    return int(sum(add(miss, sub_or_zero(miss, splat(1)))));
}

MM_INLINE Vec stepped(const Plane* const* rows, const Plane* sums, size_t i) {
    return add(sub(load(sums[i]), add(load(rows[0][i]), load(rows[1][i]))), add(load(rows[2][i]), load(rows[3][i])));
}

// Takes the step if it leads to a distance below `limit`. Most steps are refused, so there is only one branch.
MM_INLINE bool try_step(const Plane* const* rows, size_t width, int limit, Plane* sums, int& distance) {
    int next = 0;
    for (size_t i = 0; i < width; ++i) next += misses(stepped(rows, sums, i));
    if (next >= limit) return false;
    for (size_t i = 0; i < width; ++i) store(sums[i], stepped(rows, sums, i));
    distance = next;
    return true;
}

template <size_t WIDTH>
void walk_with(const Landscape& landscape, const Heat& heat, int steps, bool until_fit, Walker& walker, Stream& from) {
    const size_t width = WIDTH ? WIDTH : landscape.width;
    const uint32_t slots = uint32_t(landscape.equations.slots), choices = uint32_t(landscape.pegs.size());
    const Landscape::Peg* const pegs = landscape.pegs.data();
    const char* const allowed = landscape.allowed.data();
    const Plane *const peg_rows = landscape.row(0), *const occurrence_rows =
                                                        landscape.row(landscape.equations.occurrence(0, 0));
    auto peg = [&](uint32_t slot, uint32_t color) { return peg_rows + (color * slots + slot) * width; };
    auto occurrence = [&](uint32_t color, uint32_t more_than) {
        return occurrence_rows + (color * slots + more_than) * width;
    };

    Plane few[WIDTH ? WIDTH : 1] = {};
    std::vector<Plane> many(WIDTH ? 0 : width);
    Plane* const sums = WIDTH ? few : many.data();
    std::copy_n(landscape.start.data(), width, sums);
    Pegs code = walker.code;
    uint8_t held[MAX_COLORS] = {};
    for (uint32_t slot = 0; slot < slots; ++slot) {
        const Plane *own = peg(slot, code[slot]), *counted = occurrence(code[slot], held[code[slot]]++);
        for (size_t i = 0; i < width; ++i) store(sums[i], add(load(sums[i]), add(load(own[i]), load(counted[i]))));
    }
    int distance = 0;
    for (size_t i = 0; i < width; ++i) distance += misses(load(sums[i]));

    auto limit = [&](uint64_t bits) { return distance + heat.refused_growth[bits % Heat::DRAWS]; };
    // The random numbers are drawn a step ahead, so that they are ready after a branch that was not predicted.
    uint64_t state = from.state, next_bits = mix(state += GOLDEN);
    Landscape::Peg next_peg = pegs[(next_bits >> 40) * choices >> 24];
    for (; steps && (distance || !until_fit); --steps) {
        const uint64_t bits = std::exchange(next_bits, mix(state += GOLDEN));
        const auto [slot, color] = std::exchange(next_peg, pegs[(next_bits >> 40) * choices >> 24]);
        const uint8_t old = code[slot];
        const Plane* const change[] = {peg(slot, old), occurrence(old, held[old] - 1), peg(slot, color),
                                       occurrence(color, held[color] - (color == old))};
        if (try_step(change, width, limit(bits) * (color != old), sums, distance)) {
            code[slot] = color;
            --held[old];
            ++held[color];
            if (until_fit && !distance) break;
        }
        // An exchange is undone by the same pair of slots, so the pairs need not be equally likely.
        const uint32_t left = uint32_t(bits >> 24 & 255) * slots >> 8, right = uint32_t(bits >> 32 & 255) * slots >> 8;
        const uint8_t a = code[left], b = code[right];
        const Plane* const exchange[] = {peg(left, a), peg(right, b), peg(left, b), peg(right, a)};
        const bool may = (a != b) & allowed[b * slots + left] & allowed[a * slots + right];
        if (try_step(exchange, width, limit(bits >> 12) * may, sums, distance)) std::swap(code[left], code[right]);
    }
    from.state = state;
    walker = {code, distance};
}

void walk(const Landscape& landscape, const Heat& heat, int steps, bool until_fit, Walker& walker, Stream& stream) {
    switch (landscape.width) {
        case 1: return walk_with<1>(landscape, heat, steps, until_fit, walker, stream);
        case 2: return walk_with<2>(landscape, heat, steps, until_fit, walker, stream);
        default: return walk_with<0>(landscape, heat, steps, until_fit, walker, stream);
    }
}
