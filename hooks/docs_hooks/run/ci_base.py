"""The commit that a pull or merge request builds on, as the CI service's own variables name it."""

import os
import re
from typing import NamedTuple

from docs_hooks.repo.git import Git


class Base(NamedTuple):
    commit: str | None  # None if the clone lacks it
    cure: str  # how to have it fetched


def requested(git: Git) -> Base | None:
    """None outside such a request."""
    env = os.environ
    # GitLab sets the first only where it checks out the result of the merge.
    names = ("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA")
    if commit := next(filter(None, map(env.get, names)), None):
        return Base(git.commit(commit), "set the variable `GIT_DEPTH: 0`")
    if not (branch := env.get("GITHUB_BASE_REF")):
        return None
    cure = "give actions/checkout `fetch-depth: 0`"
    is_merge = re.fullmatch(r"refs/pull/\d+/merge", env.get("GITHUB_REF", ""))
    if is_merge and env.get("GITHUB_SHA") == git.head:
        return Base(git.commit("HEAD^1"), cure)
    tip = git.commit(f"refs/remotes/origin/{branch}")
    return Base(git.merge_base(tip, git.head) if tip and git.head else None, cure)
