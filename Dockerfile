ARG BASE_IMAGE=python:3.12-slim
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS node

FROM ${BASE_IMAGE}

# Node and npm are here for test-command: `npx jest` and `npx vitest` run from the mounted node_modules.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
COPY requirements.txt /opt/healbot/

# healbot is pure Python, so a .pth file installs it, and nothing unpinned is downloaded to build it.
RUN for name in npm npx; do ln -s "../lib/node_modules/npm/bin/$name-cli.js" "/usr/local/bin/$name"; done \
 && apt-get update \
 && apt-get install -y --no-install-recommends git \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /usr/share/doc/* /usr/share/locale/* \
 && python -m pip install --no-cache-dir --disable-pip-version-check --root-user-action=ignore \
      --require-hashes --only-binary :all: -r /opt/healbot/requirements.txt \
 && echo /opt/healbot > "$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/healbot.pth"

COPY healbot /opt/healbot/healbot

# Each job gets a new container, which would compile healbot and the standard modules that it imports anew.
RUN python -I -m compileall -q /opt/healbot/healbot && python -I -c "import healbot.action.run, healbot.cli.main"

# No shell, which would drop inputs with a hyphen in their name. -I keeps the checkout off the import path.
ENTRYPOINT ["/usr/local/bin/python", "-I", "-m", "healbot", "action"]
