-- A new column goes at the end of its table, and a cluster's lake gains it too. Old rows hold NULL there.

-- JSON, so that retention can clear it in place.
ALTER TABLE stored.verdicts ADD COLUMN suspected VARCHAR;
ALTER TABLE stored.verdicts ADD COLUMN ending VARCHAR;
ALTER TABLE stored.verdicts ADD COLUMN analyzer_version VARCHAR;

-- Of the new records, as `TraceState.size` counts it.
ALTER TABLE stored.arrivals ADD COLUMN size BIGINT;
ALTER TABLE stored.verdicts ADD COLUMN by_brief BOOLEAN;
ALTER TABLE stored.verdicts ADD COLUMN suspicious BOOLEAN;
ALTER TABLE stored.verdicts ADD COLUMN graded_ns BIGINT;


-- A value of more than 8 KB is cut into pieces, and a trace stores each piece once. See `store/pieces.py`.
CREATE TABLE stored.pieces (
    arrived_ns BIGINT NOT NULL,
    trace_id VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    text VARCHAR USING COMPRESSION zstd
);
-- `bytes` is the record's size when whole. Rows of format 1 lack it until `embedded/old_rows.py` has rewritten them.
-- None of a row's pieces arrived before `pieces_from_ns`, or after the row.
ALTER TABLE stored.spans ADD COLUMN bytes BIGINT;
ALTER TABLE stored.spans ADD COLUMN pieces VARCHAR USING COMPRESSION zstd;
ALTER TABLE stored.spans ADD COLUMN pieces_from_ns BIGINT;
ALTER TABLE stored.logs ADD COLUMN bytes BIGINT;
ALTER TABLE stored.logs ADD COLUMN pieces VARCHAR USING COMPRESSION zstd;
ALTER TABLE stored.logs ADD COLUMN pieces_from_ns BIGINT;

-- For the view `run_progress`. They hold no id or time, so few values are distinct.
ALTER TABLE stored.runs ADD COLUMN subgoals_met VARCHAR;
ALTER TABLE stored.runs ADD COLUMN stuck_kinds VARCHAR;
ALTER TABLE stored.runs ADD COLUMN reference_steps INTEGER;

-- `dimensions` is a JSON object, or NULL if empty.
ALTER TABLE stored.verdicts ADD COLUMN dimensions VARCHAR;
ALTER TABLE stored.verdicts ADD COLUMN conversation_id VARCHAR;
ALTER TABLE stored.verdicts ADD COLUMN duration_ms DOUBLE;
ALTER TABLE stored.verdicts ADD COLUMN input_tokens BIGINT;
ALTER TABLE stored.verdicts ADD COLUMN output_tokens BIGINT;
ALTER TABLE stored.verdicts ADD COLUMN sender_model VARCHAR;
ALTER TABLE stored.verdicts ADD COLUMN receiver_model VARCHAR;
ALTER TABLE stored.runs ADD COLUMN dimensions VARCHAR;
ALTER TABLE stored.runs ADD COLUMN input_tokens BIGINT;
ALTER TABLE stored.runs ADD COLUMN output_tokens BIGINT;

ALTER TABLE stored.runs ADD COLUMN waiting BOOLEAN;

-- For the role 'exchange': what the trace adds to its conversation, as JSON. It is content, and goes with the spans.
ALTER TABLE stored.joins ADD COLUMN exchange VARCHAR USING COMPRESSION zstd;
-- If the verdict may quote earlier runs of its conversation, when the first of those traces arrived.
ALTER TABLE stored.verdicts ADD COLUMN quotes_from_ns BIGINT;
