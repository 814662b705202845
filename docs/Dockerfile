# From the top of a checkout: docker build --file docs/Dockerfile --tag babylon-desk .
FROM python:3.13-slim
WORKDIR /app
# .dockerignore lets through only the source.
COPY . .
RUN pip install --no-cache-dir ".[postgres]"
# Mount a volume at /data. There is no VOLUME line, which Railway refuses,
# and no USER line, because platforms mount volumes for root.
ENV BABYLON_DATA_DIR=/data PORT=8080
EXPOSE 8080
CMD ["babylon", "serve"]
