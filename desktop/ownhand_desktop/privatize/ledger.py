"""The budget spent on each draft. It is kept in memory only, and holds no text."""

from dataclasses import dataclass

from ownhand.privacy.differential.terms import amount


@dataclass(frozen=True)
class _Run:
    key: str
    fingerprint: int
    total: float
    is_loose: bool


class Ledger:
    def __init__(self) -> None:
        self._runs: list[_Run] = []

    def charge(self, key: str, text: str, total: float, *, is_loose: bool) -> None:
        self._runs.append(_Run(key, hash(text), total, is_loose))

    def statement(self, key: str, text: str) -> str:
        """The same text in another draft, as after a purge, goes on with the same sum."""
        keys = {key} | {run.key for run in self._runs if run.fingerprint == hash(text)}
        runs = [run for run in self._runs if run.key in keys]
        spent = f"Runs on this draft since Ownhand started: {len(runs)}."
        if runs:
            spent += f" Their ε adds up to {amount(sum(run.total for run in runs))}."
        if any(run.is_loose for run in runs):
            spent += " The sum leaves out what the loose form let through."
        return spent
