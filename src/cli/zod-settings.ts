import * as z from "zod";

// Generating code for a schema costs more than it saves on the few values that a command parses.
z.config({ jitless: true });
