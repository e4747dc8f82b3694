# From the project's root: docker build -f docker/Dockerfile -t tessera .
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The tools first, so that a change to the sources does not fetch them again.
COPY scripts/lib/packages.sh scripts/lib/
RUN bash -c 'source scripts/lib/packages.sh && need build package'
COPY . .
RUN scripts/package && mkdir /out && mv build/tessera_*.deb /out/

# The package knows which libraries the programs need.
FROM ${BASE}
RUN --mount=type=bind,from=build,source=/out,target=/mnt \
    groupadd --gid 8417 tessera \
    && useradd --uid 8417 --gid 8417 --home-dir /data --shell /usr/sbin/nologin tessera \
    && install -d -m 0700 -o tessera -g tessera /data \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /mnt/tessera_*.deb \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/*
USER 8417:8417
ENV TESSERA_LISTEN=0.0.0.0:8417 TESSERA_DATA=/data
VOLUME /data
EXPOSE 8417
HEALTHCHECK --interval=15s --timeout=10s CMD ["tessera-server", "health"]
ENTRYPOINT ["tessera-server"]
