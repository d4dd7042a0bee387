# One implementation's image. BASE holds its environment, and the context is its build.
# Both keep the paths that they have in the cache, since programs have those compiled in.
ARG BASE=scratch
# Few steps: with some storage drivers, each takes seconds to compare Sage's files.
FROM ${BASE} AS driver
ARG FOLDER OWNER
COPY --chown=${OWNER} . ${FOLDER}

# For a base from the implementation's own Dockerfile.
FROM driver AS own
ENV IMAGE_PATH=${PATH}
ENTRYPOINT []
