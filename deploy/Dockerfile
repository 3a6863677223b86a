# From the repository's root: docker build --file deploy/Dockerfile --tag fireside .

FROM python:3.11-bookworm AS build
RUN python -m venv /opt/fireside
COPY . /source
RUN /opt/fireside/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
# The ids are fixed, so that a volume still belongs to the user after a rebuild.
RUN groupadd --system --gid 999 fireside \
    && useradd --system --uid 999 --gid fireside --home-dir /var/lib/fireside fireside \
    && install --directory --owner fireside --group fireside --mode 700 /var/lib/fireside
# A new volume takes its owner and mode from the folder, so this must come after it.
VOLUME /var/lib/fireside
COPY --from=build /opt/fireside /opt/fireside
ENV PATH=/opt/fireside/bin:$PATH FIRESIDE_DATA_DIR=/var/lib/fireside
USER fireside
WORKDIR /var/lib/fireside
EXPOSE 8000
# By itself the image is the embedded site.
CMD ["fireside", "serve", "--host", "0.0.0.0"]
