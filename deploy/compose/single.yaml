# One Seamline, with Prometheus and Alertmanager. Ports are published on loopback only.
name: seamline

services:
  seamline:
    image: seamline:0.2.0
    build: {context: ../.., dockerfile: deploy/image/Dockerfile}
    environment:
      SEAMLINE_INGEST_TOKEN: ${SEAMLINE_INGEST_TOKEN:?set it to a long random value}
      SEAMLINE_READ_TOKEN: ${SEAMLINE_READ_TOKEN:?set it to a long random value}
      SEAMLINE_ADMIN_TOKEN: ${SEAMLINE_ADMIN_TOKEN:-}
      SEAMLINE_PUBLIC_URL: ${SEAMLINE_PUBLIC_URL:-http://localhost:4318}
      SEAMLINE_ALERT_ALERTMANAGER: http://alertmanager:9093
      SEAMLINE_RULES: /etc/seamline/rules
    ports: ["127.0.0.1:4317:4317", "127.0.0.1:4318:4318"]
    volumes: [data:/var/lib/seamline, ./rules:/etc/seamline/rules:ro]
    tmpfs: [/tmp]
    read_only: true
    cap_drop: [ALL]
    mem_limit: 2g
    stop_grace_period: 30s
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: [../prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    secrets: [read_token]
    restart: unless-stopped

  alertmanager:
    image: prom/alertmanager:v0.28.1
    ports: ["127.0.0.1:9093:9093"]
    volumes: [../prometheus/alertmanager.yml:/etc/alertmanager/alertmanager.yml:ro, alertmanager:/alertmanager]
    restart: unless-stopped

secrets:
  read_token: {environment: SEAMLINE_READ_TOKEN}

volumes:
  data:
  prometheus:
  alertmanager:
