export { webAddress } from "../../core/policy/web-address.ts";
