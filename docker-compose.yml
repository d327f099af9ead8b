# docker compose up -d                               one server, at http://localhost:8080
# docker compose --profile https up -d               the same behind Caddy, at https://$DOMAIN
# docker compose --profile cluster up -d balancer    two nodes on PostgreSQL behind Caddy
#
# Put DOMAIN, and for a cluster POSTGRES_PASSWORD, in a file named .env. See docs/hosting.md.
# Needs Compose 2.26 and Docker Engine 27, or later.

name: bullpen

x-bullpen: &bullpen
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  ulimits:
    nofile: 65536

x-settings: &settings
  BULLPEN_PUBLIC_URL: ${DOMAIN:+https://${DOMAIN:-}}
  BULLPEN_LISTEN: "[::]:8080"
  BULLPEN_TRUSTED_PROXIES: 172.30.12.2,fd6b:b011:9e12::2

x-caddy: &caddy
  image: caddy:2
  restart: unless-stopped
  ports: ["80:80", "443:443"]
  volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
  networks:
    default:
      ipv4_address: 172.30.12.2
      ipv6_address: fd6b:b011:9e12::2

x-node: &node
  <<: *bullpen
  profiles: [cluster]
  environment:
    <<: *settings
    BULLPEN_DATABASE: postgres://bullpen@postgres/bullpen
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
  depends_on:
    postgres:
      condition: service_healthy

services:
  bullpen:
    <<: *bullpen
    environment: *settings
    ports: ["${PUBLISH:-127.0.0.1:8080}:8080"]
    volumes: [games:/data]

  caddy:
    <<: *caddy
    profiles: [https]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAMS: bullpen:8080
    depends_on: [bullpen]

  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: bullpen
      # Left empty, the image refuses to start and says why.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bullpen]
      interval: 3s
      retries: 20

  node1: *node
  node2: *node

  balancer:
    <<: *caddy
    profiles: [cluster]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAMS: node1:8080 node2:8080
    depends_on: [node1, node2]

networks:
  default:
    # Without this Docker relays IPv6 players itself, and all of them seem to come from its address.
    enable_ipv6: true
    ipam:
      config:
        # The proxy's addresses are fixed and outside the pool, so that it alone is trusted.
        - subnet: 172.30.12.0/24
          ip_range: 172.30.12.128/25
        - subnet: fd6b:b011:9e12::/64
          ip_range: fd6b:b011:9e12::1:0/112

volumes:
  games:
  postgres:
  certificates:
