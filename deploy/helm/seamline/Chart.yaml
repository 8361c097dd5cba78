apiVersion: v2
name: seamline
description: Finds the handoffs in AI agents' OpenTelemetry traces and scores each one.
type: application
version: 0.2.0
appVersion: 0.2.0
