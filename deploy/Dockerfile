# From the repository's root: docker build --file deploy/Dockerfile --tag fireside .

FROM python:3.11-bookworm AS build
RUN python -m venv /opt/fireside
COPY . /source
RUN /opt/fireside/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN useradd --system --create-home --home-dir /var/lib/fireside fireside
COPY --from=build /opt/fireside /opt/fireside
ENV PATH=/opt/fireside/bin:$PATH FIRESIDE_DATA_DIR=/var/lib/fireside
USER fireside
WORKDIR /var/lib/fireside
EXPOSE 8000
# By itself the image is the embedded site. Mount a volume on the data folder to keep it.
CMD ["fireside", "serve", "--host", "0.0.0.0"]
