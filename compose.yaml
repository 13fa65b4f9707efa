# A whole site on one machine. docs/hosting.md says what goes into .env.
name: gridlock

x-gridlock: &gridlock
  build:
    context: .
    dockerfile: Containerfile
  env_file: .env
  environment:
    GRIDLOCK_MODE: production
    ALLOWED_HOSTS: ${DOMAIN:?set DOMAIN in .env}
    DATABASE_URL: postgres://gridlock:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/gridlock
    REDIS_URL: redis://redis
    # Only the proxy publishes a port, so nothing else can send these headers.
    GRIDLOCK_TRUSTED_PROXIES: "*"
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  proxy:
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped

  migrate:
    <<: *gridlock
    command: migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  # The Caddyfile names each web process.
  web:
    <<: *gridlock

  web2:
    <<: *gridlock

  worker:
    <<: *gridlock
    command: worker --queues celery --concurrency 4

  bots:
    <<: *gridlock
    command: worker --queues bots --concurrency 2

  courier:
    <<: *gridlock
    command: courier

  beat:
    <<: *gridlock
    command: beat

  postgres:
    image: postgres:17
    command: -c max_connections=200
    # Parallel queries and vacuums outgrow Docker's 64 MB.
    shm_size: 1gb
    environment:
      POSTGRES_USER: gridlock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username gridlock
      interval: 2s
      retries: 30
    restart: unless-stopped

  # Holds nothing that can't be lost.
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]
    restart: unless-stopped

networks:
  default:
    # Without it Docker relays IPv6 visitors, who then share the bridge's address and its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6b:91c4:2e07::/64

volumes:
  certificates:
  database:
