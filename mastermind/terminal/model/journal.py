"""The bookkeeping behind a front end: saving and grading each move, and recording each game."""

from __future__ import annotations

import datetime
from collections import deque
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Self

from ...solver.grader import Verdict
from ...support.files import remove_old_drafts
from .coach import Coach
from .history import GroupStats, History, Record, group_stats
from .match import Match, Mode
from .saved import Fits, SavedGame, StoredGame
from .settings import Settings
from .stored import unreadable_warning, unsaved_warning

_EXIT_WAIT_SECONDS = 2  # How long quitting waits for the grades of a finished game.


class Journal:
    """Saves games in `folder`, or nowhere if that is None. It also owns the coach.

    A front end passes each new game to `begin`, and each new state of it to `follow`. A problem
    with a file never raises an error: it is collected for `warnings`.

    A game's own file is written first, and is deleted only once its result is in the history. So a
    result that a kill or a full disk kept out of the history is added at the next start. The file
    of today's daily game is kept all day, so that the game is played only once.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.coach = Coach()
        self.daily: Match | None = None  # The last first try at a daily code that was over.
        self._games = folder and folder / "games"
        self._history = folder and History(folder, self._warn)
        self._followed: Match | None = None
        self._saved: SavedGame | None = None  # The file of the followed game.
        self._is_recorded = True  # False after a failure to record the followed game.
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
            self._release()

    def warnings(self) -> list[str]:
        """Return the warnings since the last call. The same warning is never given twice."""
        return [self._warnings.popleft() for _ in range(len(self._warnings))]

    def statistics(self) -> list[GroupStats]:
        return group_stats(self._history.read()) if self._history else []

    def unfinished(self, settings: Settings, fits: Fits = bool) -> Match | None:
        """Return the latest saved game that `fits` accepts and no other process is playing."""

        def is_wanted(game: StoredGame) -> bool:
            return game.day != datetime.date.today() if game.over else fits(game)

        for path in _saved_paths(self._games) if self._games else ():
            with suppress(TimeoutError):
                if match := self._open(path, settings, is_wanted):
                    if not match.is_over:
                        return match
                    self._finish(match)
                self._release()
        return None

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
        if self._games and match.is_todays:
            try:
                return self._open(self._games / f"{match.id}.json", match.settings, bool) or match
            except TimeoutError:  # It is being played in another terminal.
                return match.replayed()
        return match

    def follow(self, match: Match) -> None:
        """Start grading `match`, and save it. If it has just ended, record it in the history."""
        if self._followed and self._followed.id != match.id:
            self._leave()
        before, self._followed = self._followed, match
        if match.is_todays and match.is_over:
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

    def _open(self, path: Path, settings: Settings, fits: Fits) -> Match | None:
        """Lock a game's file, or raise a TimeoutError. Follow its game if `fits` accepts that."""
        try:
            self._saved = SavedGame(path)
            self._followed = self._saved.read(settings, fits)
        except TimeoutError:
            raise
        except (OSError, ValueError) as error:
            self._warn(unreadable_warning(path, error))
            if self._saved and self._saved.file.is_damaged:
                with suppress(OSError):
                    self._warn(self._saved.file.move_aside())
        return self._followed

    def _save(self, match: Match) -> None:
        if self._games:
            try:
                self._saved = self._saved or SavedGame(self._games / f"{match.id}.json")
                self._saved.write(match)
            except (OSError, ValueError) as error:
                self._warn(unsaved_warning(self._games, error))

    def _finish(self, match: Match) -> None:
        self._is_recorded = self._record(match)
        if self._is_recorded and self._saved and not match.is_todays:
            self._saved.delete()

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
            elif self._saved:
                self._saved.delete()
        self._release()

    def _release(self) -> None:
        """Stop following the game, after one more try at a result that could not be recorded."""
        if self._followed and not self._is_recorded:
            self._finish(self._followed)
        if self._saved:
            self._saved.release()
        self._followed, self._saved, self._is_recorded = None, None, True

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warnings.append(warning)


def _saved_paths(folder: Path) -> list[Path]:
    """List the files of saved games, the newest first.

    A kill during a game's first save leaves only its lock file. Such a game is listed last, since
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
    return sorted(times, key=times.__getitem__, reverse=True)
