"""Revises a study's posts into a run, and goes on where an earlier call stopped."""

import time
import zlib
from dataclasses import asdict
from pathlib import Path

from benchmarks.rewriter.records import Record, append, resume
from benchmarks.rewriter.revise import revise_each
from benchmarks.rewriter.studies import Case, Plan
from ownhand import Engine, InputError
from ownhand.revise.settings import Settings
from ownhand.revising import Goal


def write(
    engine: Engine,
    plan: Plan,
    goal: Goal,
    file: Path,
    authors: int,
    settings: Settings,
    with_known: bool,
) -> None:
    """`with_known` also revises the attacker's posts, with the only profile that they have."""
    records, effort = resume(file), settings.effort
    if other := {record.effort for record in records} - {effort}:
        raise InputError(f"{file} was written at {other.pop()} effort. Give this run another name.")
    done = {(record.author, record.is_known, record.post) for record in records}
    jobs = [(author, False, case) for author, case in enumerate(plan.cases[:authors])]
    if with_known:
        writers = plan.study.scored[:authors]
        jobs += [(author, True, Case(w.known, w.known)) for author, w in enumerate(writers)]
    for author, is_known, case in jobs:
        missing = [n for n in range(len(case.posts)) if (author, is_known, n) not in done]
        if not missing:
            continue
        texts, style = [case.posts[n] for n in missing], engine.style(case.profile)
        seeds = [zlib.crc32(f"{author} {is_known} {n}".encode()) for n in missing]
        began = last = time.monotonic()
        revisions = revise_each(engine, goal, texts, style, seeds, settings)
        for post, revision in zip(missing, revisions, strict=True):
            record = Record(
                author=author,
                post=post,
                is_known=is_known,
                effort=effort,
                seconds=round(time.monotonic() - last, 2),
                original=revision.original,
                result=revision.text,
                edits=[asdict(edit) for edit in revision.edits],
                notes=list(revision.notes),
            )
            append(file, record)
            last = time.monotonic()
        side = "known posts" if is_known else "targets"
        print(f"author {author + 1}, {side}: {last - began:.0f} s", flush=True)
