# Waitroom on PostgreSQL and Redis, behind Caddy. Put the certificate in tls/cert.pem and tls/key.pem, and run:
#
#   printf 'WAITROOM_HOST=checkin.example.org\nPOSTGRES_PASSWORD=%s\n' "$(openssl rand -hex 24)" > .env
#   docker compose up --detach --build
#   docker compose logs web                  # the link that creates the clinic
#   docker compose exec web waitroom doctor
#
# This file has not been run. The proxy's settings were tried with Caddy 2.6, which takes up a renewed certificate.
name: waitroom

x-waitroom: &waitroom
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://waitroom:${POSTGRES_PASSWORD:?}@database/waitroom
    REDIS_URL: redis://redis:6379/0
    WAITROOM_URL: https://${WAITROOM_HOST:?}
    WAITROOM_INNER_URL: http://web:8000
    WAITROOM_PROXIES: 172.30.77.0/24
    WAITROOM_METRICS_TOKEN: ${WAITROOM_METRICS_TOKEN:-}
  volumes:
    - site:/var/lib/waitroom
  depends_on:
    database: {condition: service_healthy}
    redis: {condition: service_started}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: sh /etc/caddy/proxy.sh
    ports: ["80:80", "443:443"]
    environment:
      WAITROOM_HOST: ${WAITROOM_HOST:?}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./deploy/proxy.sh:/etc/caddy/proxy.sh:ro
      - ./tls:/etc/waitroom:ro

  web:
    <<: *waitroom
    command: serve --host 0.0.0.0 --web 2 --workers 0
    # Only here. The workers have no address to ask, and the web process watches their heartbeats.
    healthcheck:
      test: ["CMD", "python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz').raise_for_status()"]
      start_period: 10m

  # Pages have a container to themselves, so nothing else can use up its memory.
  paging:
    <<: *waitroom
    command: work paging beat

  workers:
    <<: *waitroom
    command: work worker recordings --workers 2

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: waitroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    # By default PostgreSQL logs a refused row and its statement, and either can hold a patient's words.
    command: -c log_error_verbosity=terse -c log_min_error_statement=panic
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username waitroom
      interval: 5s

  # It holds only wake-ups, so it keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.77.0/24}]

volumes:
  site:
  database:
