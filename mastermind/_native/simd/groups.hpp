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

// Adds two one-bit numbers to such sums.
template <int DIGITS>
MM_INLINE void add_two(const Vec& a, const Vec& b, Vec* digits) {
    const Vec odd = differ(a, b);
    Vec carry = either(both(a, b), both(odd, digits[0]));
    digits[0] = differ(digits[0], odd);
    for (int digit = 1; digit < DIGITS; ++digit) {
        const Vec next = both(digits[digit], carry);
        digits[digit] = differ(digits[digit], carry);
        carry = next;
    }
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
        const uint32_t free_size = search_.measure.is_regular() && !families_.digits;  // such a group adds no cost
        for (int total = 0; total <= slots(); ++total) {
            const uint32_t size = grouping.sizes[total];
            groups_[count] = {total, size, grouping.lower_bounds[total], 0, last[total], nullptr, nullptr};
            largest = size > most ? count : largest;
            most = std::max(most, size);
            count += size > free_size;
        }
        count_ = count;
        std::swap(groups_[0], groups_[largest]);
        Cost later = grouping.lower_bound;
        if (!search_.measure.largest)
            for (Group& group : *this) group.later = later -= group.lower_bound;
    }

    // Counts the parts, by blacks, that each guess makes of a group of at most 255 codes without weights. `guesses`
    // has a plane for each row of an octet's colors.
    MM_INLINE void count(Group& group, const Plane* guesses, Plane* sizes) {
        if (!group.octets) list_octets(group);
        count_blacks(group.total, group.octets, group.octets_end, group.size, 0, guesses, sizes);
    }

    // The same for a group of any size.
    MM_INLINE void count(Group& group, const Plane* guesses, uint32_t (*sizes)[LANES], WorkMeter& meter) {
        if (!group.octets) list_octets(group);
        std::memset(sizes, 0, sizeof *sizes * (group.total + 1));
        for (int digit = 0; digit < std::max(families_.digits, 1); ++digit) {
            const uint32_t sums_row = families_.digits ? families_.color_rows + 2 * digit : 0;
            for (const uint32_t *start = group.octets, *end; start != group.octets_end; start = end) {
                Plane some[MOST + 1];
                end = fill_byte(start, group.octets_end, sums_row);
                count_blacks(group.total, start, end, 0, sums_row, guesses, some);
                for (int blacks = 1; blacks <= group.total; ++blacks)
                    add_lanes(some[blacks], sizes[blacks], digit * Families::DIGIT_BITS);
                meter.spend(20 + 12 * size_t(end - start));
            }
        }
        std::fill_n(sizes[0], LANES, group.size);
        for (int blacks = 1; blacks <= group.total; ++blacks)
            for (int lane = 0; lane < LANES; ++lane) sizes[0][lane] -= sizes[blacks][lane];
    }

private:
    // Here and below, `sums_row` is the first of an octet's two rows for one digit of the weights, or zero to count
    // codes. This returns the end of the octets from `start` on that a byte can add up.
    MM_INLINE const uint32_t* fill_byte(const uint32_t* start, const uint32_t* end, uint32_t sums_row) const {
        if (!sums_row) return start + std::min<std::ptrdiff_t>(255 / 8, end - start);
        for (int sum = 0; start != end; ++start) {
            const uint8_t* const sums = &families_.octets[size_t(*start + sums_row) * Families::ROW];
            sum += sums[Families::ROW - 1] + sums[2 * Families::ROW - 1];
            if (sum > 255) break;
        }
        return start;
    }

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
                              uint32_t sums_row, const Plane* guesses, Plane* out) const {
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
            const Vec first_four = table(sums_row ? rows + sums_row * ROW : BITS_IN_HALF);
            const Vec last_four = table(sums_row ? rows + (sums_row + 1) * ROW : BITS_IN_HALF);
            for (int blacks = 1; blacks <= total; ++blacks) {
                Vec part = splat(255);
                for (int digit = 0; digit < DIGITS; ++digit) {
                    if (blacks >> digit & 1) part = both(part, digits[digit]);
                    else if ((blacks | 1 << digit) <= total) part = without(part, digits[digit]);
                }
                const Vec members = add(lookup(first_four, low_half(part)), lookup(last_four, high_half(part)));
                sizes[blacks] = add(sizes[blacks], members);
            }
        } while (++octet != end);
        Vec rest = splat(int(size));
        for (int blacks = 1; blacks <= total; ++blacks)
            store(out[blacks], sizes[blacks]), rest = sub(rest, sizes[blacks]);
        store(out[0], rest);
    }

    MM_NOINLINE void count_blacks(int total, const uint32_t* octets, const uint32_t* end, uint32_t size,
                                  uint32_t sums_row, const Plane* guesses, Plane* out) const {
        switch (total) {
            case 0: return store(out[0], splat(int(size)));
            case 1: return count_with<1>(total, octets, end, size, sums_row, guesses, out);
            case 2: return count_with<2>(total, octets, end, size, sums_row, guesses, out);
            case 3: return count_with<3>(total, octets, end, size, sums_row, guesses, out);
            case 4: return count_with<std::min(4, MOST)>(total, octets, end, size, sums_row, guesses, out);
            case 5: return count_with<std::min(5, MOST)>(total, octets, end, size, sums_row, guesses, out);
            case 6: return count_with<std::min(6, MOST)>(total, octets, end, size, sums_row, guesses, out);
            default: return count_with<SLOTS>(total, octets, end, size, sums_row, guesses, out);
        }
    }

    const MultisetSearch& search_;
    const Families& families_;
    Group groups_[MOST + 2];
    int count_ = 0;
    const std::unique_ptr<uint32_t[]> before_;  // by family; then room for the lists of octets
    uint32_t* free_ = nullptr;
};
