"""Whether most of a repository's files carry the ASF's header."""

import heapq
import os
import zlib
from contextlib import suppress

from docs_hooks.base.errors import Unreadable
from docs_hooks.headers.kinds import may_have_style
from docs_hooks.repo.tree import Tree

_SAMPLE, _HEAD = 61, 2048


def is_mostly_stamped(tree: Tree) -> bool:
    """The sample goes by a hash of the path, so that it hardly changes as files come and go."""
    queue = [(zlib.crc32(os.fsencode(path)), path) for path in tree.entries]
    heapq.heapify(queue)
    votes: list[bool] = []
    while queue and len(votes) < _SAMPLE:
        path = heapq.heappop(queue)[1]
        if tree.is_plain_file(path) and may_have_style(path):
            with suppress(Unreadable):
                if head := tree.read(path, _HEAD).strip():
                    votes.append(b"Licensed to the Apache" in head)
    return 2 * sum(votes) > len(votes)
