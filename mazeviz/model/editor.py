"""Every change that the user makes to the document, with its undo entry, its backup and its autosave."""

from dataclasses import replace
from typing import Any

from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.document import Document, Snapshot
from mazeviz.model.edits import checked, is_same_kind
from mazeviz.model.session import Session
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline


class Editor:
    """Changes a session's document. In the window, only `App.edit` makes an editor."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def change(self, chapter: Chapter, *, undoable: bool = True, skip_backup: bool = False) -> bool:
        """Change the chapter on screen, and say whether it differs.

        With `skip_backup`, the user means to lose whatever the new one lacks. Only a walk is then backed up.
        """
        session = self.session
        if chapter == session.chapter:
            return False
        overrides = {name: value for name, value in session.overrides.items() if getattr(chapter, name) == value}
        own = checked(replace(chapter, **{name: getattr(session.talk.chapter, name) for name in overrides}))
        if session.chapter.walk and not chapter.walk:
            session.notices.append("That ends your walk. Ctrl+Z brings it back.")
            skip_backup = False
        self._commit(session.talk.with_current(own), overrides, undoable=undoable, skip_backup=skip_backup)
        return True

    def set_comparison(self, name: str) -> None:
        """No name is one maze. Going straight back to how it was leaves no steps of undo."""
        session, stack = self.session, self.session.undo_stack
        if self.change(replace(session.chapter, compare=name)) and len(stack) > 1:
            earlier = stack[-2]
            if earlier.document is session.document and earlier.talk == session.talk:
                del stack[-2:]

    def change_talk(self, talk: Talk, *, undoable: bool = True, skip_backup: bool = True) -> None:
        """Change the stops, the chapters or their order."""
        session = self.session
        session.pack_maze()
        stays = talk.chapter.origin == session.chapter.origin and talk.index == session.talk.index
        self._commit(talk, session.overrides if stays else {}, undoable=undoable, skip_backup=skip_backup)

    def replace_maze(self, chapter: Chapter, *, is_work: bool = True) -> None:
        """A talk keeps its stops and gets another maze in the present chapter. A lone maze gives way to a new one."""
        talk = self.session.talk
        if talk.has_stops_or_chapters:
            old = talk.chapter
            solvers = {solver.title: solver for solver in (*old.user_solvers, *chapter.user_solvers)}  # for the stops
            chapter = replace(chapter, title=old.title, stops=old.stops, user_solvers=tuple(solvers.values()))
            self.change_talk(talk.with_current(chapter), skip_backup=False)
        else:
            self.open(Document(Talk((chapter,)), is_work=is_work))

    def open(self, document: Document, reuse: Timeline | None = None) -> None:
        """Replace the document. Undo brings the old one back."""
        self._push()
        self.session.switch_to(document, document.original, reuse)

    def undo_or_redo(self, *, forward: bool) -> None:
        session = self.session
        source, sink = (session.redo_stack, session.undo_stack) if forward else (session.undo_stack, session.redo_stack)
        sink.append(session.snapshot())
        self._restore(source.pop())

    def return_to_maze(self, kind: Settings | Plane) -> bool:
        """Bring back the endless or the finite maze that was last left for the other kind, if there is one."""
        session = self.session
        if not session.talk.has_stops_or_chapters:
            return self._return_to(self._last_left(kind))
        for earlier in reversed(session.undo_stack):
            is_this_chapter = earlier.document is session.document and earlier.talk.index == session.talk.index
            if is_this_chapter and is_same_kind(earlier.talk.chapter, kind):
                self.replace_maze(earlier.talk.chapter)
                return True
        return False

    def set_talk_aside(self, fresh: Chapter) -> None:
        """Leave the talk as it is, for the last lone maze of the same kind as `fresh`, or else for `fresh` itself."""
        self.session.talk_set_aside = self.session.document
        if not self._return_to(self._last_left(fresh.origin)):
            self.open(Document(Talk((replace(fresh, title="", stops=()),))))

    def return_to_talk(self) -> bool:
        """Bring back the talk that was set aside for the lone maze on screen, if there is one."""
        session = self.session
        left = None if session.talk.has_stops_or_chapters else self._last_left(session.chapter.origin, same=False)
        return bool(left and left.document is session.talk_set_aside and self._return_to(left))

    def return_to_document(self, document: Document) -> bool:
        """Bring back a document as it was last left, if undo or redo still holds it."""
        snapshots = (*reversed(self.session.undo_stack), *reversed(self.session.redo_stack))
        return self._return_to(next((each for each in snapshots if each.document is document), None))

    def _last_left(self, kind: Settings | Maze | Plane, *, same: bool = True) -> Snapshot | None:
        """The latest other document of the `same` kind, or the other, that is a lone maze or the talk set aside."""
        session = self.session
        seen = {session.document}  # only the latest state of a document may come back
        for earlier in reversed(session.undo_stack):
            may_return = earlier.document is session.talk_set_aside or not earlier.talk.has_stops_or_chapters
            if may_return and earlier.document not in seen and is_same_kind(earlier.talk.chapter, kind) == same:
                return earlier
            seen.add(earlier.document)
        return None

    def _return_to(self, earlier: Snapshot | None) -> bool:
        if earlier:
            self._push()
            self._restore(earlier)
        return earlier is not None

    def _push(self) -> None:
        self.session.undo_stack.append(self.session.snapshot())
        self.session.redo_stack.clear()

    def _commit(self, talk: Talk, overrides: dict[str, Any], *, undoable: bool, skip_backup: bool) -> None:
        if not skip_backup and talk.drops_work_of(self.session.talk):
            self.session.backup()
        if undoable:
            self._push()
            self.session.backed_up = None  # a run of undo has ended
        self.session.show(talk, overrides)
        self.session.autosave()

    def _restore(self, snapshot: Snapshot) -> None:
        session, talk = self.session, snapshot.talk
        if snapshot.document is not session.document:
            session.switch_to(snapshot.document, talk)
        else:
            shown = session.chapter
            if shown.walk and talk.index == session.talk.index and talk.chapter.origin == shown.origin:
                talk = talk.with_current(replace(talk.chapter, walk=shown.walk))  # a walk is no step of undo
            self._commit(talk, {}, undoable=False, skip_backup=False)
        session.player.paused = snapshot.paused
        session.player.seek(snapshot.moment)
