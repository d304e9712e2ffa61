"""The bookkeeping behind a front end: saving and grading each move, and recording each game."""

from __future__ import annotations

import os
from collections import deque
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Self

from ...solver.grader import Verdict
from ...support.files import remove_old_drafts
from .coach import Coach
from .history import GroupStats, History, Record, group_stats
from .match import Match, Mode, is_todays_id
from .saved import Fits, SavedGame
from .settings import Settings
from .stored import unreadable_warning, unsaved_warning

_EXIT_WAIT_SECONDS = 2  # How long quitting waits for the grades of a finished game.


class Journal:
    """Saves games in `folder`, or nowhere if that is None. It also owns the coach.

    A front end passes each new game to `begin`, and each new state of it to `follow`. A problem
    with a file never raises an error: it is collected for `warnings`.

    A game's own file is written first, and is deleted only once its result is in the history. So a
    result that a kill or a full disk kept out of the history is added at the next start, if not
    sooner. The file of today's daily game is kept all day, so that the game is played only once.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.coach = Coach()
        self.daily: Match | None = None  # The last first try at a daily code that was over.
        self._games = folder and folder / "games"
        self._history = folder and History(folder, self._warn)
        self._followed: Match | None = None
        self._saved: SavedGame | None = None  # The file of the followed game.
        self._unrecorded: list[Match] = []  # Finished games that the history has refused so far.
        self._grading: list[Future[None]] = []
        self._warnings: deque[str] = deque()
        self._warned: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_details: object) -> None:
        try:
            wait(self._grading, 0 if error_type else _EXIT_WAIT_SECONDS)
        finally:
            self.coach.close()
            self._finish()
            self._release()

    def warnings(self) -> list[str]:
        """Return the warnings since the last call. The same warning is never given twice."""
        return [self._warnings.popleft() for _ in range(len(self._warnings))]

    def statistics(self) -> list[GroupStats]:
        return group_stats(self._history.read()) if self._history else []

    def unfinished(self, settings: Settings, fits: Fits = bool) -> Match | None:
        """Return the latest saved game that `fits` accepts and no other process is playing.

        First record the finished games that still have a file, the oldest first.
        """
        paths = _saved_paths(self._games) if self._games else []
        for path in paths:
            if not is_todays_id(path.stem):
                self._open(path, settings, lambda game: game.over)
                self._release()
        for path in reversed(paths):
            self._open(path, settings, lambda game: not game.over and fits(game))
            if self._followed:
                break
            self._release()
        return self._followed

    def is_at_stake(self) -> bool:
        """Whether beginning another game would record the followed one as lost."""
        match = self._followed
        if not (match and self._history and match.mode.hides_secret):
            return False
        return match.has_begun and not (match.is_over or match.is_todays)

    def begin(self, match: Match) -> Match:
        """Leave the followed game. Return `match` or, for a daily code, the game already begun."""
        if self._followed and self._followed.id == match.id:
            return self._followed
        self._leave()
        path = self._games and self._games / f"{match.id}.json"
        if path and match.is_todays and not self._open(path, match.settings, bool):
            self._release()
            if os.path.exists(path) or os.path.exists(path.with_suffix(".lock")):
                return match.replayed()  # The first try is unreadable, or in another terminal.
        return self._followed or match

    def follow(self, match: Match) -> None:
        """Start grading `match`, and save it. If it has just ended, record it in the history."""
        if self._followed and self._followed.id != match.id:
            self._leave()
        before, self._followed = self._followed, match
        if match.is_daily and match.is_over:
            self.daily = match
        is_recorded = self._history and match.mode.hides_secret
        is_graded = match.mode.takes_guesses and (match.settings.coach or is_recorded)
        verdicts = self.coach.verdicts(match) if is_graded else []
        if match is before or (match.is_over and before and before.is_over):
            return
        if match.mode is not Mode.WATCH and (match.clues or match.aided or match.is_over):
            self._save(match)
        if match.is_over:
            self._finish(match)
            if verdicts and is_recorded:
                self._grading = [self.coach.submit(self._record_loss, match, verdicts)]

    def _open(self, path: Path, settings: Settings, fits: Fits) -> bool:
        """Lock a game's file, and follow its game if `fits` accepts that. False is a failure."""
        try:
            self._saved = SavedGame(path)
            self._followed = self._saved.read(settings, fits)
        except TimeoutError:
            return False
        except (OSError, ValueError) as error:
            self._warn(unreadable_warning(path, error))
            if self._saved and self._saved.file.is_damaged:
                with suppress(OSError):
                    self._warn(self._saved.file.move_aside())
            return False
        if self._followed and self._followed.is_over:
            self._finish(self._followed)
        return True

    def _save(self, match: Match) -> None:
        if self._games:
            try:
                self._saved = self._saved or SavedGame(self._games / f"{match.id}.json")
                self._saved.write(match)
            except (OSError, ValueError) as error:
                self._warn(unsaved_warning(self._games, error))

    def _finish(self, *matches: Match) -> None:
        """Record finished games, after any that were refused before, and delete their files."""
        self._unrecorded += matches
        while self._unrecorded and self._record(self._unrecorded[0]):
            match = self._unrecorded.pop(0)
            if not match.is_todays:
                self._delete(match)

    def _delete(self, match: Match) -> None:
        if self._games:
            with suppress(OSError):
                (self._games / f"{match.id}.json").unlink()

    def _record(self, match: Match, loss: float | None = None) -> bool:
        if self._history and match.mode.hides_secret:
            try:
                self._history.add(Record.of(match, loss))
            except OSError as error:
                self._warn(unsaved_warning(self._history.path, error))
                return False
        return True

    def _record_loss(self, match: Match, verdicts: list[Future[Verdict | None]]) -> None:
        losses = [verdict.loss for future in verdicts if (verdict := future.result())]
        if len(losses) == len(verdicts):
            self._record(match, round(sum(losses), 4))

    def _leave(self) -> None:
        """Give up the followed game for another. Today's daily game stays saved."""
        if (match := self._followed) and not (match.is_over or match.is_todays):
            if self.is_at_stake():
                self.follow(match.resign())
            else:
                self._delete(match)
        self._release()

    def _release(self) -> None:
        if self._saved:
            self._saved.release()
        self._followed = self._saved = None

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warnings.append(warning)


def _saved_paths(folder: Path) -> list[Path]:
    """List the files of saved games, the oldest first.

    A kill during a game's first save leaves only its lock file. Such a game is listed too, since
    opening and releasing it deletes that file.
    """
    remove_old_drafts(folder)
    times = {}
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.suffixes == [".json"]:
                    times[path] = path.stat().st_mtime_ns
                elif path.suffixes == [".lock"]:
                    times.setdefault(path.with_suffix(".json"), 0)
    return sorted(times, key=times.__getitem__)
