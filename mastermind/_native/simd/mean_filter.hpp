// Rejects arrangements by their mean number of blacks, without looking at any single possibility. Part of loops.hpp.
//
// A guess splits the group of total t evenly only if it gets t / 2 blacks on average, and most guesses get far fewer.
// The blacks of a guess against a whole group are a sum with one term for each slot: the number of members with the
// guess's color in that slot. So testing that sum takes one look-up for each slot, however large the groups are.
//
// For the largest part: if no part may have more than L codes, a group of m codes must give at least (m - L) + (m - 2L)
// + ... blacks in all.
//
// For a summed measure: a group whose blacks differ by d from those of an even split costs at least a * d * d more (see
// `Parabola`). If these extra costs add up to at most `slack`, then by the Cauchy-Schwarz inequality, for any
// weights w, the sum of w * d is at most the square root of slack times the sum of w * w / a. The weights are chosen to
// make that tightest for the average arrangement.
//
// Floating point only decides what is worth counting, and always errs towards counting. On a 7×6 board, the filter cuts
// the time for sets of 100 to two thirds, and for sets of 2,000 to a third.

template <int SLOTS>
class MeanFilter {
public:
    MeanFilter(const MultisetSearch& search, Groups<SLOTS>& groups) : search_(search), groups_(groups) {}

    // Prepares for the multiset in `stock`. False if no arrangement of it can cost `limit` or less.
    MM_NOINLINE bool enter(const Stock& stock, Cost lower_bound, Cost limit) {
        Table worth;
        const double need = search_.measure.largest ? weigh_largest(stock, limit, worth)
                                                    : weigh_all(stock, double(limit - lower_bound), worth);

        // A peg's loss is how much less it is worth than the best peg for its slot. A guess can afford losses of
        // `spare` in all, which is scaled to fit a byte.
        float best[ROW];
        std::copy_n(worth[0], row(), best);
        for (int kind = 1; kind < kinds(stock); ++kind)
            for (int slot = 0; slot < row(); ++slot)
                best[slot] = best[slot] < worth[kind][slot] ? worth[kind][slot] : best[slot];
        double spare = -need;
        for (int slot = 0; slot < slots(); ++slot) spare += best[slot];
        if (spare < 0) return false;
        const float scale = float((THRESHOLD - 1) / (spare + 1e-9));
        for (int kind = 0; kind < kinds(stock); ++kind) {
            int32_t losses[ROW];
            for (int slot = 0; slot < row(); ++slot) {
                const float loss = (best[slot] - worth[kind][slot]) * scale;
                losses[slot] = int32_t(loss < 255 ? loss : 255);
            }
            for (int slot = 0; slot < slots(); ++slot) losses_[slot][kind] = uint8_t(losses[slot]);
        }
        return true;
    }

    // A bit for each arrangement of the block that may be within the limit.
    MM_INLINE uint32_t pass(const Plane* block) const {
        Vec loss = lookup(table(losses_[0]), load(block[0]));
        for (int slot = 1; slot < slots(); ++slot)
            loss = add_or_max(loss, lookup(table(losses_[slot]), load(block[slot])));
        return at_most(loss, splat(THRESHOLD));
    }

private:
    static constexpr int MOST = Groups<SLOTS>::MOST, KINDS = std::min(MOST, MAX_KINDS),
                         ROW = Families::counts_row(MOST);
    static constexpr int THRESHOLD = 254;
    static constexpr double ROUNDING = 1e-4;  // far above what floats lose in a few dozen steps
    using Table = float[KINDS][ROW];

    int slots() const { return groups_.slots(); }
    int row() const { return Families::counts_row(slots()); }

    // Loops of a fixed length are quicker, so the last kind is repeated to fill them.
    int kinds(const Stock& stock) const { return SLOTS ? SLOTS : stock.kinds; }

    // For each kind and slot, the members of the group that have that color there. Floats hold these counts exactly.
    MM_INLINE void count(const Group& group, const Stock& stock, Table& blacks) const {
        const float* rows[KINDS];
        for (int kind = 0; kind < kinds(stock); ++kind) {
            rows[kind] = &search_.families.color_counts[stock.color[std::min(kind, stock.kinds - 1)] * row()];
            std::fill_n(blacks[kind], row(), 0.f);
        }
        const size_t step = size_t(search_.board.colors) * row();
        for (uint32_t family = group.last_family; family != groups_.NONE; family = groups_.before(family))
            for (int kind = 0; kind < kinds(stock); ++kind)
                for (int slot = 0; slot < row(); slot += 8)
                    add_eight(blacks[kind] + slot, rows[kind] + family * step + slot, 1);
    }

    // The next two functions set what each peg is worth in each slot, and return the least sum that a guess needs.
    MM_INLINE double weigh_largest(const Stock& stock, Cost limit, Table& worth) const {
        const Group& group = *groups_.begin();
        count(group, stock, worth);
        Cost need = 0;
        for (Cost rest = group.size - limit; rest > 0; rest -= limit) need += rest;
        return double(need) * (1 - ROUNDING) - 0.5;
    }

    MM_INLINE double weigh_all(const Stock& stock, double slack, Table& worth) const {
        for (int kind = 0; kind < kinds(stock); ++kind) std::fill_n(worth[kind], row(), 0.f);
        double need = 0, norm = 0;
        for (const Group& group : groups_) {
            if (!group.total || group.size <= uint32_t(group.total + 1)) continue;
            Table blacks;
            count(group, stock, blacks);
            float by_slot[ROW] = {}, average = 0;
            for (int kind = 0; kind < kinds(stock); ++kind)
                for (int slot = 0; slot < row(); slot += 8)
                    add_eight(by_slot + slot, blacks[kind] + slot, kind < stock.kinds ? stock.left[kind] : 0);
            for (int slot = 0; slot < slots(); ++slot) average += by_slot[slot];
            const Parabola parabola = search_.measure.parabola(group.size, group.total + 1);
            const double middle = 0.5 * group.size * group.total;
            const float weight = float(parabola.curvature * (middle - average / slots()));
            for (int kind = 0; kind < kinds(stock); ++kind)
                for (int slot = 0; slot < row(); slot += 8) add_eight(worth[kind] + slot, blacks[kind] + slot, weight);
            need += weight * middle - ROUNDING * std::abs(weight) * group.size * slots();
            norm += double(weight) * weight / parabola.curvature;
            slack += double(group.lower_bound) - parabola.minimum;
        }
        return need - std::sqrt(std::max(slack, 0.0) * norm) * (1 + ROUNDING);
    }

    // Written so that compilers turn it into one vector operation.
    static MM_INLINE void add_eight(float* sums, const float* terms, float factor) {
        float own[8];
        for (int i = 0; i < 8; ++i) own[i] = sums[i] + factor * terms[i];
        std::memcpy(sums, own, sizeof own);
    }

    const MultisetSearch& search_;
    Groups<SLOTS>& groups_;
    uint8_t losses_[MOST][16] = {};
};
