export { webAddress } from "../../core/web-address.ts";
