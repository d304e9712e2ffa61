// Rejects arrangements for a set of a few possibilities, 256 at a time. Part of loops.hpp.
//
// Such sets are most of a tree, and their families are too small to fill an octet. Here each guess is one
// bit of the vectors, and a member's blacks are three vectors, one for each binary digit. Its place in
// its part is the number of earlier members of its group with the same blacks. Places are counted up to
// three, which tells the largest part if that is small, and bounds a sum since the cost is convex.
// On a 7×6 board this halves the time of such sets.

template <int SLOTS>
class SmallSetFilter {
public:
    SmallSetFilter(const Sweep& sweep, const Ranking& ranking)
        : sweep_(sweep), ranking_(ranking), second_(sweep.measure.part(2)), third_(sweep.measure.part(3) - 2 * second_),
          suits_(sweep.position.size <= Families::FEW_CODES && sweep.board.slots <= Shape::MAX_PEGS) {
        if (!suits_) return;
        std::memset(plane_of_, ABSENT, sizeof plane_of_);
        for (uint32_t code = 0; code < sweep.position.size; ++code)
            for (int slot = 0; slot < slots(); ++slot)
                pegs_[code][slot] = sweep.board.peg(sweep.position.codes[code], slot);
    }

    bool can_tell(Cost limit) const { return suits_ && (sweep_.measure.largest ? limit <= 3 : limit < 15 * second_); }

    // Marks the arrangements that might enter the ranking. Returns how many blocks there are up to the last
    // span with a mark.
    MM_INLINE uint32_t mark(const Multiset& multiset, const Split<SLOTS ? SLOTS : MAX_SLOTS>& split, Cost limit) {
        // A kind past the last has color zero here, and no bits in any span.
        for (int kind = slots(); kind--;) plane_of_[uint8_t(multiset.colors >> 8 * kind)] = uint8_t(kind * LANES);
        group(split.totals);
        const Shape& shape = Shape::get(multiset.starts);
        uint32_t blocks = 0;
        for (uint32_t index = 0; index < shape.spans.size(); ++index) {
            // Arrangements come in order, so a tie stops counting once they have passed the code to beat.
            if (index && multiset.first < ranking_.bar().code) limit = limit_from(multiset, shape, index * Shape::SPAN);
            if (limit < split.floor) break;
            const Vec passed = pass(shape.spans[index], limit);
            store(marks_[index], passed);
            if (at_most(passed, splat(0)) == ~0u) continue;
            uint32_t block = index * Shape::SPAN / LANES;
            while (!marked(block)) ++block;
            if (limit_from(multiset, shape, block * LANES + lowest_bit(marked(block))) < split.floor) break;
            blocks = (index + 1) * Shape::SPAN / LANES;
        }
        for (int kind = slots(); kind--;) plane_of_[uint8_t(multiset.colors >> 8 * kind)] = ABSENT;
        return blocks;
    }

    uint32_t marked(uint32_t block) const {
        const uint8_t* bytes = as_bytes(marks_) + 4 * block;
        return uint32_t(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | uint32_t(bytes[3]) << 24;
    }

private:
    static constexpr int MOST = SLOTS ? SLOTS : Shape::MAX_PEGS;
    static constexpr uint8_t ABSENT = Shape::MAX_PEGS * LANES;

    int slots() const { return SLOTS ? SLOTS : std::min(sweep_.board.slots, MOST); }

    MM_INLINE void group(const uint8_t* totals) {
        uint32_t members[MOST + 1] = {};
        for (const Families::Family& family : sweep_.families.list) members[*totals] |= family.members, totals += LANES;
        int count = 0;
        for (int total = slots(); total >= 0; --total) {
            groups_[count] = members[total];
            count += (members[total] & (members[total] - 1)) != 0;
        }
        groups_[count] = 0;
    }

    MM_INLINE Cost limit_from(const Multiset& multiset, const Shape& shape, uint32_t arrangement) const {
        const Plane* block = &shape.planes[arrangement / LANES * slots()];
        Code code = 0;
        for (int slot = 0; slot < slots(); ++slot)
            code = code << sweep_.board.bits | uint8_t(multiset.colors >> 8 * block[slot].lane[arrangement % LANES]);
        return ranking_.limit(code, false);
    }

    MM_INLINE Vec pass(const Shape::Span& span, Cost limit) {
        if (limit < second_) return pass_with<1, false>(span, limit);
        if (!sweep_.measure.largest) return pass_with<2, true>(span, limit);
        return limit == 2 ? pass_with<2, false>(span, limit) : pass_with<3, false>(span, limit);
    }

    // Counts one more where `more` is set. Entry i of `past` says that a count is past i.
    template <int MOST_COUNTED>
    static MM_INLINE void step(Vec* past, const Vec& more) {
        for (int i = MOST_COUNTED - 1; i; --i) past[i] = either(past[i], both(past[i - 1], more));
        past[0] = either(past[0], more);
    }

    template <int PLACES, bool SUMMED>
    MM_INLINE Vec pass_with(const Shape::Span& span, Cost limit) {
        const Vec zero = splat(0), ones = splat(255);
        Vec alive = load(span.filled), blacks[Families::FEW_CODES][3];
        Vec seconds[4] = {zero, zero, zero, zero};  // the members that are not first in their part, in binary
        Vec thirds[3] = {zero, zero, zero};         // and those that are not second either
        for (const uint32_t* group = groups_; *group; ++group) {
            count_blacks(span, lowest_bit(*group), blacks[0]);
            Vec(*next)[3] = blacks + 1;
            for (uint32_t rest = *group & (*group - 1); rest; rest &= rest - 1, ++next) {
                Vec own[3], ahead[PLACES];  // entry i: at most i members of its part come before this one
                count_blacks(span, lowest_bit(rest), own);
                for (Vec& each : ahead) each = ones;
                const Vec(*other)[3] = blacks;
                do {
                    const Vec low = either(differ(own[0], (*other)[0]), differ(own[1], (*other)[1]));
                    const Vec apart = either(low, differ(own[2], (*other)[2]));
                    for (int i = PLACES - 1; i; --i) ahead[i] = both(ahead[i], either(ahead[i - 1], apart));
                    ahead[0] = both(ahead[0], apart);
                } while (++other != next);
                for (int digit = 0; digit < 3; ++digit) (*next)[digit] = own[digit];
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

    MM_INLINE void count_blacks(const Shape::Span& span, int code, Vec* digits) const {
        Vec black[MOST];
        for (int slot = 0; slot < slots(); ++slot)
            black[slot] =
                load(*reinterpret_cast<const Plane*>(as_bytes(span.has[slot]) + plane_of_[pegs_[code][slot]]));
        add_bits<3>(black, slots(), digits);
    }

    void fit(Cost limit) {
        fitted_ = limit;
        for (int thirds = 0; thirds <= 3; ++thirds)
            allowed_[thirds] = int((limit - thirds * third_ + second_) / second_) - 1;
    }

    const Sweep& sweep_;
    const Ranking& ranking_;
    const Cost second_, third_;  // what a part's second code adds to a sum, and how much more its third does
    const bool suits_;
    uint8_t pegs_[Families::FEW_CODES][8];
    Cost fitted_ = -1;
    int allowed_[4] = {};  // seconds, by the number of thirds

    // The multiset in hand.
    uint8_t plane_of_[256];      // of each color, in bytes from the first of a span's slot
    uint32_t groups_[MOST + 2];  // the members of those that have two or more; then zero
    Plane marks_[Shape::MAX_SPANS];
};
