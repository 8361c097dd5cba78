"""Puts the questions of waiting runs to the model, and has the runs scored again once they have answers."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from seamline.analysis.pipeline import score_run
from seamline.analysis.results.questions import Answer, Question
from seamline.analysis.rules import Rules
from seamline.common.background import BackgroundLoop
from seamline.grading.grader.answer_store import HOUR_NS, AnswerStore, WaitingRun
from seamline.grading.grader.model import Model, QuestionRefused, ask_all
from seamline.settings import Settings
from seamline.store.conversations import read_stored_run
from seamline.store.interface import SECOND_NS, Store, StoreUnavailable
from seamline.store.tables import AMONG, text_list

log = logging.getLogger("seamline.grader")

MOST_WAITING = 2_000
# One run with very many doubts must not take the whole budget.
MOST_PER_RUN = 20
# Runs in one step, for each question that may be asked at once. A step ends with its slowest answer.
_RUNS_PER_SLOT = 4
# After a fault, all asking pauses, and the run that met it pauses for longer, in case it is the cause.
_LONGEST_PAUSE_SECONDS, _LONGEST_RUN_PAUSE_SECONDS = 60, 900
# A run is noted just before its commit. One that is still not there has been deleted, or has joined another.
_COMMIT_NS = 60 * SECOND_NS
_POLL_SECONDS, _PAUSED_POLL_SECONDS = 0.5, 2
_STOP_SECONDS = 1

_Places = list[tuple[WaitingRun, Question]]


class Grader:
    """All that it knows is in the store, so another process can take over. Only one may run at a time.

    Its faults are no reason to stop taking spans, so it has no `problem` for /readyz.
    """

    def __init__(
        self,
        store: Store,
        model: Model,
        settings: Settings,
        rules: Callable[[], Rules],
        rescore: Callable[[Collection[str]], None],
        clock: Callable[[], int] = time.time_ns,
    ) -> None:
        self.model = model
        self.state = AnswerStore(store, model, settings, clock)
        # Since the start: questions by what became of them, and tokens by direction.
        self.counts = Counter(dict.fromkeys(("answered", "cached", "void", "failed", "dropped"), 0))
        self.tokens = Counter(input=0, output=0)
        self._store, self._settings, self._rules, self._rescore, self._clock = store, settings, rules, rescore, clock
        self._faults_in_a_row = 0
        self._resume_ns = 0
        self._loop = BackgroundLoop("seamline-grader", self._tick)

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        """A question in flight is given up, and asked again after the next start."""
        self._loop.stop(_STOP_SECONDS)

    def waiting(self) -> int:
        """How many questions wait, those of runs that have yet to settle included."""
        return sum(run.questions for run in self.state.waiting())

    def step(self) -> bool:
        """Work on some of the settled runs that wait. False if there are none, or asking has to pause."""
        settled, now_ns = self._settled_runs(), self._clock()
        room = 1 if self._faults_in_a_row else self._settings.grader_concurrency * _RUNS_PER_SLOT
        runs = [run for run in settled if max(run.not_before_ns, self._resume_ns) <= now_ns][:room]
        if not runs:
            return False
        places: dict[str, _Places] = defaultdict(list)
        trace_ids = {}
        for run in runs:
            trace_ids[run.id], questions = self._questions_of(run)
            for question in questions:
                places[question.key].append((run, question))
        unfinished = self._answer(places)
        self.state.forget([run for run in runs if not run.answered and run.id not in unfinished])
        if amended := [run for run in runs if run.answered]:
            self._rescore([trace_id for run in amended for trace_id in trace_ids[run.id]])
            # They get one more turn, since an answer can raise a new question.
            self.state.wait([replace(run, answered=False, questions=0) for run in amended])
        return True

    def _settled_runs(self) -> list[WaitingRun]:
        """The newest first, since only recent handoffs can alert. Drops what is gone, or beyond the queue's length."""
        if not (waiting := self.state.waiting()):
            return []
        rows = self._store.query(
            f"SELECT id, settled FROM runs WHERE started_at >= make_timestamptz(?::BIGINT) AND id IN {AMONG}",
            [min(run.started_ns for run in waiting) // 1000, text_list(run.id for run in waiting)],
        )
        stored = {row["id"]: row["settled"] for row in rows}
        gone = [run for run in waiting if run.id not in stored and self._clock() - run.noted_ns > _COMMIT_NS]
        settled = sorted(
            (run for run in waiting if stored.get(run.id)), key=lambda run: (run.failures, -run.started_ns)
        )
        self.state.forget([*gone, *settled[MOST_WAITING:]])
        self.counts["dropped"] += sum(run.questions for run in settled[MOST_WAITING:])
        return settled[:MOST_WAITING]

    def _questions_of(self, waiting: WaitingRun) -> tuple[list[str], list[Question]]:
        """Its traces and open questions. What was deleted or has expired while it waited is not sent anywhere."""
        if (run := self._store.run(waiting.id)) is None:
            return [], []
        records, rules, known = self._store.records(run.trace_ids), self._rules(), self.state.answers([run.id])
        if len(records.spans) < run.spans:
            return [], []
        result = score_run(read_stored_run(self._store.work, records, rules), rules, settled=True, answers=known)
        return run.trace_ids, result.questions[: max(0, MOST_PER_RUN - len(known))] if result else []

    def _answer(self, places: dict[str, _Places]) -> set[str]:
        """Returns the ids of the runs that have to go on waiting."""
        to_ask = []
        for same in places.values():
            if answer := self.state.earlier_answer(same[0][1]):
                self._keep(answer, same, cached=True)
            else:
                to_ask.append(same[0][1])
        granted = self.state.spend(len(to_ask))
        unfinished = {run.id for question in to_ask[granted:] for run, _ in places[question.key]}
        failed = {}
        for question, outcome in ask_all(self.model, to_ask[:granted], self._settings.grader_concurrency):
            if isinstance(outcome, Answer):
                self._faults_in_a_row = 0
                self.tokens.update(input=outcome.input_tokens, output=outcome.output_tokens)
                self._keep(outcome, places[question.key], cached=False)
                self._note(outcome.fault)
            else:
                self.counts["failed"] += 1
                self._note(str(outcome))
                if not isinstance(outcome, QuestionRefused):
                    failed.update({run.id: run for run, _ in places[question.key]})
            if self._loop.stopping:
                return {run.id for same in places.values() for run, _ in same}
        if failed:
            self._pause_after_fault(list(failed.values()))
        if unfinished:
            self._resume_ns = (self._clock() // HOUR_NS + 1) * HOUR_NS
            self._note(f"this hour's grader_budget of {self._settings.grader_budget} questions is spent")
        return unfinished | failed.keys()

    def _keep(self, answer: Answer, places: _Places, *, cached: bool) -> None:
        if stored := [(run, question) for run, question in places if self._store.run(run.id)]:
            self.state.keep(answer, stored, cached=cached)
        self.counts["cached" if cached else "void" if answer.holds is None else "answered"] += 1

    def _pause_after_fault(self, runs: Sequence[WaitingRun]) -> None:
        now_ns = self._clock()
        self._faults_in_a_row += 1
        self._resume_ns = now_ns + min(2**self._faults_in_a_row, _LONGEST_PAUSE_SECONDS) * SECOND_NS
        for run in runs:
            run.failures += 1
            run.not_before_ns = now_ns + min(2**run.failures, _LONGEST_RUN_PAUSE_SECONDS) * SECOND_NS
        self.state.wait([run for run in runs if self._store.run(run.id)])

    def _note(self, fault: str | None) -> None:
        if fault != self.state.fault():
            self.state.set_fault(fault)
            if fault:
                log.warning("%s; the rules' verdicts stand", fault)

    def _tick(self) -> float:
        try:
            if self.step():
                return 0
        except StoreUnavailable:
            pass  # The store logs this, and reports it in its own health.
        except Exception as error:
            log.error("the grader failed with %s, and carries on", type(error).__name__)
            log.debug("the failure, which may quote the traces", exc_info=True)
            return _LONGEST_PAUSE_SECONDS
        return _PAUSED_POLL_SECONDS if self._clock() < self._resume_ns else _POLL_SECONDS
