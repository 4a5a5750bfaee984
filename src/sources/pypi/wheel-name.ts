import { normalName } from "../../catalog/python-requirement.ts";

/** NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM.whl */
export const wheelNamePattern = /^([A-Za-z0-9][\w.]*)-([\w.!+]+)(?:-\d[\w.]*)?-([\w.]+)-[\w.]+-([\w.]+)\.whl$/;

export interface WheelName {
  name: string;
  version: string;
  python: string;
  /** Some Python on x86-64 Linux with glibc can use it. pip decides whether the image's can. */
  isForLinux: boolean;
}

export function parseWheelName(file: string): WheelName | undefined {
  const [, name, version = "", python = "", platforms = ""] = wheelNamePattern.exec(file) ?? [];
  if (!name) return undefined;
  const isForLinux = platforms.split(".").some((tag) => /^(any|(many)?linux\w*_x86_64)$/.test(tag));
  return { name: normalName(name), version, python, isForLinux };
}
