// Medplum's router over its in-memory repository. It prints its port, and ends when its stdin closes.
// Under /on/ transactions are on, and under /off/ they are off. The next part of the path names a repository.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { forbidden, getStatus, indexSearchParameterBundle, indexStructureDefinitionBundle, normalizeOperationOutcome, OperationOutcomeError, validateResource } from "@medplum/core";
import { readJson, SEARCH_PARAMETER_BUNDLE_FILES } from "@medplum/definitions";
import { FhirRouter, MemoryRepository } from "@medplum/fhir-router";

for (const name of ["types", "resources"]) indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${name}.json`));
for (const name of SEARCH_PARAMETER_BUNDLE_FILES) indexSearchParameterBundle(readJson(name));

class Repository extends MemoryRepository {
  barred = null;

  async createResource(resource, options) {
    validateResource(resource);
    if (resource.resourceType === this.barred) throw new OperationOutcomeError(forbidden);
    return super.createResource(resource, options);
  }

  // As Medplum's server does for an ordinary client, which may not choose an id.
  async updateResource(resource, options) {
    await this.readResource(resource.resourceType, resource.id);
    return super.updateResource(resource, options);
  }
}

const router = new FhirRouter();
const repositories = {};
const server = createServer(async (request, response) => {
  const [, mode, name, ...rest] = request.url.split("/");
  const repository = (repositories[name] ??= new Repository());
  const body = request.method === "GET" ? undefined : await json(request);
  if (rest[0] === "bar") repository.barred = body;
  const config = { transactions: mode === "on" };
  const asked = { method: request.method, url: rest.join("/"), pathname: "", params: {}, query: {}, body, headers: request.headers, config };
  const [outcome, resource] = await router.handleRequest(asked, repository).catch((error) => [normalizeOperationOutcome(error)]);
  response.writeHead(getStatus(outcome), { "Content-Type": "application/fhir+json" }).end(JSON.stringify(resource ?? outcome));
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
