# A cluster on one machine, with PostgreSQL and a shared folder. Across machines, set the cluster_s3_* settings instead.
name: seamline-cluster

x-seamline: &seamline
  image: seamline:0.2.0-cluster
  environment:
    SEAMLINE_INGEST_TOKEN: ${SEAMLINE_INGEST_TOKEN:?set it to a long random value}
    SEAMLINE_READ_TOKEN: ${SEAMLINE_READ_TOKEN:?set it to a long random value}
    SEAMLINE_ADMIN_TOKEN: ${SEAMLINE_ADMIN_TOKEN:-}
    SEAMLINE_MASK_KEY: ${SEAMLINE_MASK_KEY:?set it to a long random value, and keep it}
    SEAMLINE_CLUSTER_POSTGRES: postgresql://seamline:${POSTGRES_PASSWORD:?set it to a long hex value}@postgres/seamline
    SEAMLINE_CLUSTER_FILES: /var/lib/seamline-lake
    SEAMLINE_PUBLIC_URL: ${SEAMLINE_PUBLIC_URL:-http://localhost:8080}
    SEAMLINE_ALERT_WEBHOOK: ${SEAMLINE_ALERT_WEBHOOK:-}
    SEAMLINE_RULES: /etc/seamline/rules
  volumes: [lake:/var/lib/seamline-lake, ./rules:/etc/seamline/rules:ro]
  tmpfs: [/tmp]
  read_only: true
  cap_drop: [ALL]
  mem_limit: 2g
  stop_grace_period: 30s
  restart: unless-stopped
  depends_on:
    postgres: {condition: service_healthy}

services:
  reader:
    <<: *seamline
    build: {context: ../.., dockerfile: deploy/image/Dockerfile, args: {STORE: cluster}}
    command: [serve, --role, reader]
    ports: ["127.0.0.1:8080:4318"]

  receiver-1: &receiver
    <<: *seamline
    pull_policy: never
    command: [serve, --role, receiver]
  receiver-2: *receiver

  scorer:
    <<: *seamline
    pull_policy: never
    command: [serve, --role, scorer, --role, alerter]
    deploy: {replicas: 2}

  balancer:
    image: caddy:2.10.0
    command: [caddy, reverse-proxy, --from, ":4318", --to, "receiver-1:4318", --to, "receiver-2:4318"]
    ports: ["127.0.0.1:4318:4318"]
    restart: unless-stopped

  postgres:
    image: postgres:17.6-bookworm
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: seamline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a long hex value}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1, --username, seamline], interval: 3s, retries: 20}
    restart: unless-stopped

volumes:
  lake:
  postgres:
