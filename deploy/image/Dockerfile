# From the repository's root:
#   docker build -f deploy/image/Dockerfile -t seamline:0.2.0 .
#   docker build -f deploy/image/Dockerfile -t seamline:0.2.0-cluster --build-arg STORE=cluster .
ARG BASE=python:3.11.14-slim-bookworm

FROM ${BASE} AS build
ARG STORE=embedded
COPY . /source
RUN sh /source/deploy/image/install.sh /opt/seamline "$STORE"

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home --home-dir /var/lib/seamline seamline \
 && install -d -o seamline -g seamline -m 0700 /var/lib/seamline /var/lib/seamline-lake
COPY --from=build /opt/seamline /opt/seamline
ENV PATH=/opt/seamline/bin:$PATH
ENV SEAMLINE_DATA=/var/lib/seamline
ENV SEAMLINE_HOST=0.0.0.0
ENV SEAMLINE_CLUSTER_EXTENSIONS=/opt/seamline/extensions
USER 10001:10001
VOLUME /var/lib/seamline
EXPOSE 4317 4318
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "/opt/seamline/healthcheck.py"]
ENTRYPOINT ["seamline"]
CMD ["serve"]
