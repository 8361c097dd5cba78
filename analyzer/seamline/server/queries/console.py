"""What the SQL console offers: the schema, and questions to start from."""

from dataclasses import dataclass
from functools import lru_cache

from seamline.store.interface import Store
from seamline.store.views import view_definitions


@dataclass(frozen=True)
class SchemaColumn:
    name: str
    type: str


@dataclass(frozen=True)
class SchemaView:
    name: str
    columns: list[SchemaColumn]


@dataclass(frozen=True)
class ExampleQuery:
    title: str
    sql: str


@dataclass(frozen=True)
class Schema:
    views: list[SchemaView]
    questions: list[ExampleQuery]


_WEEK = "now() - INTERVAL 7 DAY"

QUESTIONS = [
    ExampleQuery(
        "How do handoffs stand?",
        f"""SELECT standing, count(*) AS handoffs, round(count(*) / sum(count(*)) OVER (), 3) AS share
FROM handoffs
WHERE settled AND NOT ignored AND started_at > {_WEEK}
GROUP BY standing
ORDER BY handoffs DESC""",
    ),
    ExampleQuery(
        "Which routes break most?",
        f"""SELECT environment, service, sender, receiver, sum(handoffs) AS handoffs,
  round(sum(broken) / sum(handoffs), 3) AS broken_rate
FROM handoff_rates
WHERE hour > {_WEEK}
GROUP BY ALL
ORDER BY broken_rate DESC, handoffs DESC""",
    ),
    ExampleQuery(
        "What gets lost on the way?",
        f"""SELECT sender, receiver, item, count(*) AS handoffs, max(id) AS handoff_id
FROM (
  SELECT id, sender, receiver, unnest(lost) AS item
  FROM handoffs
  WHERE broken AND started_at > {_WEEK}
)
GROUP BY ALL
ORDER BY handoffs DESC
LIMIT 100""",
    ),
    ExampleQuery(
        "Did a release make things worse?",
        f"""SELECT service, environment, configuration ->> 'revision' AS revision, min(started_at) AS first_seen,
  count(*) AS handoffs, round(avg(broken::INTEGER), 3) AS broken_rate
FROM handoffs
WHERE settled AND NOT ignored AND started_at > {_WEEK}
GROUP BY ALL
ORDER BY service, environment, first_seen DESC""",
    ),
    ExampleQuery(
        "What do broken handoffs cost?",
        f"""SELECT sender, receiver, receiver_model, count(*) AS handoffs, sum(input_tokens) AS input_tokens,
  sum(output_tokens) AS output_tokens, round(sum(duration_ms) / 1000) AS seconds
FROM handoffs
WHERE broken AND settled AND NOT ignored AND started_at > {_WEEK}
GROUP BY ALL
ORDER BY input_tokens DESC""",
    ),
    ExampleQuery(
        "What would prove the most handoffs?",
        """SELECT check_id, fix, count(*) AS handoffs
FROM checks
WHERE status = 'unproven' AND veto AND settled AND NOT ignored AND started_at > now() - INTERVAL 1 DAY
GROUP BY ALL
ORDER BY handoffs DESC
LIMIT 20""",
    ),
    ExampleQuery(
        "Where do runs get stuck?",
        f"""SELECT workflow, stuck_at, count(*) AS runs, max(id) AS run_id
FROM runs
WHERE settled AND NOT paused AND stuck_at IS NOT NULL AND started_at > {_WEEK}
GROUP BY ALL
ORDER BY runs DESC""",
    ),
    ExampleQuery(
        "Which approvals skipped the evidence?",
        f"""SELECT started_at, service, handoff_id, required_evidence, seconds_to_decision
FROM reviews
WHERE skipped AND run_started_at > {_WEEK}
ORDER BY started_at DESC
LIMIT 100""",
    ),
    ExampleQuery(
        "Which spans end in errors?",
        """SELECT service, name, status_message, count(*) AS spans
FROM spans
WHERE status = 'error' AND started_at > now() - INTERVAL 1 DAY
GROUP BY ALL
ORDER BY spans DESC
LIMIT 100""",
    ),
]


@lru_cache(maxsize=1)
def schema(store: Store) -> Schema:
    return Schema([SchemaView(name, _columns(store, name)) for name in sorted(view_definitions())], QUESTIONS)


def _columns(store: Store, view: str) -> list[SchemaColumn]:
    return [
        SchemaColumn(row["column_name"], row["column_type"].replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ"))
        for row in store.query(f"DESCRIBE {view}")
    ]
