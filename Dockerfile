# Untested: no container engine was at hand. docs/deployment.md says how to run it.
FROM node:22-slim AS package
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:22-slim
COPY --from=package /tmp/toolfront-*.tgz /tmp/
RUN npm install --global /tmp/toolfront-*.tgz && rm -rf /tmp/toolfront-*.tgz /root/.npm
USER node
WORKDIR /home/node
EXPOSE 8080
ENTRYPOINT ["toolfront", "serve", "--host", "0.0.0.0"]
