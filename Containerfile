FROM python:3.12-slim AS build
# npm fetches three.js into the wheel.
RUN apt-get update && apt-get install -y --no-install-recommends npm
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheels .

FROM python:3.12-slim
# So that link previews can draw names in any script.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-color-emoji \
    && rm -r /var/lib/apt/lists
COPY requirements.txt /tmp/
COPY --from=build /wheels /tmp/wheels
RUN pip install --no-cache-dir --requirement /tmp/requirements.txt /tmp/wheels/*.whl \
    && rm -r /tmp/requirements.txt /tmp/wheels \
    && useradd --system --create-home gridlock
USER gridlock
WORKDIR /home/gridlock
ENV GRIDLOCK_MODE=production PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["gridlock"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
