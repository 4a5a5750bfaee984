import type { Device, Platform, RuntimeListing } from "../../host/listings/runtime-listing.ts";
import { mayBeAmdGpu } from "../../host/listings/runtimes.ts";
import type { Fact } from "../fact.ts";
import { quote } from "../observations.ts";

const mostListed = 64;
const amdPlatform = /AMD Accelerated|Advanced Micro|rusticl|Clover|Mesa/i;
const amdGpuName = /gfx\d|radeon|\bAMD\b|firepro|instinct/i;

/** What follows from which platforms have which devices. */
export function openclFacts({ platforms, clinfoRuns }: RuntimeListing): Fact[] {
  const listed = platforms
    .slice(0, mostListed)
    .filter(({ count, isList, devices }) => count || isList || devices.length > 0);
  const facts = listed.flatMap(factsOf);
  const working = listed.filter((platform) => factsOf(platform).some(({ name }) => name === "opencl-device"));
  const twin = working.find((platform, index) => working.map(nameOf).indexOf(nameOf(platform)) < index);
  if (twin && clinfoRuns === 1) facts.push({ name: "platform-twice", evidence: quote(twin.line, "(listed twice)") });
  if (listed.length > 0 && !platforms.some(({ line }) => amdPlatform.test(line)))
    facts.push({ name: "only-other-platforms", evidence: quote(...listed.map(({ line }) => line)) });
  return facts;
}

const nameOf = ({ line }: Platform): string => line.replace(/#\d+|^\d/, "");
const firstLine = ({ lines }: Device): string | undefined => Object.values(lines)[0];

function factsOf({ line, count, isList, devices }: Platform): Fact[] {
  const fact = (name: Fact["name"], shown?: string): Fact => ({ name, evidence: quote(line, shown) });
  // The devices of these platforms may go by a bare chip name, such as "Ellesmere".
  const isAmds = amdPlatform.test(line);
  const gpus = devices.filter((device) => mayBeAmdGpu(device) && (isAmds || amdGpuName.test(device.name ?? "")));
  const [first] = devices;
  if (count?.value === 0) return [fact("empty-platform", count.line)];
  if (!first && !count) return [fact("empty-platform", "(no device follows)")];
  // An excerpt may give a count and no names.
  if (!first) return isAmds ? [fact("opencl-device", count?.line)] : [];
  // AMD's old runtime lists the processor, and rusticl may list llvmpipe, while the card is missing.
  if (gpus.length === 0 && (isList || count?.value === devices.length))
    return [fact("empty-platform", firstLine(first))];
  return gpus.slice(0, mostListed).flatMap((gpu) => {
    const lacksImages = /^(?:No|CL_FALSE)\b/i.test(gpu.images ?? "");
    const found = fact("opencl-device", firstLine(gpu));
    return lacksImages ? [found, fact("device-without-images", gpu.lines.images)] : [found];
  });
}
