// The random walk of sampling/annealing.hpp. Part of loops.hpp.
//
// The walker's sum in each equation has a lane. Either kind of step makes two features false and two true, so it
// subtracts two rows and adds two. A WIDTH of zero means that the number of planes in a row is known only at run time.

using sampling::Heat;
using sampling::Landscape;
using sampling::Walker;

MM_INLINE Vec misses(const Vec& sums, const Vec& targets) { return sub(greater(sums, targets), lesser(sums, targets)); }

MM_INLINE Vec stepped(const Plane* const* rows, const Plane* sums, size_t i) {
    return add(sub(load(sums[i]), add(load(rows[0][i]), load(rows[1][i]))), add(load(rows[2][i]), load(rows[3][i])));
}

// Takes the step, if it is allowed and the low bits of `random` favor it. Most steps are refused, so there is only one
// branch, which is easy to predict.
MM_INLINE bool try_step(const Plane* const* rows, size_t width, const Plane* targets, const Heat& heat, bool is_allowed,
                        uint64_t random, Plane* sums, int& distance) {
    int next = 0;
    for (size_t i = 0; i < width; ++i) next += int(sum(misses(stepped(rows, sums, i), load(targets[i]))));
    const uint32_t chance = heat.chance[std::clamp(next - distance, 0, Heat::MOST_GROWTH)];
    if ((random & ((1 << Heat::BITS) - 1)) >= chance * is_allowed) return false;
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
    const Plane* const targets = landscape.targets.data();
    auto peg = [&](uint32_t slot, uint32_t color) { return peg_rows + (color * slots + slot) * width; };
    auto occurrence = [&](uint32_t color, uint32_t more_than) {
        return occurrence_rows + (color * slots + more_than) * width;
    };

    Plane few[WIDTH ? WIDTH : 1] = {};
    std::vector<Plane> many(WIDTH ? 0 : width);
    Plane* const sums = WIDTH ? few : many.data();
    Pegs code = walker.code;
    uint8_t held[MAX_COLORS] = {};
    for (uint32_t slot = 0; slot < slots; ++slot) {
        const Plane *own = peg(slot, code[slot]), *counted = occurrence(code[slot], held[code[slot]]++);
        for (size_t i = 0; i < width; ++i) store(sums[i], add(load(sums[i]), add(load(own[i]), load(counted[i]))));
    }
    int distance = 0;
    for (size_t i = 0; i < width; ++i) distance += int(sum(misses(load(sums[i]), load(targets[i]))));

    uint64_t state = from.state;
    for (; steps && (distance || !until_fit); --steps) {
        uint64_t bits = mix(state += GOLDEN);
        const auto [slot, color] = pegs[(bits >> 32) * choices >> 32];
        const uint8_t old = code[slot];
        const Plane* const change[] = {peg(slot, old), occurrence(old, held[old] - 1), peg(slot, color),
                                       occurrence(color, held[color] - (color == old))};
        if (try_step(change, width, targets, heat, color != old, bits, sums, distance)) {
            code[slot] = color, --held[old], ++held[color];
            if (until_fit && !distance) break;
        }
        bits = mix(state += GOLDEN);
        const uint32_t left = uint32_t((bits >> 44) * slots >> 20),
                       right = uint32_t((bits >> 24 & 0xFFFFF) * slots >> 20);
        const uint8_t a = code[left], b = code[right];
        const Plane* const exchange[] = {peg(left, a), peg(right, b), peg(left, b), peg(right, a)};
        const bool may = (a != b) & allowed[b * slots + left] & allowed[a * slots + right];
        if (try_step(exchange, width, targets, heat, may, bits, sums, distance)) code[left] = b, code[right] = a;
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
