import { z } from "zod";

// The page's content security policy forbids `eval`, and reports zod's probe for it as a violation.
z.config({ jitless: true });
