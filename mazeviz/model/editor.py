"""Every change that the user makes to the document, with its undo entry, its backup and its autosave."""

from dataclasses import replace
from typing import Any

from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.document import Document, Snapshot
from mazeviz.model.edits import checked, is_same_kind
from mazeviz.model.session import Session
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline


class Editor:
    """In the window, `App.edit` is the only source of one."""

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
            chapter = replace(chapter, title=talk.chapter.title, stops=talk.chapter.stops)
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
        session, is_talk = self.session, self.session.talk.has_stops_or_chapters
        seen = {session.document}  # only the latest state of another document may come back
        for earlier in reversed(session.undo_stack):
            if is_same_kind(earlier.talk.chapter, kind):
                if is_talk and earlier.document is session.document and earlier.talk.index == session.talk.index:
                    self.replace_maze(earlier.talk.chapter)
                    return True
                if not (is_talk or earlier.talk.has_stops_or_chapters or earlier.document in seen):
                    self._push()
                    self._restore(earlier)
                    return True
            seen.add(earlier.document)
        return False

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
