# Cython declarations of the C++ in _native/ that the bridge uses. The C++ headers document them.
# A name with the prefix C or c_ has a namesake on the Python side.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp cimport bool as cbool
from libcpp.memory cimport unique_ptr
from libcpp.pair cimport pair
from libcpp.optional cimport optional
from libcpp.string cimport string
from libcpp.vector cimport vector

ctypedef uint64_t Code
ctypedef uint16_t Response


cdef extern from "board/board.hpp" namespace "mm" nogil:
    const Code NO_CODE
    const int MAX_SLOTS
    const uint32_t C_MAX_WEIGHT "mm::MAX_WEIGHT"

    cdef cppclass Pegs:
        uint8_t* data()
        void fill(uint8_t color)

    cdef struct Clue:
        Code guess
        Response response

    cdef cppclass Scoring:
        int max_slots

        @staticmethod
        const Scoring& named(string name) except +

        Response pair(int slots, const uint8_t* guess, const uint8_t* secret) const
        cbool can_occur(int slots, int colors, cbool repeats, int response) const

    cdef enum Guesses "mm::Guesses":
        LISTED "mm::Guesses::LISTED"

    cdef cppclass CBoard "mm::Board":
        CBoard(int slots, int colors, cbool repeats, const Scoring& scoring, Guesses guesses,
               vector[Pegs] secrets, vector[Pegs] listed_guesses, vector[uint32_t] weights,
               cbool hard) except +
        int slots, colors, responses
        uint32_t size, guess_count, weight
        cbool repeats
        const Scoring scoring
        Pegs unpack(Code code)
        Code pack(const Pegs& pegs)
        cbool fits(Code code)
        cbool allows(Code code)
        cbool has(Code code)
        Code code_at(uint32_t rank)
        uint32_t rank_of(Code secret)
        uint32_t weight_of(Code code)
        Response score(Code guess, Code secret)


cdef extern from "platform/random.hpp" namespace "mm" nogil:
    uint64_t mix(uint64_t x)
    const uint64_t GOLDEN

    cdef cppclass Stream:
        uint64_t state

        @staticmethod
        Stream of(uint64_t seed, uint64_t game)


cdef extern from "platform/control.hpp" namespace "mm" nogil:
    ctypedef int (*Callback "mm::Control::Callback")(void*, uint64_t, uint64_t) except -1

    cdef cppclass Control:
        Control(Callback callback, void* context) except +
        void limit_time(double seconds)
        void limit_work(uint64_t work)
        cbool is_overworked()


cdef extern from "board/kernel.hpp" namespace "mm" nogil:
    cdef cppclass Kernel:
        const char* name

    const Kernel& kernel()
    vector[string] usable_kernels() except +
    cbool c_use_kernel "mm::use_kernel"(string name) except +


cdef extern from "board/position.hpp" namespace "mm" nogil:
    cdef cppclass Hints:
        void add(int slots, const Pegs& guess, Response marks)
        cbool allow(const Pegs& guess)

    cdef cppclass CPosition "mm::Position":
        Hints hints
        vector[Code] codes
        uint32_t size
        cbool listed

        @staticmethod
        CPosition whole(const CBoard& board) except +

        @staticmethod
        CPosition of_list(const CBoard& board, vector[Code] codes, int played) except +

        CPosition narrow(const vector[Clue]& more, Control& control) except +
        vector[Code] first(size_t count, Control& control) except +
        Code at(uint32_t place, Control& control) except +
        cbool fits_clues(Code code)
        cbool obeys_hints(Code guess)
        Code pick(Stream& stream)
        uint32_t weight()
        size_t guess_count()
        vector[pair[uint32_t, uint32_t]] color_usage(Control& control) except +
        vector[uint32_t] count_parts(const vector[Code]& guesses, Control&, int workers) except +
        vector[uint32_t] weigh_parts(const vector[Code]& guesses, Control&, int workers) except +


cdef extern from "one_step/one_step.hpp" namespace "mm" nogil:
    const int UNLIMITED

    ctypedef int (*Call "mm::UserFunction::Call")(void*, const uint32_t*, size_t, uint32_t, double*,
                                                  size_t) except -1

    vector[string] built_in_names "mm::BuiltIn::names"() except +

    cdef cppclass UserFunction:
        Call call
        void* context

    cdef cppclass OneStepOptions:
        string name
        UserFunction function
        cbool judges_rows, possible_only
        vector[double] factors
        uint32_t sample
        const vector[Code]* pool

    cdef struct Choice:
        Code guess
        cbool exact

    cdef cppclass CChooser "mm::Chooser":
        Choice choose(const CPosition& position, Control& control, int workers) except +

    unique_ptr[CChooser] first_chooser() except +
    unique_ptr[CChooser] two_rows_chooser() except +

    cdef cppclass OneStep(CChooser):
        OneStep(const CBoard& board, const OneStepOptions& options) except +
        vector[int64_t] costs_of(const CPosition&, const uint32_t* sizes, size_t rows) except +
        Pegs climb_off_list(const CPosition&, Control&) except +


cdef extern from "deep/plan.hpp" namespace "mm" nogil:
    const int LEAST
    const int64_t IMPOSSIBLE
    const size_t USUAL_MEMORY
    const uint32_t MAX_DECIDED

    cdef struct Bound:
        int64_t lower
        int worst

    cdef struct Best:
        Code guess
        Bound bound

    cdef enum class Finding:
        pass

    cdef cppclass Fact:
        vector[Clue] clues
        int left
        Code guess
        Finding finding
        Bound bound

    cdef cppclass Question:
        vector[Clue] clues
        int left
        vector[Code] guesses
        int64_t budget

    cdef cppclass Deep(CChooser):
        Deep(const CBoard& board, int width, bint minimizes_total, int max_guesses,
             size_t memory) except +
        string trade(const string& received) except +
        optional[Best] solve_in_time(const CPosition&, Code guess, Control&, int workers) except +
        unique_ptr[CChooser] for_tree(const CPosition&, Code first, Control&, int workers) except +

    cdef cppclass CPlan "mm::Plan":
        CPlan(Deep& deep, CPosition start, Code opening, Control& control) except +
        void learn(const Fact& fact, Control& control) except +
        void release(const Question& question) except +
        vector[Question] ask(size_t count, size_t workers, Control& control) except +
        vector[Fact] facts() except +
        int64_t lower()
        int64_t upper()
        int tested_limit()

    uint32_t max_optimal_size(size_t memory)
    vector[Fact] answer(Deep& deep, const CPosition& start, const Question& question,
                        double seconds, Control& control, int workers) except +


cdef extern from "deep/review.hpp" namespace "mm" nogil:
    cdef struct LogRow:
        Code guess
        uint32_t response
        uint32_t turn

    cdef struct Replayed:
        pass

    cdef struct Proof:
        pass

    void c_replay_log "mm::replay_log"(const CBoard&, const vector[LogRow]&, Replayed* out,
                                       Control&) except +
    void c_prove_log "mm::prove_log"(Deep&, const vector[LogRow]&, const uint8_t* wanted,
                                     double seconds, Proof* out, Control&, int workers) except +


cdef extern from "play/tree.hpp" namespace "mm" nogil:
    const int C_MAX_DEPTH "mm::MAX_DEPTH"

    cdef struct Node:
        Code guess
        uint32_t size, span
        float seconds
        Response response
        uint16_t wins, depth

    vector[Node] grow(const CPosition& position, CChooser& chooser, Code opening,
                      const vector[Code]* wanted, Control& control, int workers) except +
    size_t child(const vector[Node]& nodes, size_t parent, Response response)
    void link(vector[Node]& nodes, Control& control) except +
    uint32_t replay(const CBoard& board, vector[Node]& nodes, Control& control) except +


cdef extern from "play/games.hpp" namespace "mm" nogil:
    cdef struct Series:
        uint64_t seed, first, count
        cbool every_secret
        const uint32_t* ranks

    cdef enum Detail:
        pass

    cdef cppclass Record:
        vector[uint64_t] by_length, others
        vector[Code] secrets, guesses
        vector[uint16_t] lengths, responses
        vector[uint32_t] remaining
        vector[int64_t] nanoseconds

    uint32_t draw_secret(const CBoard& board, const Series& series, uint64_t game, Stream& stream)
    vector[Code] distinct_secrets(const CBoard& board, const Series& series, Control&) except +
    Record play_tree(const CBoard& board, const vector[Node]& nodes, const Series& series,
                     Detail detail, Control& control, int workers) except +
    Record play_random(const CBoard& board, Code opening, const Series& series, Detail detail,
                       Control& control, int workers) except +


cdef extern from "sampling/sampler.hpp" namespace "mm::sampling" nogil:
    cdef cppclass WideClue:
        Pegs guess
        Response response

    cdef cppclass Equations:
        Equations(int slots, int colors, cbool repeats, const Scoring& scoring,
                  const vector[WideClue]& clues) except +
        int slots
        void fix(int slot, int color) except +

    cdef cppclass Found:
        vector[Pegs] codes
        cbool proven
        double estimate

    Found draw_codes(Equations, size_t count, size_t most, int64_t work, Stream& stream,
                     Control& control) except +
    Found list_codes(Equations, size_t most, Control&) except +
    Found survey(Equations, size_t most, Control&) except +
    vector[pair[uint32_t, uint32_t]] loose_color_usage(Equations, Control&) except +
