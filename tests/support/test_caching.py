import threading
from concurrent.futures import ThreadPoolExecutor

from mastermind.support.caching import cached_property


def test_two_objects_compute_their_values_at_the_same_time_and_only_once():
    both = threading.Barrier(2, timeout=60)

    class Meeting:
        @cached_property
        def place(self):
            return both.wait()

    meetings = Meeting(), Meeting()
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda meeting: meeting.place, meetings))
    assert sorted(places) == [0, 1]
    assert [meeting.place for meeting in meetings] == places
