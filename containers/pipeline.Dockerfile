# The whole pipeline, for macOS and Windows. Drivers run natively inside it.
#
#   docker build --tag sigbench --file containers/pipeline.Dockerfile .
#   docker run --rm -it -v sigbench-cache:/cache -v "$PWD":/study sigbench run
ARG BASE=debian:bookworm-slim
FROM ${BASE}
RUN apt-get update --quiet=2 \
    && apt-get install --quiet=2 --no-install-recommends ca-certificates git make python3-venv \
    && rm -r /var/lib/apt/lists
COPY . /source
RUN python3 -m venv /opt/sigbench \
    && /opt/sigbench/bin/pip install --quiet --no-cache-dir \
        --constraint /source/workflow/envs/constraints.txt /source \
    && git config --system safe.directory '*' \
    && mkdir --mode=1777 /cache
ENV PATH=/opt/sigbench/bin:${PATH} SIGBENCH_CACHE=/cache HOME=/cache
VOLUME /cache
WORKDIR /study
ENTRYPOINT ["sigbench"]
CMD ["--help"]
