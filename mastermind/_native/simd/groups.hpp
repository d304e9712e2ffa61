// Sorts the families into the groups of one multiset (see one_step/multiset_search.hpp), and counts the blacks that
// guesses get in a group. Part of loops.hpp.
//
// One look-up for each slot compares 32 guesses with the eight codes of an octet (see `Families`), and gives a bit for
// each match. Bitwise adders then sum the slots. That takes a third of the steps of comparing one code at a time.

// Adds `count` one-bit numbers, in every bit position of the vectors at once, and writes the binary digits of the sums,
// lowest first. Overwrites `bits`.
template <int DIGITS>
MM_INLINE void add_bits(Vec* bits, int count, Vec* digits) {
    Vec sum = count % 2 ? bits[count - 1] : splat(0);
    for (int pair = 0; pair < count / 2; ++pair) {
        const Vec a = bits[2 * pair], b = bits[2 * pair + 1], odd = differ(a, b);
        bits[pair] = either(both(a, b), both(odd, sum));
        sum = differ(odd, sum);
    }
    digits[0] = sum;
    if constexpr (DIGITS > 1) add_bits<DIGITS - 1>(bits, count / 2, digits + 1);
}

// The possibilities with one total of blacks plus whites.
struct Group {
    int total;
    uint32_t size;
    Cost lower_bound;
    Cost later;  // the sum of the lower bounds of the groups after this one
    uint32_t last_family;
    const uint32_t *octets, *octets_end;  // the range of its octets; null until they are needed
};

template <int SLOTS>
class Groups {
public:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS;
    static constexpr uint32_t NONE = ~0u;

    explicit Groups(const MultisetSearch& search)
        : search_(search), families_(search.families),
          before_(
              new uint32_t[families_.list.size() + families_.octets.size() / Families::ROW / families_.octet_rows]) {}

    int slots() const { return SLOTS ? SLOTS : search_.board.slots; }
    Group* begin() { return groups_; }
    Group* end() { return groups_ + count_; }
    uint32_t before(uint32_t family) const { return before_[family]; }  // the previous family of its group, or NONE

    // Forms the groups. The largest goes first, as the likeliest to rule out a guess.
    MM_INLINE void form(const Grouping<MOST>& grouping) {
        uint32_t last[MOST + 1];
        std::fill_n(last, slots() + 1, NONE);
        const uint32_t families = uint32_t(families_.list.size());
        for (uint32_t family = 0; family < families; ++family)
            before_[family] = std::exchange(last[grouping.totals[family * LANES]], family);
        free_ = &before_[families];

        int count = 0, largest = 0;
        uint32_t most = 0;
        for (int total = 0; total <= slots(); ++total) {
            const uint32_t size = grouping.sizes[total];
            groups_[count] = {total, size, grouping.lower_bounds[total], 0, last[total], nullptr, nullptr};
            largest = size > most ? count : largest;
            most = std::max(most, size);
            count += size > 1;  // a single code adds nothing to the cost
        }
        count_ = count;
        std::swap(groups_[0], groups_[largest]);
        Cost later = grouping.lower_bound;
        if (!search_.measure.largest)
            for (Group& group : *this) group.later = later -= group.lower_bound;
    }

    // Counts the parts, by blacks, that each guess makes of a group of at most 255 codes. `guesses` has a plane for
    // each row of an octet.
    MM_INLINE void count(Group& group, const Plane* guesses, Plane* sizes) {
        if (!group.octets) list_octets(group);
        count_blacks(group.total, group.octets, group.octets_end, group.size, guesses, sizes);
    }

    // The same for a group of any size.
    MM_INLINE void count(Group& group, const Plane* guesses, uint32_t (*sizes)[LANES], WorkMeter& meter) {
        if (!group.octets) list_octets(group);
        std::memset(sizes, 0, sizeof *sizes * (group.total + 1));
        for (const uint32_t *start = group.octets, *end; start != group.octets_end; start = end, meter.spend(400)) {
            Plane some[MOST + 1];
            end = start + std::min<std::ptrdiff_t>(255 / 8, group.octets_end - start);
            count_blacks(group.total, start, end, 0, guesses, some);
            for (int blacks = 1; blacks <= group.total; ++blacks) add_lanes(some[blacks], sizes[blacks]);
        }
        std::fill_n(sizes[0], LANES, group.size);
        for (int blacks = 1; blacks <= group.total; ++blacks)
            for (int lane = 0; lane < LANES; ++lane) sizes[0][lane] -= sizes[blacks][lane];
    }

private:
    MM_INLINE void list_octets(Group& group) {
        uint32_t* next = free_;
        const uint32_t step = families_.octet_rows;
        for (uint32_t index = group.last_family; index != NONE; index = before_[index]) {
            const Families::Family family = families_.list[index];
            for (uint32_t done = 0, octet = family.octets; done < family.size; done += 8, octet += step)
                *next++ = octet;
        }
        group.octets = std::exchange(free_, next), group.octets_end = next;
    }

    // No member has more than TOTAL blacks. A TOTAL of zero means that `any_total` gives that number at run time.
    template <int TOTAL>
    MM_INLINE void count_with(int any_total, const uint32_t* octet, const uint32_t* end, uint32_t size,
                              const Plane* guesses, Plane* out) const {
        constexpr int DIGITS = !TOTAL ? 5 : TOTAL < 2 ? 1 : TOTAL < 4 ? 2 : 3, ROW = Families::ROW;
        const int total = TOTAL ? TOTAL : any_total;
        Vec sizes[MOST + 1];
        for (int blacks = 1; blacks <= total; ++blacks) sizes[blacks] = splat(0);
        do {
            const uint8_t* rows = &families_.octets[size_t(*octet) * ROW];
            Vec black[MOST], digits[DIGITS];
            for (int slot = 0; slot < slots(); ++slot)
                black[slot] = lookup(table(rows + slot * ROW), load(guesses[slot]));
            if (families_.two_rows)
                for (int slot = 0, row = slots(); slot < slots(); ++slot, ++row)
                    black[slot] = both(black[slot], lookup(table(rows + row * ROW), load(guesses[row])));
            add_bits<DIGITS>(black, slots(), digits);
            for (int blacks = 1; blacks <= total; ++blacks) {
                Vec part = splat(255);
                for (int digit = 0; digit < DIGITS; ++digit) {
                    if (blacks >> digit & 1) part = both(part, digits[digit]);
                    else if ((blacks | 1 << digit) <= total) part = without(part, digits[digit]);
                }
                sizes[blacks] = add(sizes[blacks], bits_in_bytes(part));
            }
        } while (++octet != end);
        Vec rest = splat(int(size));
        for (int blacks = 1; blacks <= total; ++blacks)
            store(out[blacks], sizes[blacks]), rest = sub(rest, sizes[blacks]);
        store(out[0], rest);
    }

    MM_NOINLINE void count_blacks(int total, const uint32_t* octets, const uint32_t* end, uint32_t size,
                                  const Plane* guesses, Plane* out) const {
        switch (total) {
            case 0: return store(out[0], splat(int(size)));
            case 1: return count_with<1>(total, octets, end, size, guesses, out);
            case 2: return count_with<2>(total, octets, end, size, guesses, out);
            case 3: return count_with<3>(total, octets, end, size, guesses, out);
            case 4: return count_with<std::min(4, MOST)>(total, octets, end, size, guesses, out);
            case 5: return count_with<std::min(5, MOST)>(total, octets, end, size, guesses, out);
            case 6: return count_with<std::min(6, MOST)>(total, octets, end, size, guesses, out);
            default: return count_with<SLOTS>(total, octets, end, size, guesses, out);
        }
    }

    const MultisetSearch& search_;
    const Families& families_;
    Group groups_[MOST + 2];
    int count_ = 0;
    const std::unique_ptr<uint32_t[]> before_;  // by family; then room for the lists of octets
    uint32_t* free_ = nullptr;
};
