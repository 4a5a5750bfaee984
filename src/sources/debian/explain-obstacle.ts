import { Failure, type GpuenvError, Refusal } from "../../base/errors.ts";
import { listOf } from "../../base/wording.ts";
import type { Candidates } from "./candidates.ts";
import { formatRelations } from "./relations.ts";
import type { Chain, Obstacle } from "./search.ts";

export function explainObstacle(obstacle: Obstacle, suite: string, candidates: Candidates): GpuenvError {
  const chain = obstacle.kind === "missing" ? obstacle.neededBy : obstacle.chain;
  const path = namesIn(chain);
  const subject = path.join(" needs ").replace(/(?<= needs \S+) needs /g, ", which needs ");
  const it = path.length > 1 ? `${subject}, which` : subject;
  const hint = `leave out ${path[0]}, or choose another package or stack`;
  switch (obstacle.kind) {
    case "missing": {
      const wanted = formatRelations(obstacle.alternatives);
      return new Refusal("unresolvable", `${it} needs ${wanted}, and Debian ${suite} (main) has no such package`, {
        hint,
      });
    }
    case "forbidden": {
      const provides = obstacle.provided === path.at(-1) ? "is" : `provides ${obstacle.provided} and is`;
      return new Refusal("forbidden-package", `${it} ${provides} not allowed here: ${obstacle.reason}`, { hint });
    }
    case "conflict": {
      const { name, version } = obstacle.rival;
      const problem =
        name === path.at(-1)
          ? `${subject} at version ${obstacle.chain.package.version}, but ${version} is already chosen`
          : `${it} conflicts with ${name} ${version}`;
      return new Refusal("unresolvable", problem, { hint });
    }
    case "bounds": {
      const { name } = obstacle.chain.package;
      const bound = candidates.bounds.get(name);
      const versions = candidates.index.versionsOf(name).map(({ version }) => version);
      const needed = path.length > 1 ? ` (${subject} ${obstacle.chain.package.version})` : "";
      const message = `Debian ${suite} has ${name} ${listOf(versions, "and")}${needed}, but the stack is made for versions from ${bound?.atLeast} up to, and without, ${bound?.below}`;
      return new Failure("out-of-bounds", message, {
        hint: "let gpuenv reach the snapshot archive (GPUENV_SNAPSHOT), update gpuenv, or choose another --stack",
      });
    }
  }
}

/** From the package that was asked for, down. */
function namesIn(chain: Chain | undefined): string[] {
  return chain ? [...namesIn(chain.neededBy), chain.package.name] : [];
}
