"""The edits that give a file its licence header, or restore a damaged one."""

from collections.abc import Callable

from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Edit
from docs_hooks.headers import insert
from docs_hooks.headers.recognise import Header
from docs_hooks.headers.restore import restoration
from docs_hooks.headers.styles import Style
from docs_hooks.model.statements import HeaderPlace
from docs_hooks.project import Project
from docs_hooks.repair.apply import edited
from docs_hooks.repair.views import Views

_HEAD = 2**18
_LAST_LINE = 40  # RAT documents a limit of 50 lines, and looks for a header's ninth or tenth


class Stamper:
    """`is_too_low` says whether an auditor would miss the header of a path with that data."""

    def __init__(
        self,
        project: Project,
        header: Header,
        views: Views,
        is_too_low: Callable[[str, bytes], bool],
    ) -> None:
        self._project, self._tree, self._header = project, project.tree, header
        self._views, self._is_too_low = views, is_too_low

    def insertion(self, path: str, style: Style, *, may_show_as_code: bool) -> list[Edit]:
        """Raises Unreadable, with the reason, if the file cannot safely take a header."""
        data, text = self._tree.read(path), self._header.text
        if not text.isascii() and not insert.is_utf8(data):
            raise Unreadable("is not UTF-8, which the header's text needs")
        place = self._place(path)
        written = insert.TEMPLATE_STYLES.get(place, style)
        if closer := insert.clash(text, written):
            raise Unreadable(f"takes a comment that the '{closer}' in the header's text would end")
        edit = insert.insertion(path, data, written, text, place)
        if edit.line > _LAST_LINE or self._is_too_low(path, edited(data, [edit])):
            edit = insert.higher_insertion(path, data, written, text) or edit
        stamped = edited(data, [edit])
        if self._is_too_low(path, stamped):
            raise Unreadable("has no safe place that is near enough the top for skywalking-eyes")
        # A header that we would not find again would be added on every run.
        if self._header.judge(stamped[:_HEAD], style).state != "present":
            raise Unreadable(insert.NO_PLACE)
        return [edit, *self._views.kept(edit, may_show_as_code=may_show_as_code)]

    def restoration(self, path: str, style: Style) -> list[Edit]:
        head, text = self._tree.read(path, _HEAD), self._header.text
        may_write = text.isascii() or insert.is_utf8(head)
        edit = restoration(path, head, style, text) if may_write else None
        if not (edit and self._header.judge(edited(head, [edit]), style).state == "present"):
            raise Unreadable("has more in that comment than a damaged header")
        return [edit, *self._views.kept(edit, may_show_as_code=True)]

    def _place(self, path: str) -> HeaderPlace:
        around = self._project.index.around
        names = (path, *self._tree.links_to(path))
        places = (site.pages.header_place(name) for name in names for site in around(name))
        return next((place for place in places if place is not HeaderPlace.TOP), HeaderPlace.TOP)
