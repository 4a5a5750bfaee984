import { gpuenvVersion } from "../base/installation.ts";
import { type Identity, redact } from "../base/redact.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import { formatLockFile } from "../lock/lock-file.ts";
import { hashOf } from "../lock/lock-schema.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { lockAnnotation } from "./published-image.ts";
import type { Publication } from "./push-image.ts";
import { formatSbom } from "./sbom.ts";

interface Contents {
  plan: Plan;
  lock: Lock;
  image: Image;
  /** What `verify` found. */
  report: { ok: boolean; evidence: string[]; devices: object[]; checks: { detail: string; log?: string }[] };
}

/** An image with what is published beside it. */
export function publicationOf(
  { plan, lock, image, report }: Contents,
  catalog: Catalog,
  publisher: Identity,
): Publication {
  const { gpu, stack } = plan;
  const { ok, evidence, devices } = report;
  const checks = report.checks.map(({ log, ...check }) => ({ ...check, detail: redact(check.detail, publisher) }));
  const verification = {
    version: 1,
    gpuenv: gpuenvVersion,
    image: image.id,
    profile: gpu.gfx,
    stack: stack.name,
    ok,
    evidence,
    checks,
    devices,
  };
  return {
    image,
    annotations: {
      "org.opencontainers.image.title": `gpuenv ${image.tag}`,
      "org.opencontainers.image.description": `${stack.name} (${stack.release}) for ${gpu.title} (${gpu.gfx}), on Debian ${lock.suite}`,
      "org.opencontainers.image.version": gpuenvVersion,
      "gpuenv.profile": gpu.gfx,
      "gpuenv.stack": stack.name,
      [lockAnnotation]: hashOf(lock),
    },
    attachments: [
      { type: "application/vnd.gpuenv.lock.v1+json", fileName: "gpuenv.lock", text: formatLockFile([lock]) },
      { type: "application/spdx+json", fileName: "sbom.spdx.json", text: formatSbom(plan, lock, image, catalog) },
      {
        type: "application/vnd.gpuenv.report.v1+json",
        fileName: "report.json",
        text: JSON.stringify(verification, null, 2),
        annotations: { "gpuenv.evidence": evidence.join(",") },
      },
    ],
  };
}
