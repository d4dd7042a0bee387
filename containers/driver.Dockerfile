# One implementation's image. BASE holds its environment, and the context is its build.
# Both keep the paths that they have in the cache, since programs have those compiled in.
ARG BASE=scratch
FROM ${BASE}
ARG FOLDER
ARG OWNER
COPY --chown=${OWNER} . ${FOLDER}
# For a base from the implementation's own Dockerfile.
ENV IMAGE_PATH=${PATH}
ENTRYPOINT []
