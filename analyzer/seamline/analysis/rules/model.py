"""The rules in force."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic import BaseModel

from seamline.analysis.contracts.agents import AgentRule
from seamline.analysis.contracts.routes import Contracts
from seamline.analysis.contracts.schema import Contract, Workflow
from seamline.analysis.dialects.detection import Dialects
from seamline.analysis.dimensions import Dimension
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.rules.alerts import AlertRule
from seamline.analysis.scorecard.schema import Scorecard
from seamline.common.rulefiles import YamlDocument


@dataclass(frozen=True, eq=False)
class Rules:
    """In every list the user's rules come before the built-in ones, so that they are tried first."""

    dialects: Dialects
    vocabulary: Vocabulary
    scorecard: Scorecard
    contracts: Contracts
    workflows: tuple[Workflow, ...]
    alerts: tuple[AlertRule, ...]
    # A hash of all that can change a verdict. Comments, layout, file names and alerts are not in it.
    version: str
    # Where each rule was written, by its key and its name.
    places: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # The user's files as they were read, from which another process can make the same rules.
    documents: tuple[YamlDocument, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    agents: tuple[AgentRule, ...] = ()

    def place(self, key: str, name: str) -> str:
        """The "file:line" of a rule, such as `place("contracts", name)`."""
        return self.places.get((key, name), key)

    def with_items(self, *, contracts: Sequence[Contract] = (), workflows: Sequence[Workflow] = ()) -> "Rules":
        """A copy in which these come first, and replace any of the same name."""
        if not contracts and not workflows:
            return self
        new_contracts, new_workflows = {c.name for c in contracts}, {w.name for w in workflows}
        return replace(
            self,
            contracts=Contracts((*contracts, *(c for c in self.contracts if c.name not in new_contracts))),
            workflows=(*workflows, *(w for w in self.workflows if w.name not in new_workflows)),
            version=version_of([self.version, contracts, workflows]),
        )


def version_of(parts: Sequence[Any]) -> str:
    return blake2b(_as_json(parts).encode(), digest_size=6).hexdigest()


def _as_json(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_json, value))}]"
    return _with_json(value)[1]


@cached(LRUCache(512), key=id, lock=Lock())
def _with_json(rule: Any) -> tuple[Any, str]:
    """The built-in rules are in every version. Each is kept beside its text, so that nothing else gets its id."""
    return rule, json.dumps(_canonical(rule), sort_keys=True, default=str)


def _canonical(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, BaseModel):
        # Without defaults, so that spelling one out, or a release that adds an optional key, changes nothing.
        return _canonical(value.model_dump(exclude_defaults=True, warnings=False))
    if isinstance(value, Mapping):
        return {str(key): _canonical(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    return [_canonical(item) for item in value] if isinstance(value, list | tuple) else value
