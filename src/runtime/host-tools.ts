/** All that gpuenv starts on the host itself. Few hosts need proot, and it takes another suite's C library. */
export const toolKits = { common: ["bwrap", "dash", "dpkg-deb", "perl", "tar"], proot: ["proot"] } as const;
export type KitName = keyof typeof toolKits;

/** Programs that gpuenv's own lock chose. Those of an image are a project's choice, and never run on the host. */
export interface HostTools {
  /** A root folder with the kit's programs. Files of `imageRoot` save a download if they are the very same. */
  folder(kit: KitName, imageRoot?: string): Promise<string>;
}

export const librariesFolder = "usr/lib/x86_64-linux-gnu";

/**
 * The command line that starts a tool with its kit's own loader and libraries. `kit` leads there from the working
 * folder: relative paths keep a colon in the store's path from splitting the library path.
 */
export function toolCommand(name: (typeof toolKits)[KitName][number], kit = "."): [string, ...string[]] {
  const libraries = `${kit}/${librariesFolder}`;
  return [
    `${libraries}/ld-linux-x86-64.so.2`,
    "--inhibit-cache",
    "--library-path",
    libraries,
    `${kit}/usr/bin/${name}`,
  ];
}
