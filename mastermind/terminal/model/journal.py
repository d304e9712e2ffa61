"""The bookkeeping behind a front end: saving and grading each move, and recording each game."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

import msgspec

from ...solver.grader import Verdict
from ...support.files import remove_old_drafts
from .coach import Coach
from .history import GroupStats, History, Record, group_stats
from .match import Match, Mode
from .saved import Fits, SavedGame
from .settings import Settings
from .stored import unreadable_warning, unsaved_warning

_EXIT_WAIT_SECONDS = 2  # How long quitting waits for the grades of a finished game.


class Journal:
    """Saves games in `folder`, or nowhere if that is None. It also owns the coach.

    A front end passes each new state of its game to `follow`. A problem with a file never raises an
    error: it is collected for `warnings`.

    A long history takes seconds to rewrite, so one background thread does all the work on it, in
    the order requested. Leaving the `with` block waits for that thread.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.coach = Coach()
        self._folder = folder
        self._followed: Match | None = None
        self._saved: SavedGame | None = None
        self._history = History(folder) if folder else None
        # The finished games that are not yet in the history: each file, with its last saved state.
        self._finished: list[tuple[SavedGame, Match]] = []
        self._history_thread = ThreadPoolExecutor(1, "history")
        self._recording: Future[None] | None = None
        self._warnings: deque[str] = deque()
        self._warned = {""}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_details: object) -> None:
        try:
            if self._recording and error_type is None:
                wait([self._recording], _EXIT_WAIT_SECONDS)
        finally:
            self.coach.close()
            if self._saved:
                self._saved.release()
            self._history_thread.shutdown()
            if self._history and self._history.unsaved:
                self._store()
            for saved, match in self._finished:
                with suppress(OSError):  # It will be offered again, but its secret has been seen.
                    saved.write(replace(match, aided=True))
                saved.release()

    def warnings(self) -> list[str]:
        """Return the warnings since the last call. The same warning is never given twice."""
        return [self._warnings.popleft() for _ in range(len(self._warnings))]

    def unfinished(self, settings: Settings, fits: Fits = bool) -> Match | None:
        """Return the latest saved game that `fits` accepts and no other process is playing.

        Its file is kept until that game ends or another game begins.
        """
        if self._folder is None:
            return None
        remove_old_drafts(self._folder / "games")
        for path in _saved_paths(self._folder / "games"):
            try:
                if match := self._open(SavedGame(path), settings, fits):
                    return match
            except TimeoutError:
                continue
            except OSError as error:
                self._warn(unsaved_warning(self._folder, error))
        return None

    def follow(self, match: Match) -> None:
        """Start grading `match`, and save it. If it has just ended, record it in the history."""
        before, self._followed = self._followed, match
        if before and before.id != match.id:
            self._remove_saved()
            before = None
        is_recorded = self._folder is not None and match.mode.hides_secret
        graded = match.mode.takes_guesses and (match.settings.coach or is_recorded)
        verdicts = self.coach.verdicts(match) if graded else []
        if match.is_over:
            if is_recorded and not (before and before.is_over):
                self._record(Record.of(match), verdicts, before)
            self._remove_saved()
        elif match is not before and match.mode is not Mode.WATCH and (match.clues or match.aided):
            self._save(match)

    def statistics(self) -> list[GroupStats]:
        if self._history is None:
            return []
        records, warning = self._history_thread.submit(self._history.read).result()
        self._warn(warning)
        return group_stats(records)

    def _open(self, saved: SavedGame, settings: Settings, fits: Fits) -> Match | None:
        """Return the saved game and keep its lock if `fits` accepts it. Otherwise release it."""
        try:
            if match := saved.read(settings, fits):
                self._saved, self._followed = saved, match
                return match
        except (OSError, ValueError) as error:
            self._warn(unreadable_warning(saved.file.path, error))
            if saved.file.is_damaged:
                self._warn(saved.file.move_aside())
        finally:
            if saved is not self._saved:
                saved.release()
        return None

    def _save(self, match: Match) -> None:
        if self._folder is not None:
            try:
                self._saved = self._saved or SavedGame(self._folder / "games" / f"{match.id}.json")
                self._saved.write(match)
            except (OSError, ValueError) as error:
                self._warn(unsaved_warning(self._folder, error))

    def _remove_saved(self) -> None:
        if self._saved:
            self._saved.remove()
            self._saved = None

    def _record(
        self, record: Record, verdicts: list[Future[Verdict | None]], before: Match | None
    ) -> None:
        """Store the result at once, and add its loss when the coach has graded every guess."""
        finished = [(self._saved, before)] if self._saved and before else []
        self._saved = None

        def add_loss() -> None:
            losses = [verdict.loss for future in verdicts if (verdict := future.result())]
            if len(losses) == len(verdicts):
                graded = msgspec.structs.replace(record, loss=round(sum(losses), 4))
                self._history_thread.submit(self._store, graded)

        self._history_thread.submit(self._store, record, finished=finished)
        if verdicts:
            self._recording = self.coach.submit(add_loss)

    def _store(self, *records: Record, finished: Iterable[tuple[SavedGame, Match]] = ()) -> None:
        """Add to the history. A game's file goes only once its result is there."""
        assert self._history is not None
        self._finished += finished
        self._warn(self._history.add(*records))
        while self._finished and not self._history.unsaved:
            saved, _match = self._finished.pop()
            saved.remove()

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warnings.append(warning)


def _saved_paths(folder: Path) -> list[Path]:
    """List the files of unfinished games, the newest first.

    A kill during a game's first save leaves only its lock file. Such a game is listed last, since
    opening and releasing it deletes that file.
    """
    times = {}
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.suffixes == [".json"]:
                    times[path] = path.stat().st_mtime_ns
                elif path.suffixes == [".lock"]:
                    times.setdefault(path.with_suffix(".json"), 0)
    return sorted(times, key=times.__getitem__, reverse=True)
