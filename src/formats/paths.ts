/** Whether a relative path stays below its folder by its spelling alone, on every platform. */
export function staysInside(path: string): boolean {
  if (!path || path.includes("\0") || /^([\\/]|[a-z]:)/i.test(path)) return false;
  return !path.split(/[\\/]/).includes("..");
}
