// Rejects arrangements for a set of a few possibilities, 256 at a time. Part of loops.hpp.
//
// Such sets are most of a tree, and their families are too small to fill an octet. Here each guess is one bit of the
// vectors, and the blacks of a possibility are a vector for each binary digit. A possibility's place in its
// part is the number of earlier members of its group with the same blacks. Places are counted up to three. That gives
// the largest part exactly if it is small. It also gives a lower bound on a summed measure, because the cost is convex:
// each later member adds at least as much as the third. On a 7×6 board this halves the time for such sets.

template <int SLOTS>
class SmallSetFilter {
public:
    SmallSetFilter(const MultisetSearch& search, const Ranking& ranking)
        : search_(search), ranking_(ranking), measure_(search.floor.counted()), second_(measure_.part(2)),
          third_(measure_.part(3) - 2 * second_),
          suits_(measure_.is_regular() && search.position.size <= Families::FEW_CODES) {
        if (!suits_) return;
        std::memset(plane_of_, ABSENT, sizeof plane_of_);
        for (int slot = 0; slot < slots(); ++slot) {
            if (!SLOTS && !search.board.peg(search.families.varying, slot)) continue;
            for (uint32_t code = 0; code < search.position.size; ++code)
                pegs_[code][counted_] = search.board.peg(search.position.codes[code], slot);
            counted_slots_[counted_++] = uint8_t(slot);
        }
    }

    // Whether the set, the multiset and the limit are small enough for this filter.
    bool can_tell(const Multiset& multiset, Cost limit) const {
        if (!SLOTS && (counted_ >> DIGITS || slots() > Shape::most_pegs(kinds(multiset)))) return false;
        return suits_ && (measure_.largest ? limit <= 3 : (limit - search_.floor.offset) / 15 < second_);
    }

    // Marks the arrangements that might enter the ranking. Returns the number of blocks up to the end of the last span
    // with a mark, or zero.
    MM_INLINE uint32_t mark(const Multiset& multiset, const Grouping<SLOTS ? SLOTS : MAX_SLOTS>& grouping, Cost limit) {
        // A kind past the last has color zero here. That does no harm, since it has no bits in any span.
        for (int kind = kinds(multiset); kind--;)
            plane_of_[uint8_t(multiset.colors >> 8 * kind)] = uint8_t(kind * LANES);
        group(grouping.totals);
        const Shape& shape = Shape::get(multiset.starts);
        uint32_t blocks = 0;
        for (uint32_t index = 0; index * Shape::SPAN < shape.count; ++index) {
            // Arrangements come in order, so once they pass the best code so far, a tie is no longer enough.
            if (index && multiset.first < ranking_.threshold().code)
                limit = limit_from(multiset, shape, index * Shape::SPAN);
            if (limit < grouping.lower_bound) break;
            const Plane* const span = &shape.spans[index * Shape::plane_in_span(slots(), 0)];
            Vec passed = SLOTS ? load(span[0]) : without_symmetric(span, kinds(multiset));
            if (SLOTS || at_most(passed, splat(0)) != ~0u) passed = pass(span, passed, limit - search_.floor.offset);
            store(marks_[index], passed);
            if (at_most(passed, splat(0)) == ~0u) continue;
            uint32_t block = index * Shape::SPAN / LANES;
            while (!marked(block)) ++block;
            if (limit_from(multiset, shape, block * LANES + lowest_bit(marked(block))) < grouping.lower_bound) break;
            blocks = (index + 1) * Shape::SPAN / LANES;
        }
        for (int kind = kinds(multiset); kind--;) plane_of_[uint8_t(multiset.colors >> 8 * kind)] = ABSENT;
        return blocks;
    }

    uint32_t marked(uint32_t block) const {
        const uint8_t* bytes = as_bytes(marks_) + 4 * block;
        return uint32_t(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | uint32_t(bytes[3]) << 24;
    }

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS, DIGITS = SLOTS ? 3 : 4;
    static constexpr uint8_t ABSENT = Shape::KINDS * LANES;

    int slots() const { return SLOTS ? SLOTS : search_.board.slots; }
    // At least the kinds of the multiset. Loops of a fixed length are quicker.
    int kinds(const Multiset& multiset) const { return SLOTS ? SLOTS : int(count_bits(multiset.starts)) - 1; }

    // The arrangements of a span that have no greater color in the earlier of two exchangeable slots.
    MM_INLINE Vec without_symmetric(const Plane* span, int kinds) const {
        Vec alive = load(span[0]);
        for (int slot = 1; slot < slots(); ++slot) {
            const int earlier = search_.symmetry.equal_slot(slot);
            Vec below = splat(0);
            for (int kind = 1; earlier >= 0 && kind < kinds; ++kind) {
                below = either(below, load(span[Shape::plane_in_span(slot, kind - 1)]));
                alive = without(alive, both(below, load(span[Shape::plane_in_span(earlier, kind)])));
            }
        }
        return alive;
    }

    MM_INLINE void group(const uint8_t* totals) {
        uint32_t members[MOST + 1] = {};
        for (const Families::Family& family : search_.families.list)
            members[*totals] |= family.members, totals += LANES;
        int count = 0;
        for (int total = slots(); total >= 0; --total) {
            groups_[count] = members[total];
            count += (members[total] & (members[total] - 1)) != 0;
        }
        groups_[count] = 0;
    }

    MM_INLINE Cost limit_from(const Multiset& multiset, const Shape& shape, uint32_t arrangement) const {
        return ranking_.limit(shape.code_at(search_.board, multiset, arrangement), false);
    }

    MM_INLINE Vec pass(const Plane* span, const Vec& alive, Cost limit) {
        if (limit < second_) return pass_with<1, false>(span, alive, limit);
        if (!measure_.largest) return pass_with<2, true>(span, alive, limit);
        return limit == 2 ? pass_with<2, false>(span, alive, limit) : pass_with<3, false>(span, alive, limit);
    }

    // Adds one to a counter wherever `more` is set. Entry i of `past` says that the counter is above i.
    template <int MOST_COUNTED>
    static MM_INLINE void step(Vec* past, const Vec& more) {
        for (int i = MOST_COUNTED - 1; i; --i) past[i] = either(past[i], both(past[i - 1], more));
        past[0] = either(past[0], more);
    }

    // Without SUMMED, passes the guesses with no part above PLACES codes. With it, passes those whose numbers of second
    // and third members allow a cost within the limit.
    template <int PLACES, bool SUMMED>
    MM_INLINE Vec pass_with(const Plane* span, const Vec& wanted, Cost limit) {
        const Vec zero = splat(0), ones = splat(255);
        Vec alive = wanted, blacks[Families::FEW_CODES][DIGITS];
        Vec seconds[4] = {zero, zero, zero, zero};  // the members that are not first in their part, in binary
        Vec thirds[3] = {zero, zero, zero};         // and those that are not second either
        for (const uint32_t* group = groups_; *group; ++group) {
            count_blacks(span, lowest_bit(*group), blacks[0]);
            Vec(*next)[DIGITS] = blacks + 1;
            for (uint32_t rest = *group & (*group - 1); rest; rest &= rest - 1, ++next) {
                Vec own[DIGITS], ahead[PLACES];  // entry i: at most i members of its part come before this one
                count_blacks(span, lowest_bit(rest), own);
                for (Vec& each : ahead) each = ones;
                const Vec(*other)[DIGITS] = blacks;
                do {
                    Vec apart = differ(own[0], (*other)[0]);
                    for (int digit = 1; digit < DIGITS; ++digit)
                        apart = either(apart, differ(own[digit], (*other)[digit]));
                    for (int i = PLACES - 1; i; --i) ahead[i] = both(ahead[i], either(ahead[i - 1], apart));
                    ahead[0] = both(ahead[0], apart);
                } while (++other != next);
                for (int digit = 0; digit < DIGITS; ++digit) (*next)[digit] = own[digit];
                if constexpr (SUMMED) {
                    Vec carry = without(ones, ahead[0]);
                    for (Vec& digit : seconds) {
                        const Vec over = both(digit, carry);
                        digit = differ(digit, carry), carry = over;
                    }
                    alive = without(alive, carry);
                    step<3>(thirds, without(ones, ahead[1]));
                } else {
                    alive = both(alive, ahead[PLACES - 1]);
                }
            }
            if (!SUMMED && at_most(alive, zero) == ~0u) break;
        }
        if constexpr (SUMMED) {
            if (limit != fitted_) fit(limit);
            for (int known = 0; known <= 3; ++known) {
                const int allowed = allowed_[known];
                Vec over = allowed < 0 ? ones : zero;
                for (int digit = 0; digit < 4 && allowed >= 0; ++digit)
                    over = allowed >> digit & 1 ? both(over, seconds[digit]) : either(over, seconds[digit]);
                alive = without(alive, known ? both(over, thirds[known - 1]) : over);
            }
        }
        return alive;
    }

    MM_INLINE Vec is_black(const Plane* span, int code, int index) const {
        const uint8_t* const planes = as_bytes(span + Shape::plane_in_span(SLOTS ? index : counted_slots_[index], 0));
        return load(*reinterpret_cast<const Plane*>(planes + plane_of_[pegs_[code][index]]));
    }

    // With many slots, they are added two at a time, so that the sums stay in registers.
    MM_INLINE void count_blacks(const Plane* span, int code, Vec* digits) const {
        if constexpr (SLOTS > 0) {
            Vec black[SLOTS];
            for (int slot = 0; slot < SLOTS; ++slot) black[slot] = is_black(span, code, slot);
            add_bits<DIGITS>(black, SLOTS, digits);
        } else {
            for (int digit = 0; digit < DIGITS; ++digit) digits[digit] = splat(0);
            if (counted_ % 2) digits[0] = is_black(span, code, 0);
            for (int index = counted_ % 2; index < counted_; index += 2)
                add_two<DIGITS>(is_black(span, code, index), is_black(span, code, index + 1), digits);
        }
    }

    void fit(Cost limit) {
        fitted_ = limit;
        for (int thirds = 0; thirds <= 3; ++thirds)
            allowed_[thirds] = int(std::max<Cost>(limit - thirds * third_ + second_, 0) / second_) - 1;
    }

    const MultisetSearch& search_;
    const Ranking& ranking_;
    const Measure& measure_;
    const Cost second_, third_;  // what a part's second code adds to a sum, and how much more its third does
    const bool suits_;
    // With many slots, those in which all possibilities agree are not counted. They would add the same to all blacks.
    int counted_ = 0;
    uint8_t counted_slots_[MOST], pegs_[Families::FEW_CODES][MOST];
    Cost fitted_ = -1;
    int allowed_[4] = {};  // the most seconds within the limit, by the number of thirds

    // The current multiset.
    uint8_t plane_of_[256];      // by color: the offset in bytes of its kind's plane, within a slot of a span
    uint32_t groups_[MOST + 2];  // a mask of members for each group of two or more, and then zero
    Plane marks_[Shape::MAX_SPANS];
};
