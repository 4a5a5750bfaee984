import { readFileSync } from "node:fs";
import type { HelperOptions } from "handlebars";
import { shippedPath } from "../base/installation.ts";
import { commonEscapes, type Escape } from "./escapes.ts";

type Render = (view: object, escapes: Record<string, Escape>) => string;

const compiled = new Map<string, Promise<Render>>();

/** Renders `templates/NAME.hbs`. */
export function renderTemplate(name: string, view: object, escapes: Record<string, Escape> = {}): Promise<string> {
  return renderText(readFileSync(shippedPath("templates", `${name}.hbs`), "utf8"), view, escapes);
}

/** Every value must pass through an escape, as in `{{shell path}}`. A bare `{{path}}` or a missing value throws. */
export async function renderText(template: string, view: object, ownEscapes: Record<string, Escape>): Promise<string> {
  const render = compiled.get(template) ?? compile(template);
  compiled.set(template, render);
  return (await render)(view, { ...commonEscapes, ...ownEscapes });
}

async function compile(template: string): Promise<Render> {
  const { default: handlebars } = await import("handlebars");
  const outputs: hbs.AST.MustacheStatement[] = [];
  class OutputFinder extends handlebars.Visitor {
    override MustacheStatement(output: hbs.AST.MustacheStatement): void {
      outputs.push(output);
    }
  }
  new OutputFinder().accept(handlebars.parse(template));
  const fill = handlebars.compile(template, { strict: true, noEscape: true });

  return (view, escapes) => {
    const bare = outputs.find(
      ({ path, params }) =>
        !("original" in path && Object.hasOwn(escapes, String(path.original)) && params.length === 1),
    );
    if (bare) throw new Error(`line ${bare.loc.start.line} of a template writes a value with no escape`);
    const helpers = Object.entries(escapes).map(([name, escapeValue]) => [name, asHelper(name, escapeValue)]);
    return fill(view, { helpers: Object.fromEntries(helpers) });
  };
}

function asHelper(name: string, escapeValue: Escape): (value: unknown, options: HelperOptions) => string {
  return (value, { hash }) => {
    if (value === undefined) throw new Error(`a template gives "${name}" a value that its view lacks`);
    return escapeValue(value, hash);
  };
}
