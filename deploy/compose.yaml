# A site with TLS, PostgreSQL and runners. docs/deploying.md has the steps, and what to put in .env.
name: parlor

services:
  # It gets and renews the certificate by itself.
  proxy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      PARLOR_DOMAIN: ${PARLOR_DOMAIN:?set it in .env, such as games.example.org}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

  server:
    build: { context: .., dockerfile: deploy/Containerfile, target: server }
    restart: unless-stopped
    depends_on:
      database: { condition: service_healthy }
    environment:
      PARLOR_DB: postgres://parlor:${POSTGRES_PASSWORD:?set it in .env, with letters and digits only}@database/parlor
      PARLOR_PUBLIC_URL: https://${PARLOR_DOMAIN}
      PARLOR_TRUSTED_PROXY: 172.29.41.0/24
      PARLOR_SIGN_UP: ${PARLOR_SIGN_UP:-open}
      PARLOR_PACKAGES: /packages
    volumes:
      - ${PARLOR_PACKAGES:-../target/dist}:/packages:ro
    networks: [front, storage, jobs]

  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    networks: [storage]

  # It needs a league's token, so it starts only with --profile runners.
  runner:
    profiles: [runners]
    build: { context: .., dockerfile: deploy/Containerfile, target: runner }
    restart: unless-stopped
    init: true
    environment:
      PARLOR_SERVER: http://server:3141
      PARLOR_RUNNER_TOKEN: ${PARLOR_RUNNER_TOKEN:-}
    # The sandbox makes namespaces and mounts a /proc of its own, which Docker's defaults forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    cap_drop: [ALL]
    networks: [jobs]

networks:
  front:
    ipam:
      config: [{ subnet: 172.29.41.0/24 }]
  # A runner can reach neither the database nor the internet.
  storage: { internal: true }
  jobs: { internal: true }

volumes:
  certificates:
  database:
