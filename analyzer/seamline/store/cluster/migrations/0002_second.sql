-- The lake's tables follow the embedded store's migrations: see `Lake.extend`.

-- A trace's size, which is NULL if it arrived in format 1, and its `Plan`.
ALTER TABLE seamline.traces
    DROP COLUMN last_scorer,
    ADD COLUMN size bigint,
    ADD COLUMN read_ns bigint,
    ADD COLUMN ended boolean NOT NULL DEFAULT false,
    ADD COLUMN run_bytes bigint NOT NULL DEFAULT 0,
    ADD COLUMN final text,
    ADD COLUMN hurry boolean NOT NULL DEFAULT false;
-- For the role 'exchange': what the trace adds to its conversation, as JSON. It is content, and goes with the spans.
ALTER TABLE seamline.joins ADD COLUMN exchange text;
ALTER TYPE seamline.gain ADD ATTRIBUTE size bigint, ADD ATTRIBUTE has_root boolean;

-- Gains of one trace commute unless they share a record or together pass the limit.
CREATE OR REPLACE FUNCTION seamline.arrive(list jsonb, most integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    gains seamline.gain[] := ARRAY(SELECT jsonb_populate_recordset(NULL::seamline.gain, list));
BEGIN
    IF EXISTS (
        SELECT FROM unnest(gains) g JOIN seamline.traces t ON t.id = g.id
        WHERE t.spans + t.logs <> g.seen AND (
            greatest(t.spans + g.spans, t.logs + g.logs) > most OR EXISTS (
                SELECT FROM seamline.arrivals a WHERE a.trace_id = g.id AND a.position >= g.seen
                AND (a.keys IS NULL OR EXISTS (SELECT unnest(a.keys) INTERSECT SELECT unnest(g.keys)))
            )
        )
    ) THEN
        RAISE 'seamline: overtaken';
    END IF;
    WITH grown AS (
        INSERT INTO seamline.traces AS t (
            id, hash, first_ns, last_ns, spans, logs, size, waiting, due_ns, unseen, ended, read_ns
        )
        SELECT id, hash, arrived_ns, arrived_ns, spans, logs, size, origin, arrived_ns, spans + logs, has_root,
            CASE WHEN has_root THEN 0 END
        FROM unnest(gains)
        ON CONFLICT (id) DO UPDATE SET
            last_ns = greatest(t.last_ns, excluded.last_ns),
            spans = t.spans + excluded.spans,
            logs = t.logs + excluded.logs,
            size = t.size + excluded.size,
            ended = t.ended OR excluded.ended,
            final = NULL,
            waiting = CASE WHEN NOT seamline.frozen(t) THEN greatest(t.waiting, excluded.waiting) END,
            (read_ns, due_ns, unseen) = (
                SELECT from_ns,
                    CASE WHEN NOT seamline.frozen(t) THEN least(t.due_ns, greatest(excluded.due_ns, from_ns)) END,
                    t.unseen + CASE WHEN seamline.frozen(t) OR from_ns > excluded.due_ns THEN 0 ELSE excluded.unseen END
                FROM (SELECT CASE WHEN excluded.ended AND NOT t.ended THEN 0 ELSE t.read_ns END) AS reading (from_ns)
            )
        RETURNING id, spans + logs AS records
    )
    INSERT INTO seamline.arrivals
    SELECT g.id, records - g.spans - g.logs, g.arrived_ns, g.keys FROM grown JOIN unnest(gains) g ON g.id = grown.id;
END $$;

-- A trace that has gained records since the scorer read it, or has been woken since, stays due.
CREATE OR REPLACE FUNCTION seamline.finish(claim bigint, states jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM seamline.claims WHERE token = claim;
    IF NOT FOUND THEN
        RAISE 'seamline: claim lost';
    END IF;
    WITH next AS (
        SELECT s.*, t.waiting IS NOT NULL AND t.spans + t.logs <> s.records AS grown,
            t.ended AND NOT s.had_ended AS rooted, t.hurry AND NOT s.had_hurry AS woken,
            s.origin IS NOT NULL AND s.again_ns IS NOT NULL AS waits
        FROM jsonb_to_recordset(states) AS s (
            id text, records integer, had_ended boolean, had_hurry boolean, origin seamline.origin, again_ns bigint,
            group_id text, group_traces integer, group_ns bigint, run_id text, group_full boolean,
            read_ns bigint, ended boolean, run_bytes bigint, final text, hurry boolean
        ) JOIN seamline.traces t ON t.id = s.id
    ), changed AS (
        UPDATE seamline.traces t SET
            waiting = CASE WHEN grown THEN greatest(t.waiting, s.origin) WHEN waits THEN s.origin END,
            due_ns = CASE WHEN grown OR waits AND woken AND s.final IS NULL THEN t.last_ns WHEN waits THEN again_ns END,
            unseen = CASE WHEN grown THEN t.spans + t.logs - s.records ELSE 0 END,
            failures = 0, group_id = s.group_id, group_traces = s.group_traces, group_ns = s.group_ns,
            run_id = s.run_id, group_full = s.group_full,
            read_ns = CASE WHEN rooted THEN 0 ELSE s.read_ns END, ended = rooted OR s.ended, run_bytes = s.run_bytes,
            final = CASE WHEN NOT grown THEN s.final END,
            hurry = s.hurry OR woken AND (grown OR waits AND s.final IS NULL)
        FROM next s WHERE t.id = s.id
        RETURNING t.id, t.waiting
    )
    UPDATE seamline.arrivals SET keys = NULL
    WHERE trace_id = ANY (ARRAY(SELECT id FROM changed WHERE waiting IS NULL)) AND keys IS NOT NULL;
END $$;
