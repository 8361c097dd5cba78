"""Small requests, built by hand or with the generated classes, never with the code under test."""

import json

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

TRACE = "0af7651916cd43dd8448eb211c80319c"
SPAN = "b7ad6b7169203331"
PARENT = "00f067aa0ba902b7"
START = 1_700_000_000_123_456_789
MIB = 1024 * 1024


def json_span(**changes):
    times = {"startTimeUnixNano": str(START), "endTimeUnixNano": str(START + 5)}
    return {"traceId": TRACE, "spanId": SPAN, "name": "step", **times, **changes}


def json_traces(*spans):
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}).encode()


def json_logs(*records):
    return json.dumps({"resourceLogs": [{"scopeLogs": [{"logRecords": records}]}]}).encode()


def proto_span(**changes):
    ids = {"trace_id": bytes.fromhex(TRACE), "span_id": bytes.fromhex(SPAN)}
    return {**ids, "name": "step", "start_time_unix_nano": START, "end_time_unix_nano": START + 5, **changes}


def proto_traces(*spans):
    return ExportTraceServiceRequest(resource_spans=[{"scope_spans": [{"spans": spans}]}]).SerializeToString()


def proto_logs(*records):
    return ExportLogsServiceRequest(resource_logs=[{"scope_logs": [{"log_records": records}]}]).SerializeToString()


def proto_metrics():
    """Three data points."""
    metrics = [
        {"name": "calls", "sum": {"data_points": [{"as_int": 1}, {"as_int": 2}]}},
        {"name": "seconds", "histogram": {"data_points": [{"count": 1}]}},
    ]
    return ExportMetricsServiceRequest(resource_metrics=[{"scope_metrics": [{"metrics": metrics}]}]).SerializeToString()


def padded(size):
    """A request with one span, a little larger than `size`."""
    return proto_traces(proto_span(attributes=[{"key": "prompt", "value": {"string_value": "x" * size}}]))


def sized(number, content, *, more=0):
    """One length-delimited protobuf field, for messages that the generated classes will not build.

    `more` bytes of its content are left for the caller to add.
    """
    size, prefix = len(content) + more, b""
    while size >= 0x80:
        prefix += bytes([size & 0x7F | 0x80])
        size >>= 7
    return bytes([number << 3 | 2]) + prefix + bytes([size]) + content


def with_raw_fields(extra):
    """A request whose one valid span ends with these bytes."""
    span = ExportTraceServiceRequest.FromString(proto_traces(proto_span())).resource_spans[0].scope_spans[0].spans[0]
    return sized(1, sized(2, sized(2, span.SerializeToString() + extra)))
