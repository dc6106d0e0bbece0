export { temporaryFolder } from "../../src/formats/testing/folders.ts";
