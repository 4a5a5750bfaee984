import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../src/base/redact.ts";

test.each([
  ["/home/mira/venv/lib/libamdhip64.so", "/home/<user>/venv/lib/libamdhip64.so"],
  ["mira@tower:~$ clinfo", "<user>@<host>:~$ clinfo"],
  ["[mira@tower src]$ clinfo", "[<user>@<host> src]$ clinfo"],
  ["Mar  3 09:10:11 tower kernel: kfd", "Mar  3 09:10:11 <host> kernel: kfd"],
  ["2025-03-03T09:10:11+0100 tower.lan ollama[812]: x", "2025-03-03T09:10:11+0100 <host> ollama[812]: x"],
  ['mira is not member of "render" group; ask mira', '<user> is not member of "render" group; ask <user>'],
  ["uid=1000(mira) gid=1000(mira) groups=44(video)", "uid=1000(<user>) gid=1000(<user>) groups=44(video)"],
  ["Linux tower 6.12.9-arch1-1 #1", "Linux <host> 6.12.9-arch1-1 #1"],
])("takes the names out of %s", (text, expected) => {
  expect(redact(text, {})).toBe(expected);
});

test("takes the caller's names out wherever they stand", () => {
  const identity = { user: "mira", hostName: "mira-pc.lan", home: "/srv/people/m1" };
  expect(redact("/srv/people/m1/x on mira-pc by Mira, admiral", identity)).toBe("~/x on <host> by <user>, admiral");
});

test("leaves evidence alone, also where a name is one of its words", () => {
  const text = "root is not member of video\nLinux version 6.1.0\namdgpu 0000:01:00.0: /dev/dri/renderD128";
  expect(redact(text, { user: "root", hostName: "amdgpu", home: "/" })).toBe(text);
});

test("leaves no name, whatever characters it has", () => {
  const name = fc.stringMatching(/^q[a-z0-9._+$-]{2,10}z$/);
  const property = fc.property(name, name, (user, hostName) => {
    expect(redact(`${user} ran it on ${hostName}: (${user}) ${hostName}/x`, { user, hostName })).not.toMatch(/q|z/);
  });
  fc.assert(property, { seed: 803 });
});
