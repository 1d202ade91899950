FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/waitroom uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-noto-core fonts-noto-cjk \
    && rm -r /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /var/lib/waitroom waitroom
COPY --from=build /opt/waitroom /opt/waitroom
ENV PATH=/opt/waitroom/bin:$PATH WAITROOM_DATA=/var/lib/waitroom/site WAITROOM_JSON_CONSOLE=true
USER waitroom
# The data folder, and the models, which are downloaded at the first start.
VOLUME /var/lib/waitroom
EXPOSE 8000
ENTRYPOINT ["waitroom"]
CMD ["serve", "--host", "0.0.0.0"]
