import { Refusal } from "../base/errors.ts";

const systemNames: Partial<Record<NodeJS.Platform, string>> = { darwin: "macOS", win32: "Windows" };

export function requireSupportedPlatform(platform: NodeJS.Platform, processor: string): void {
  if (platform === "linux" && processor === "x64") return;
  const where = platform === "linux" ? `a ${processor} processor` : (systemNames[platform] ?? platform);
  const message = `images cannot be built or run on ${where}: they hold Linux drivers for x86-64`;
  throw new Refusal("unsupported-platform", message, {
    hint: "use an x86-64 Linux machine for that; plan, list, lock, generate, detect --from and doctor --from work here",
  });
}

export function wslWarning(kernel: string | undefined): string | undefined {
  if (!kernel || !/microsoft/i.test(kernel)) return undefined;
  return "WSL does not give Linux the card (it has no amdgpu driver), so nothing can run on hardware here; building and the other levels work under WSL 2. Boot Linux itself to use the card";
}
